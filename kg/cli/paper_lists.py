"""Prints a list of papers, or writes it for a reference manager."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, get_args

import typer

from kg.cli.options import Format
from kg.cli.output import print_rows
from kg.exports.files import text_destination

if TYPE_CHECKING:
    from pandas import DataFrame

ListFormat = Literal["table", "tsv", "csv", "json", "ris", "bibtex"]
ListFormatOption = Annotated[
    ListFormat | None, typer.Option(help="Default: by the file's ending, else a table.")
]
_BY_ENDING = {f".{format}": format for format in get_args(ListFormat)} | {".bib": "bibtex"}


def write_papers(
    rows: "DataFrame", shown: list[str], saved: list[str], format: str | None, output: Path | None
) -> None:
    """Write the papers: the columns `shown` in a table, and those `saved` as other rows."""
    chosen = format or _BY_ENDING.get(output.suffix.lower() if output else "", "table")
    with text_destination(output) as stream:
        if chosen in ("ris", "bibtex"):
            from kg.exports import references

            stream.write(getattr(references, chosen)(rows))
        elif chosen == "table":
            bylines = [
                [f"{names[0]} et al."] if len(names) > 2 else names for names in rows["authors"]
            ]
            print_rows(rows.assign(authors=bylines)[shown], Format.TABLE, stream)
        else:
            print_rows(rows[saved], Format(chosen), stream)
