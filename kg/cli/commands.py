"""Declares commands and their parameters, and supplies the workspace, the filters and the API."""

from collections.abc import Callable, Sequence
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Any

import typer

from kg.api import LazyModules
from kg.cli.options import open_workspace
from kg.errors import InputError
from kg.filters import FILTERS, PaperFilter
from kg.support.wording import singular

if TYPE_CHECKING:
    import kg.api.field  # noqa: F401  (which imports the API's other modules)
    from kg import api as api
    from kg.workspace import Workspace as Workspace
else:
    api, Workspace = LazyModules(), object

# Headings in `kg --help`.
START = "Start here"
BUILD = "Build the graph, a stage at a time"
EXPLORE = "Explore"
IMPROVE = "Check and improve"
MANAGE = "Take out and manage"


# How the user spelled each parameter that they gave to the running command.
typed: dict[str, str] = {}


class Commands(typer.Typer):
    """A group whose commands may ask for the open `workspace`, and for the filters as `only`."""

    def command(self, *arguments: Any, **settings: Any) -> Callable[[Any], Any]:
        register = super().command(*arguments, **settings)
        return lambda function: register(_supplied(function))

    def group(self, name: str, help: str, panel: str) -> "Commands":
        group = Commands(help=help, no_args_is_help=True)
        self.add_typer(group, name=name, rich_help_panel=panel)
        return group


def option(help: str, default: Any = None, name: str = "", **settings: Any) -> Any:
    """Declare an option. It is named after its parameter, unless `name` gives its spellings."""
    return typer.Option(default, *name.split(), help=help, **settings)


def flag(name: str, help: str, **settings: Any) -> Any:
    """Declare a switch that is off unless it is given, and has no --no- form."""
    return typer.Option(False, name, help=help, **settings)


def argument(help: str | None = None, default: Any = ..., **settings: Any) -> Any:
    """Declare an argument, which is required unless it has a default."""
    return typer.Argument(default, help=help, **settings)


def kind_option(nouns: Sequence[str], help: str, default: str) -> Any:
    """Declare an option that takes one of some nouns in either number, and gives its singular."""

    def read(word: str) -> str:
        try:
            return singular(word, nouns)
        except InputError as error:
            raise typer.BadParameter(str(error)) from None

    return option(help, default, callback=read, metavar=f"[{'|'.join(nouns)}]")


def refuse(case: str, *names: str, but: Sequence[str] = ()) -> None:
    """Stop if the user gave an option that would be ignored: one of `names`, or any `but` those."""
    for name, spelling in typed.items():
        if name in names or (but and name not in (*but, "home")):
            raise typer.BadParameter(f"It has no effect {case}.", param_hint=spelling)


def _supplied(function: Callable[..., None]) -> Callable[..., None]:
    asked = signature(function).parameters
    own = {name: each for name, each in asked.items() if name not in ("workspace", "only")}
    for name, help in FILTERS.items() if "only" in asked else ():
        declared = option(help, rich_help_panel="Filters")
        own[name] = Parameter(name, Parameter.KEYWORD_ONLY, default=declared, annotation=str | None)
    own["context"] = Parameter("context", Parameter.KEYWORD_ONLY, annotation=typer.Context)

    def command(context: typer.Context, **given: Any) -> None:
        typed.clear()
        for each in context.command.params:
            source = context.get_parameter_source(name := each.name or "")
            if source and source.name == "COMMANDLINE":
                typed[name] = each.opts[0]
                # An unset shell variable must not widen a question, or a correction.
                if name in (*FILTERS, "parent", "paper") and not str(given[name]).strip():
                    raise typer.BadParameter("It is empty.", param_hint=typed[name])
        if "only" in asked:
            given["only"] = PaperFilter.parse(**{name: given.pop(name) for name in FILTERS})
        with open_workspace(given.get("scheduler")) as workspace:
            function(**given, **({"workspace": workspace} if "workspace" in asked else {}))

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
evaluate = app.group("evaluate", "Measure a stage on your own data.", IMPROVE)
