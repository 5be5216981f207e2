"""The options and the summary that the commands which import share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.cli.options import Format, parse_pairs
from kg.cli.output import print_rows
from kg.importers.formats import FORMATS

if TYPE_CHECKING:
    from pandas import DataFrame

FormatsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--format",
        help=f"The files' format, if it cannot be told: {', '.join(FORMATS)}. "
        "Or how to print the summary: table, tsv, csv, json.",
    ),
]
LanguageOption = Annotated[str, typer.Option(help="The language of a vocabulary's labels.")]
ColumnsOption = Annotated[
    list[str] | None,
    typer.Option("--column", metavar="FIELD=HEADER", help="Name a table's column: title=Titel."),
]
EncodingOption = Annotated[str, typer.Option(help="The encoding of text that is not Unicode.")]


def split_options(
    formats: list[str] | None, language: str, columns: list[str] | None, encoding: str
) -> tuple[Format, dict[str, Any]]:
    """How to print, and how to read."""
    output = Format.TABLE
    reading: dict[str, Any] = {"language": language, "encoding": encoding}
    reading["columns"] = parse_pairs(columns, "--column")
    for name in formats or ():
        if name in list(Format):
            output = Format(name)
        else:
            reading["format"] = name
    return output, reading


def print_import(do_import: Callable[[], "DataFrame"], output: Format) -> None:
    with import_printer(output) as show:
        show(do_import())


@contextmanager
def import_printer(output: Format | None) -> Iterator[Callable[["DataFrame"], None]]:
    """Yield a function that prints an import's summary. That of a failed one is printed too."""
    from kg.api.importing import IncompleteImportError

    def show(summary: "DataFrame") -> None:
        if output is Format.TABLE:
            summary["file"] = [Path(file).name for file in summary["file"]]
        if output:
            print_rows(summary, output)

    try:
        yield show
    except IncompleteImportError as error:
        show(error.summary)
        raise
