"""The command groups, and the options that several commands share."""

import os
import shlex
import sys
from collections.abc import Callable, Sequence
from enum import StrEnum
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.errors import InputError
from kg.filters import FILTERS, PaperFilter
from kg.support.wording import singular

if TYPE_CHECKING:
    from kg.workspace import Workspace as Workspace
else:
    Workspace = object  # the real one loads Neo4j's driver, which `kg --help` has no use for

# Headings in `kg --help`.
START = "Start here"
BUILD = "Build the graph, a stage at a time"
EXPLORE = "Explore"
IMPROVE = "Check and improve"
MANAGE = "Take out and manage"


class Commands(typer.Typer):
    """A group whose commands may ask for the open `workspace`, and for the filters as `only`."""

    def command(self, *arguments: Any, **settings: Any) -> Callable[[Any], Any]:
        register = super().command(*arguments, **settings)
        return lambda function: register(_supplied(function))


def _supplied(function: Callable[..., None]) -> Callable[..., None]:
    own = dict(signature(function).parameters)
    needs_workspace, is_filtered = (bool(own.pop(name, None)) for name in ("workspace", "only"))
    for name, help in FILTERS.items() if is_filtered else ():
        option = Annotated[str | None, typer.Option(help=help, rich_help_panel="Filters")]
        own[name] = Parameter(name, Parameter.KEYWORD_ONLY, default=None, annotation=option)

    def command(**given: Any) -> None:
        if is_filtered:
            texts = {name: given.pop(name) for name in FILTERS}
            if empty := [
                name for name, text in texts.items() if text is not None and not text.strip()
            ]:
                raise typer.BadParameter("It is empty.", param_hint=f"--{empty[0]}")
            given["only"] = PaperFilter.parse(**texts)
        if not needs_workspace:
            return function(**given)
        with open_workspace() as workspace:
            return function(workspace=workspace, **given)

    command.__name__, command.__doc__ = function.__name__, function.__doc__
    command.__signature__ = Signature([*own.values()])  # type: ignore[attr-defined]
    command.__annotations__ = {name: each.annotation for name, each in own.items()}
    return command


app = Commands(
    name="kg",
    help="Turn bibliographic records into a knowledge graph of their field, in Neo4j.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
evaluate = Commands(help="Measure a stage on your own data.", no_args_is_help=True)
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
OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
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


def typed_options(context: typer.Context) -> dict[str, str]:
    """Return the name and the spelling of each parameter that the user gave."""
    return {
        each.name: each.opts[0]
        for each in context.command.params
        if each.name and each.name != "home"
        if (source := context.get_parameter_source(each.name)) and source.name == "COMMANDLINE"
    }


def refuse(context: typer.Context, case: str, *names: str, but: Sequence[str] = ()) -> None:
    """Stop if the user gave an option that would be ignored: one of `names`, or any `but` those."""
    for name, spelling in typed_options(context).items():
        if name in names or (but and name not in but):
            raise typer.BadParameter(f"It has no effect {case}.", param_hint=spelling)


def kind_option(nouns: Sequence[str], help: str) -> Any:
    """Return an option that takes one of some nouns in either number, and gives its singular."""

    def read(word: str) -> str:
        try:
            return singular(word, nouns)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return typer.Option(callback=read, help=help, metavar=f"[{'|'.join(nouns)}]")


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
