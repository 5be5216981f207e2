"""kg show and explain."""

from typing import TYPE_CHECKING, Annotated

import typer

from kg.cli.options import (
    EXPLORE,
    Format,
    FormatOption,
    LabelsOption,
    LimitOption,
    app,
    open_workspace,
)
from kg.cli.output import plain, print_rows, stdout
from kg.errors import InputError

if TYPE_CHECKING:
    from pandas import DataFrame


@app.command(rich_help_panel=EXPLORE)
def show(
    concept: Annotated[list[str] | None, typer.Argument(help="A name, synonym or id.")] = None,
    tree: Annotated[
        bool, typer.Option("--tree", help="Print the hierarchy under it, or from the roots.")
    ] = False,
    depth: Annotated[int, typer.Option(min=1, help="How many levels of the tree.")] = 2,
    limit: LimitOption = 10,
    language: LabelsOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show a concept: its definition, neighbours, papers, authors and venues."""
    from kg.api.show import show as describe
    from kg.graph.lookup import find_branch

    term = " ".join(concept or ())
    if not (term or tree):
        raise InputError("Name a concept, or ask for the whole hierarchy with --tree.")
    with open_workspace() as workspace:
        if tree:
            from kg.api import hierarchy

            root = find_branch(workspace.graph, term).id if term else None
            rows = hierarchy.tree(workspace, root, depth, language)
        else:
            rows = describe(workspace, term, limit, language)
    if format is not Format.TABLE:
        print_rows(rows, format)
    elif tree:
        _print_tree(rows)
    else:
        _print_concept(rows)


@app.command(rich_help_panel=EXPLORE)
def explain(
    subject: Annotated[str, typer.Argument(metavar="PAPER|CHILD", help="A paper or a concept.")],
    concept: Annotated[str, typer.Argument(metavar="CONCEPT", help="Its tag or its parent.")],
    format: FormatOption = Format.TABLE,
) -> None:
    """Show the evidence for a paper's tag, or for a concept's parent."""
    from kg.graph.lookup import find_concept, find_paper_or_concept

    with open_workspace() as workspace:
        target = find_concept(workspace.graph, concept)
        found, is_paper = find_paper_or_concept(workspace.graph, subject)
        if is_paper:
            from kg.api.tagging import explain_tag

            rows = explain_tag(workspace, found.id, target.id)
        else:
            from kg.api.hierarchy import explain_edge

            rows = explain_edge(workspace, found.id, target.id)
    if format is Format.TABLE:
        rows = rows.dropna(axis="columns", how="all")
    print_rows(rows, format, title=f"{found.name} → {target.name}")


def _print_concept(rows: "DataFrame") -> None:
    console = stdout()
    for section, part in rows.groupby("section", sort=False):
        if section == "concept":
            [row] = part.itertuples()
            console.print(plain(row.name, "bold"))
            console.print(plain(f"{row.id} ({row.detail})", "dim"))
        elif section in ("definition", "theme", "synonyms", "evidence"):
            console.print(plain(f"{section.capitalize()}: {'; '.join(part['name'])}"))
        else:
            total = rows.attrs.get(section, 0)
            cut = f" ({len(part)} of {total:,}; --limit shows more)" if total > len(part) else ""
            console.print(plain(f"\n{section.capitalize()}", "bold") + plain(cut, "dim"))
            for row in part.itertuples():
                detail = f"{row.detail}; {row.id}" if section == "papers" else row.detail
                console.print(plain(f"  {row.name}  ") + plain(f"({detail})", "dim"))


def _print_tree(rows: "DataFrame") -> None:
    console = stdout()
    if rows.empty:
        console.print("There are no concepts yet. Import a vocabulary, or papers and `kg run`.")
    for row in rows.itertuples():
        kind = f", {row.concept if row.kind == 'theme' else row.kind}" if row.kind else ""
        own = f", {row.own_papers:,} its own" if row.own_papers < row.papers else ""
        name = plain("  " * row.depth + row.name, "" if row.depth else "bold")
        console.print(name + plain(f"  ({row.papers:,} papers{own}{kind})", "dim"))
