"""kg papers."""

import logging
from typing import Annotated

import typer

from kg.cli.options import (
    EXPLORE,
    LimitOption,
    OutputOption,
    Workspace,
    app,
)
from kg.cli.output import say_if_cut
from kg.cli.paper_lists import ListFormatOption, write_papers
from kg.filters import PaperFilter

log = logging.getLogger(__name__)


@app.command(rich_help_panel=EXPLORE)
def papers(
    workspace: Workspace,
    only: PaperFilter,
    concepts: Annotated[
        list[str] | None,
        typer.Argument(metavar="CONCEPT...", help="Names or ids. One may be a theme's."),
    ] = None,
    any_of: Annotated[
        bool, typer.Option("--any", help="Papers on any of the concepts, not on all of them.")
    ] = False,
    narrower: Annotated[bool, typer.Option(help="Count the concepts under each too.")] = True,
    limit: LimitOption = 20,
    format: ListFormatOption = None,
    output: OutputOption = None,
) -> None:
    """List the papers to read on some concepts, as a table or for a reference manager."""
    from kg.api import reading
    from kg.exports.frames import MAIN_COLUMNS

    concepts = concepts or []
    rows = reading.papers(
        workspace, *concepts, limit=limit, only=only, any_of=any_of, narrower=narrower
    )
    if rows.empty:
        hint = " on all of those concepts; try --any" if concepts[1:] and not any_of else ""
        log.warning("Found no paper%s.", hint)
    shown = ["title", "year", "authors", "citations", "concepts", "paper"]
    write_papers(rows, shown, [*MAIN_COLUMNS, "type", "doi"], format, output)
    say_if_cut(rows)
