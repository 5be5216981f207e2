"""`kg correct …`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.options import IMPROVE, Format, FormatOption, app, open_workspace
from kg.cli.output import print_rows, say

correct = typer.Typer(
    help="Correct concepts, edges and tags, for this and every later run.", no_args_is_help=True
)
app.add_typer(correct, name="correct", rich_help_panel=IMPROVE)

_NEXT = "`kg run` lets the other stages learn from it."


Concept = Annotated[str, typer.Argument(help="A concept's name or id.")]
Parent = Annotated[str | None, typer.Option(help="Judge its edge to this parent instead.")]
EdgeKind = Annotated[Literal["broader", "topic"], typer.Option(help="The kind of the edge.")]
Paper = Annotated[str | None, typer.Option(help="Judge it as a tag of this paper instead.")]


@correct.command()
def accept(
    concept: Concept,
    parent: Parent = None,
    paper: Paper = None,
    kind: EdgeKind = "broader",
) -> None:
    """Keep or add a concept, an edge or a tag. "term:NAME" adds a concept."""
    _correct("accept", concept, parent, paper, kind)


@correct.command()
def reject(concept: Concept, parent: Parent = None, paper: Paper = None) -> None:
    """Remove a concept, an edge or a tag, and keep it out."""
    _correct("reject", concept, parent, paper)


@correct.command()
def rename(concept: Concept, name: Annotated[str, typer.Argument(help="The new name.")]) -> None:
    """Rename a concept. Its id stays, and its old name becomes a synonym."""
    _correct("rename", concept, value=name)


@correct.command()
def merge(concept: Concept, into: Concept) -> None:
    """Merge a concept into another, which takes over its names, papers and edges."""
    _correct("merge", concept, value=into)


@correct.command()
def load(file: Annotated[Path, typer.Argument(help="A CSV or TSV file.")]) -> None:
    """Add the corrections in a table with columns action, concept, parent, paper and value."""
    from kg.api.corrections import load_corrections

    with open_workspace() as workspace:
        say(f"Corrections recorded: {len(load_corrections(workspace, file)):,}. {_NEXT}")


@correct.command("list")
def list_all(format: FormatOption = Format.TABLE) -> None:
    """Print every correction. As TSV or CSV, the list loads into another workspace."""
    from kg.api.corrections import list_corrections

    with open_workspace() as workspace:
        frame = list_corrections(workspace)
    print_rows(frame[["key", "meaning", "status"]] if format is Format.TABLE else frame, format)


@correct.command()
def undo(key: Annotated[str, typer.Argument(help="From `kg correct list`.")]) -> None:
    """Withdraw a correction."""
    from kg.api.corrections import undo_correction

    with open_workspace() as workspace:
        [meaning] = undo_correction(workspace, key)["meaning"]
    say(f"Withdrawn: {meaning}. `kg run` restores what it removed.")


def _correct(
    action: str, concept: str, parent: str | None = None, paper: str | None = None, value: str = ""
) -> None:
    from kg.api import corrections

    # An empty shell variable must not turn a verdict on an edge into one on the whole concept.
    if "" in (parent, paper):
        raise typer.BadParameter(
            "It is empty.", param_hint="--parent" if parent == "" else "--paper"
        )
    with open_workspace() as workspace:
        frame = corrections.correct(workspace, action, concept, parent or "", paper or "", value)
    say(f"Recorded as {frame['key'][0]}: {frame['meaning'][0]}. {_NEXT}")
