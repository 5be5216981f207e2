"""kg export."""

import io
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import MANAGE, Format, app, open_workspace
from kg.cli.output import print_rows
from kg.exports.files import destination

export = typer.Typer(help="Write results to standard output or a file.", no_args_is_help=True)
app.add_typer(export, name="export", rich_help_panel=MANAGE)

OutputOption = Annotated[
    Path | None, typer.Option("--output", "-o", dir_okay=False, help="Write to this file.")
]
TABLES = {
    "tags": "Each paper's concepts: paper, concept, score.",
    "hierarchy": "The learned edges: child, parent, kind, score.",
    "vectors": "The concept vectors: concept, then one column a dimension.",
    "concepts": "The concepts: concept, name, level, papers, source.",
    "merges": "The records that were merged on import, and why.",
}


def _add_table(name: str, help: str) -> None:
    @export.command(name, help=help)
    def command(
        output: OutputOption = None,
        format: Annotated[
            Format | None, typer.Option(help="Default: by the file's ending, else tsv.")
        ] = None,
    ) -> None:
        from kg.api import export as api

        ending = output.suffix.lower().removeprefix(".") if output else ""
        format = format or (Format(ending) if ending in list(Format) else Format.TSV)
        with open_workspace() as workspace:
            frame = getattr(api, f"export_{name}")(workspace)
        with destination(output) as stream:
            text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
            print_rows(frame, format, text)
            text.detach()


for _name, _help in TABLES.items():
    _add_table(_name, _help)


@export.command()
def skos(output: OutputOption = None) -> None:
    """The concepts and their hierarchy, as SKOS in Turtle."""
    from kg.exports.skos import write

    with open_workspace() as workspace, destination(output) as stream:
        write(workspace, stream)
