"""kg import."""

from pathlib import Path
from typing import Annotated

import typer

from kg.cli.import_options import (
    ColumnsOption,
    EncodingOption,
    FormatsOption,
    LanguageOption,
    print_import,
    split_options,
)
from kg.cli.options import BUILD, Workspace, app, refuse
from kg.cli.output import print_rows


@app.command("import", rich_help_panel=BUILD)
def import_(
    context: typer.Context,
    workspace: Workspace,
    files: Annotated[list[Path], typer.Argument(help="Files, folders or archives.")],
    formats: FormatsOption = None,
    language: LanguageOption = "en",
    columns: ColumnsOption = None,
    encoding: EncodingOption = "utf-8",
    remove: Annotated[
        bool, typer.Option("--remove", help="Take out what only these files brought.")
    ] = False,
) -> None:
    """Import papers, vocabularies and Wikipedia pages."""
    from kg.api.importing import import_files, remove_files

    output, reading = split_options(formats, language, columns, encoding)
    if remove:
        unused = ["formats"] * ("format" in reading) + ["language", "columns", "encoding"]
        refuse(context, "with --remove", *unused)
        print_rows(remove_files(workspace, files), output)
    else:
        print_import(lambda: import_files(workspace, files, **reading), output)
