"""The entry point: gathers the commands, and turns errors into a sentence and an exit code."""

import gc
import io
import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from kg.cli.commands import app, flag, option
from kg.cli.options import choose_home
from kg.cli.output import MessageHandler, log
from kg.errors import KgError

# Importing a module adds its commands, so this is the order of `kg --help`.
for module in (
    "overview",
    "fetch",
    "scope",
    "discovery",
    "tagging",
    "hierarchy",
    "embedding",
    "themes",
    "show",
    "dynamics",
    "figures",
    "searching",
    "query",
    "serve",
    "corrections",
    "refine",
    "export",
    "database",
):
    import_module(f"kg.cli.{module}")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print("kg", version("kg"))
        raise typer.Exit


@app.callback()
def _options(
    home: Path | None = option(
        "The workspace folder. Default: KG_HOME, else .kg here.",
        callback=choose_home,
        expose_value=False,
        file_okay=False,
    ),
    version: bool = flag("--version", "Print the version.", callback=_print_version, is_eager=True),
) -> None:
    pass


def _share(option: Any, group: Any) -> None:
    """Let a top-level option stand after any command too."""
    for command in getattr(group, "commands", {}).values():
        command.params.append(option)
        _share(option, command)


def main(arguments: Sequence[str] | None = None) -> None:
    # Records come by the million and have no cycles: looking for some doubles their cost.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # Windows would give a file or a pipe its code page, which lacks most of the world's names.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(
                encoding=None if stream.isatty() else "utf-8", errors="backslashreplace"
            )
    log.handlers = [MessageHandler()]
    log.setLevel(logging.INFO)
    log.propagate = False
    root = typer.main.get_command(app)
    _share(next(option for option in root.params if option.name == "home"), root)
    try:
        root(arguments, prog_name="kg")
    except (KgError, OSError) as error:
        if os.environ.get("KG_DEBUG"):
            raise
        log.error("%s", error)
        sys.exit(1)
