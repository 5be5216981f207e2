"""`kg correct …`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from kg.cli.commands import (
    IMPROVE,
    Workspace,
    api,
    app,
    argument,
    flag,
    kind_option,
    option,
    refuse,
)
from kg.cli.options import Format, FormatOption
from kg.cli.output import print_rows, say
from kg.filters import TYPES

correct = app.group(
    "correct",
    "Correct concepts, tags, themes, authors and the rest, for this and every later run.",
    IMPROVE,
)

_NEXT = "`kg run` lets the other stages learn from it."
_SPLIT = ("author", "institution", "venue", "paper")

Concept = Annotated[str, typer.Argument(help="A concept's name or id.")]
Parent = Annotated[str | None, typer.Option(help="Correct only its edge to this parent.")]
Paper = Annotated[str | None, typer.Option(help="Correct only its tag on this paper.")]
Thing = Annotated[str, typer.Argument(help="A name or id.")]
_KIND = kind_option(("concept", "theme", *_SPLIT), "What you named.", "concept")


@correct.command()
def accept(
    workspace: Workspace,
    concept: Concept,
    parent: Parent = None,
    paper: Paper = None,
    kind: Literal["broader", "topic", "theme", "paper"] = option(
        "The kind of the edge; or theme or paper, to accept one of those.", "broader"
    ),
) -> None:
    """Keep or add a concept, an edge or a tag. "term:NAME" adds a concept.

    Also moves a --paper to a theme or a subtheme to a --parent, or counts an excluded paper again.
    """
    if parent is None and kind in ("broader", "topic"):
        refuse("without --parent", "kind")
    role = "kind" if kind in ("theme", "paper") else "value"
    _correct(workspace, "accept", concept, parent=parent, paper=paper, **{role: kind})


@correct.command()
def reject(
    workspace: Workspace,
    thing: Thing,
    parent: Parent = None,
    paper: Paper = None,
    kind: str = kind_option(("concept", "paper"), "What you named.", "concept"),
    reason: str | None = option("Why a paper is out, for the report."),
) -> None:
    """Remove a concept, an edge or a tag, and keep it out; or take a paper out of the scope."""
    if kind != "paper":
        refuse("without --kind paper", "reason")
    _correct(workspace, "reject", thing, parent=parent, paper=paper, value=reason, kind=kind)


@correct.command()
def finish(workspace: Workspace, paper: str = argument("A paper's id or title.")) -> None:
    """End a record's review: of its tags, only those that were accepted stay."""
    _correct(workspace, "finish", paper=paper)


@correct.command()
def rename(
    workspace: Workspace,
    thing: Thing,
    name: str = argument("The new name."),
    kind: str = _KIND,
) -> None:
    """Rename a concept, theme, author, institution or venue. Its id stays."""
    _correct(workspace, "rename", thing, value=name, kind=kind)


@correct.command()
def retype(
    workspace: Workspace,
    concept: Concept,
    type: str = argument(f"One of {', '.join(TYPES)}."),
) -> None:
    """Give a concept another type."""
    _correct(workspace, "retype", concept, value=type)


@correct.command()
def merge(workspace: Workspace, thing: Thing, into: Thing, kind: str = _KIND) -> None:
    """Merge one thing into another, which takes over its names, papers and edges."""
    _correct(workspace, "merge", thing, value=into, kind=kind)


@correct.command()
def split(
    workspace: Workspace,
    thing: str = argument("A theme, an author, a spelling, or the id of a paper's record."),
    kind: str = kind_option(("theme", *_SPLIT), "What you named.", "author"),
    paper: list[str] | None = option("A paper by the author's namesake. Repeat it for more."),
) -> None:
    """Divide a theme, or an author, institution, venue or paper that kg joined by mistake."""
    _correct(workspace, "split", thing, paper="; ".join(paper) if paper else None, kind=kind)


@correct.command()
def load(workspace: Workspace, file: Path = argument("A CSV or TSV file.")) -> None:
    """Add a table of corrections, reviewed rows of `kg suggest`, or a VOSviewer thesaurus."""
    batches = api.corrections.load_corrections(workspace, file)["batch"]
    if batches.empty:
        say(f"Every correction in {file} is in force already.")
    else:
        say(f"Corrections recorded: {len(batches):,}, as the batch {batches[0]}. {_NEXT}")


@correct.command("list")
def list_all(
    workspace: Workspace,
    history: bool = flag("--history", "Show the undos too, and what they withdrew."),
    format: FormatOption = Format.TABLE,
) -> None:
    """Print every correction. As TSV or CSV, the list loads into another workspace."""
    frame = api.corrections.list_corrections(workspace, history)
    shown = ["key", "meaning", "status", "by", "at", "batch"]
    print_rows(frame[shown] if format is Format.TABLE else frame, format)


@correct.command()
def undo(
    workspace: Workspace,
    key: str = argument("A key or a batch, from `kg correct list`."),
) -> None:
    """Withdraw a correction, a whole batch, or an earlier undo."""
    first, *others = api.corrections.undo_correction(workspace, key).itertuples()
    more = f" and {len(others):,} more" if others else ""
    say(f"{'Withdrawn' if first.status == 'withdrawn' else 'Restored'}: {first.meaning}{more}.")


def _correct(workspace: Workspace, action: str, thing: str = "", **more: str | None) -> None:
    given = {name: text for name, text in more.items() if text is not None}
    made = api.corrections.correct(workspace, action, thing, **given).iloc[0]
    say(f"Recorded as {made.key}: {made.meaning}. {_NEXT * (made.kind != 'theme')}".strip())
