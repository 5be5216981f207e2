"""`kg discover`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import (
    BUILD,
    EncoderOption,
    Format,
    FormatOption,
    SchedulerOption,
    app,
    open_workspace,
)
from kg.cli.output import print_rows, say


@app.command(rich_help_panel=BUILD)
def discover(
    seeds: Annotated[
        Path | None,
        typer.Option(
            help="A table of Wikipedia titles known to be concepts: title, level, parents. "
            "Default: 19 disciplines, their subfields and typical concepts."
        ),
    ] = None,
    method: Annotated[
        Literal["calibrated", "shen"],
        typer.Option(help="How to judge pages. shen is the published fixed vote."),
    ] = "calibrated",
    votes: Annotated[
        int, typer.Option(min=0, max=99, help="With --method shen, a page needs more than this.")
    ] = 40,
    terms: Annotated[
        bool | None,
        typer.Option(
            "--terms/--no-terms",
            help="Mine the papers' own terms. Default: when there is no vocabulary or Wikipedia.",
        ),
    ] = None,
    max_terms: Annotated[
        int | None, typer.Option(min=1, help="The most terms. Default: grows with the corpus.")
    ] = None,
    encoder: EncoderOption = None,
    list_only: Annotated[
        bool, typer.Option("--list", help="Print what the last run found, with the evidence.")
    ] = False,
    format: FormatOption = Format.TABLE,
    scheduler: SchedulerOption = None,
) -> None:
    """Find concepts: among Wikipedia pages, or in the papers' keywords, titles and abstracts."""
    if votes != 40 and method != "shen":
        raise typer.BadParameter("it goes with --method shen.", param_hint="--votes")
    from kg.api import discovery
    from kg.text.model_files import DEFAULT_ENCODER

    with open_workspace(scheduler) as workspace:
        if list_only:
            print_rows(discovery.discovered(workspace), format)
        else:
            options = (method, votes, terms, max_terms, encoder or DEFAULT_ENCODER)
            say(discovery.discover(workspace, seeds, *options))
