"""kg papers."""

import logging
from pathlib import Path
from typing import Annotated, Literal, get_args

import typer

from kg.cli.options import (
    EXPLORE,
    CountryOption,
    Format,
    InstitutionOption,
    LimitOption,
    TypeOption,
    VenueOption,
    YearsOption,
    app,
    open_workspace,
)
from kg.cli.output import print_rows
from kg.exports.files import text_destination

ListFormat = Literal["table", "tsv", "csv", "json", "ris", "bibtex"]
_BY_ENDING = {f".{format}": format for format in get_args(ListFormat)} | {".bib": "bibtex"}

log = logging.getLogger(__name__)


@app.command(rich_help_panel=EXPLORE)
def papers(
    concepts: Annotated[list[str], typer.Argument(metavar="CONCEPT...", help="Names or ids.")],
    any_of: Annotated[
        bool, typer.Option("--any", help="Papers on any of the concepts, not on all of them.")
    ] = False,
    narrower: Annotated[bool, typer.Option(help="Count the concepts under each too.")] = True,
    years: YearsOption = None,
    type: TypeOption = None,
    venue: VenueOption = None,
    institution: InstitutionOption = None,
    country: CountryOption = None,
    limit: LimitOption = 20,
    format: Annotated[
        ListFormat | None, typer.Option(help="Default: by the file's ending, else a table.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
    ] = None,
) -> None:
    """List the papers to read on some concepts, as a table or for a reference manager."""
    from kg.api import reading
    from kg.exports import references
    from kg.filters import PaperFilter

    only = PaperFilter.parse(
        years, type=type, venue=venue, institution=institution, country=country
    )
    with open_workspace() as workspace:
        rows = reading.papers(
            workspace, *concepts, limit=limit, only=only, any_of=any_of, narrower=narrower
        )
    if rows.empty:
        hint = " on all of those concepts; try --any" if concepts[1:] and not any_of else ""
        log.warning("Found no paper%s.", hint)
    chosen = format or _BY_ENDING.get(output.suffix.lower() if output else "", "table")
    with text_destination(output) as stream:
        if chosen in ("ris", "bibtex"):
            stream.write(getattr(references, chosen)(rows))
        elif chosen == "table":
            rows["authors"] = [
                [f"{names[0]} et al."] if len(names) > 2 else names for names in rows["authors"]
            ]
            columns = ["title", "year", "authors", "citations", "concepts", "paper"]
            print_rows(rows[columns], Format.TABLE, stream)
        else:
            print_rows(rows[[*reading.MAIN_COLUMNS, "type", "doi"]], Format(chosen), stream)
