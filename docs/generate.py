"""Rewrites the generated part of the command reference and of the Python reference.

Run it after changing a help text, a docstring in kg/api or a named query.
"""

import html
import inspect
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typer
from typer.cli import get_docs_for_click

from kg.api.field import Field
from kg.api.query import named_queries
from kg.cli.app import app
from kg.filters import FILTERS

DOCS = Path(__file__).parent
MARK = "<!-- The rest of this page is written by docs/generate.py. Do not edit it here. -->\n"
# Typer shows Python's types and ranges, which mean nothing to most readers.
PLAINER = {
    r"(?m)^(\* `[^-]\S*) <[^|>]*>": r"\1",
    r"<(list\[)?(int|float)\]?( range)?>": "NUMBER",
    r"<(list\[)?(?i:path|file|dir)\]?>": "PATH",
    r"<(list\[)?str\]?>": "TEXT",
    r"  \[[\dx<>=]+\]|; [\dx<>=]+(?=\])": "",
}


def commands() -> Iterator[str]:
    root = typer.main.get_command(app)
    found = dict(_leaves(root, "kg"))
    yield "| Command | Does |\n|---|---|"
    for name, command in found.items():
        purpose = " ".join(command.help.split("\n\n")[0].split())
        yield f"| [`{name}`](#{name.replace(' ', '-')}) | {purpose} |"
    for name, command in found.items():
        context = typer.Context(command, help_option_names=[])
        text = get_docs_for_click(obj=command, ctx=context, indent=1, name=name)
        yield "\n" + _shortened(html.unescape(text))
    yield "\n## Named queries\n\n| `kg query …` | Answers | Parameters |\n|---|---|---|"
    for query in named_queries().itertuples():
        parameters = ", ".join(f"`{name}`" for name in query.parameters)
        yield f"| `{query.name}` | {query.answers} | {parameters} |"


def _leaves(group: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _leaves(command, f"{prefix} {name}")
        else:
            yield f"{prefix} {name}", command


def _shortened(text: str) -> str:
    """Drop Typer's subheadings, and put one link in place of the filters that commands share."""
    shared = "".join(rf"\* `--{name} [^\n]*\n" for name in FILTERS)
    text = re.sub(shared, "* The six [filters](study.md#filters)\n", text)
    for pattern, plain in PLAINER.items():
        text = re.sub(pattern, plain, text)
    text = text.replace("\n\n**Options**:\n\n", "\n") if "**Arguments**" in text else text
    return re.sub(r"\*\*\w+\*\*:\n\n", "", text).replace("console\n$ ", "\n").strip()


def methods() -> Iterator[str]:
    members = (getattr(Field, name) for name in vars(Field))
    functions = [each.__wrapped__ for each in members if hasattr(each, "__wrapped__")]
    functions.sort(key=lambda function: function.__module__)
    for module, own in groupby(functions, lambda function: function.__module__):
        yield f"### `{module}`\n"
        for function in own:
            yield f"```\n{_call(function)}\n```\n\n{inspect.getdoc(function)}\n"


def _call(function: Callable[..., Any]) -> str:
    """Return the method's signature with its defaults, as a user would call it."""
    _, *parameters = inspect.signature(function).parameters.values()
    shown = [str(each.replace(annotation=each.empty)) for each in parameters]
    call = f"field.{function.__name__}({', '.join(shown)})"
    call = re.sub(r"PaperFilter\(.*?\)|<function .*? at 0x\w+>", "...", call)
    return re.sub(r"\w+Path\(('.*?')\)", r"\1", call)


def pages() -> dict[Path, str]:
    """Return each reference page as it should be: its own opening, then the generated part."""
    parts = {DOCS / "commands.md": commands(), DOCS / "python.md": methods()}
    return {
        page: page.read_text("utf-8").split(MARK)[0] + "\n".join([MARK, *lines]).strip() + "\n"
        for page, lines in parts.items()
    }


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, "utf-8")
