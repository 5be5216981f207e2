"""The command groups, and the options that several commands share."""

import os
import shlex
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kg.workspace import Workspace

# Headings in `kg --help`.
START = "Start here"
BUILD = "Build the graph, a stage at a time"
EXPLORE = "Explore"
IMPROVE = "Check and improve"
MANAGE = "Take out and manage"

app = typer.Typer(
    name="kg",
    help="Turn bibliographic records into a knowledge graph of their field, in Neo4j.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
evaluate = typer.Typer(help="Measure a stage on your own data.", no_args_is_help=True)
app.add_typer(evaluate, name="evaluate", rich_help_panel=IMPROVE)


class Format(StrEnum):
    """The formats of printed rows."""

    TABLE = "table"
    TSV = "tsv"
    CSV = "csv"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the rows.")]
LimitOption = Annotated[int, typer.Option("--limit", min=1, help="The most rows to print.")]
SchedulerOption = Annotated[
    str | None, typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster.")
]
EncoderOption = Annotated[
    str | None, typer.Option("--encoder", help="A sentence-transformers model, by name or folder.")
]
YearsOption = Annotated[
    str | None, typer.Option("--years", help="Only papers of these years: 1995, 1990-1999, 2010-.")
]
TypeOption = Annotated[str | None, typer.Option("--type", help="Only this document type.")]
VenueOption = Annotated[
    str | None, typer.Option("--venue", help="Only venues whose name contains this.")
]
InstitutionOption = Annotated[
    str | None, typer.Option("--institution", help="Only institutions whose name contains this.")
]
CountryOption = Annotated[
    str | None, typer.Option("--country", help="Only this country, by name or two-letter code.")
]
ThemeOption = Annotated[
    str | None, typer.Option("--theme", help="Only this theme, by number or name.")
]

_home: Path | None = None


def choose_home(home: Path | None) -> None:
    global _home
    _home = home or _home


def open_workspace(scheduler: str | None = None) -> "Workspace":
    """The workspace that --home or the environment names. Use it in a `with`."""
    from kg.workspace import Workspace

    return Workspace(_home, scheduler)


def home_argument() -> str:
    """What a suggested command needs in order to reach the same workspace."""
    return f" --home {shlex.quote(str(_home))}" if _home else ""


def parse_pairs(pairs: list[str] | None, option: str) -> dict[str, str]:
    parsed = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise typer.BadParameter(f"expected NAME=VALUE, not {pair!r}", param_hint=option)
        parsed[name] = value
    return parsed


def is_path(word: str) -> bool:
    """A mistyped file name must be an error, not a text."""
    has_suffix = Path(word).suffix.lower() in (".txt", ".jsonl", ".gz", ".csv", ".ris", ".bib")
    return os.path.exists(word) or (has_suffix and " " not in word)  # noqa: PTH110  (long texts)


def _language(stated: str | None) -> str | None:
    if stated is None:
        return None
    from kg.text.languages import language_code

    if not (code := language_code(stated)):
        raise typer.BadParameter("Give a language's code, such as de.")
    return code


LabelsOption = Annotated[
    str | None,
    typer.Option(
        "--language", callback=_language, help="Name the concepts in this language, such as de."
    ),
]
