"""`kg discover`."""

from pathlib import Path
from typing import Literal

from kg.cli.commands import BUILD, Workspace, api, app, flag, option, refuse
from kg.cli.options import EncoderOption, Format, FormatOption, SchedulerOption
from kg.cli.output import print_rows, say


@app.command(rich_help_panel=BUILD)
def discover(
    workspace: Workspace,
    seeds: Path | None = option(
        "A table of Wikipedia titles known to be concepts: title, level, parents. "
        "Default: 19 disciplines, their subfields and typical concepts."
    ),
    method: Literal["calibrated", "shen"] = option(
        "How to judge Wikipedia's pages. shen is the published vote.", "calibrated"
    ),
    votes: int = option("With --method shen, the votes to exceed.", 40, min=0, max=99),
    terms: bool | None = option(
        "Mine the papers' own terms. Default: when there is no vocabulary."
    ),
    max_terms: int | None = option("The most terms. Default: grows with the corpus.", min=1),
    encoder: EncoderOption = None,
    list_only: bool = flag("--list", "Print what the last run found, with the evidence."),
    format: FormatOption = Format.TABLE,
    scheduler: SchedulerOption = None,
) -> None:
    """Find concepts: among Wikipedia pages, or in the papers' keywords, titles and abstracts."""
    if list_only:
        refuse("with --list", but=["list_only", "format"])
        print_rows(api.discovery.discovered(workspace), format)
        return
    refuse("without --list", "format")
    if method != "shen":
        refuse("without --method shen", "votes")
    if terms is False:
        refuse("with --no-terms", "max_terms")
    say(api.discovery.discover(workspace, seeds, method, votes, terms, max_terms, encoder))
