"""`kg network` and `kg evolution`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kg.cli.commands import EXPLORE, Workspace, api, app, argument, flag, option, refuse
from kg.cli.options import ConceptTypeOption, Format, FormatOption
from kg.cli.output import print_rows, say, say_if_cut
from kg.filters import PaperFilter

if TYPE_CHECKING:
    from pandas import DataFrame

_ROWS_OF_A_TABLE = 60

Limit = Annotated[
    int | None, typer.Option(min=1, help="The most rows. Default: 60 in a table, else all.")
]
Output = Annotated[
    Path | None,
    typer.Option("--output", "-o", dir_okay=False, help="Write .svg, .png, .pdf, .csv or .tsv."),
]


@app.command(rich_help_panel=EXPLORE)
def network(
    workspace: Workspace,
    only: PaperFilter,
    kind: Literal["coauthors", "institutions", "countries", "cocitation", "coupling", "concepts"],
    top: int = option("How many of the largest nodes to take.", 50),
    nodes: bool = flag("--nodes", "List the nodes, with cluster and centrality."),
    concept_type: ConceptTypeOption = None,
    limit: Limit = None,
    output: Output = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show who works together, what is cited together, or which concepts go together.

    --output also takes .json for VOSviewer, and .gexf or .graphml for Gephi.
    """
    if output:
        refuse("with --output", "limit", "format")
    if kind != "concepts":
        refuse(f"on {kind}", "concept_type")
    rows = api.figures.network(workspace, kind, top, nodes, output, only, concept_type)
    if output:
        say(f"Wrote {output}.")
    else:
        _print(rows.drop(columns="label", errors="ignore"), format, limit)


@app.command(rich_help_panel=EXPLORE)
def evolution(
    workspace: Workspace,
    only: PaperFilter,
    concept: list[str] | None = argument("Show how this concept's neighbours changed.", None),
    show: Literal["themes", "strategic", "bursts", "citation-bursts"] = option(
        "Each period's themes, the strategic diagram, or bursts.", "themes"
    ),
    concept_type: ConceptTypeOption = None,
    limit: Limit = None,
    output: Output = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show how the themes continued, split and merged, or how a concept's neighbours changed."""
    if concept:
        refuse("with a concept", "show")
    elif show != "bursts":
        refuse(f"with --show {show}", "concept_type")
    if output:
        refuse("with --output", "limit", "format")
    name = "neighbours" if concept else "evolution" if show == "themes" else show
    found = api.figures.figure(
        workspace, name, " ".join(concept or ()), only=only, concept_type=concept_type
    )
    if output:
        api.figures.write(found, output)
        say(f"Wrote {output}. {found.caption}")
    else:
        _print(found.data, format, limit)


def _print(rows: "DataFrame", format: Format, limit: int | None) -> None:
    if format is Format.TABLE:
        rows = rows.drop(columns=["id", "source_id", "target_id"], errors="ignore")
        limit = limit or _ROWS_OF_A_TABLE
    rows.attrs["total"] = len(rows)
    print_rows(rows := rows[:limit], format)
    say_if_cut(rows)
