"""The options that several commands share."""

import os
import shlex
import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kg.filters import TYPES

if TYPE_CHECKING:
    from kg.workspace import Workspace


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
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
]
EncoderOption = Annotated[
    str | None, typer.Option("--encoder", help="A sentence-transformers model, by name or folder.")
]

_home: Path | None = None


def choose_home(home: Path | None) -> None:
    global _home
    _home = home or _home


def open_workspace(scheduler: str | None = None) -> "Workspace":
    """Return the workspace that --home or the environment names."""
    from kg.workspace import Workspace

    return Workspace(_home, scheduler)


def home_argument() -> str:
    """Return what a suggested command needs in order to reach the same workspace."""
    return f" --home {shlex.quote(str(_home))}" if _home else ""


def parse_pairs(pairs: list[str] | None, option: str) -> dict[str, str]:
    parsed = {}
    for pair in pairs or ():
        name, equals, value = pair.partition("=")
        if not (name and equals):
            raise typer.BadParameter(f"expected NAME=VALUE, not {pair!r}", param_hint=option)
        parsed[name] = value
    return parsed


ConceptTypeOption = Annotated[
    str | None,
    typer.Option(
        help="List only concepts of this type.",
        metavar=f"[{'|'.join(TYPES)}]",
        rich_help_panel="Filters",
    ),
]


def text_or_files(words: list[str] | None) -> str | list[Path]:
    """Read the arguments as files if they all are, else as one text, which stdin may give."""
    words = [word for word in words or () if word != "-"]
    if words and all(map(is_path, words)):
        return [Path(word) for word in words]
    return " ".join(words) or ("" if sys.stdin.isatty() else sys.stdin.read())


def is_path(word: str) -> bool:
    """Say whether a word is meant as a file, so that a mistyped name is an error and no text."""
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
