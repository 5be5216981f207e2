"""kg show and explain."""

from typing import TYPE_CHECKING

from kg.cli.commands import EXPLORE, Workspace, api, app, argument, flag, option, refuse
from kg.cli.options import ConceptTypeOption, Format, FormatOption, LabelsOption
from kg.cli.output import plain, print_pieces, print_rows, say, say_if_cut, stdout
from kg.errors import InputError
from kg.filters import PaperFilter
from kg.support.wording import plural

if TYPE_CHECKING:
    from pandas import DataFrame


@app.command(rich_help_panel=EXPLORE)
def show(
    workspace: Workspace,
    only: PaperFilter,
    concept: list[str] | None = argument("A name, synonym or id.", None),
    tree: bool = flag("--tree", "Print the hierarchy under it, or from the roots."),
    depth: int = option("How many levels of the tree.", 2, min=1),
    limit: int | None = option(
        "The most rows of each list. Default: 10, or the whole tree.", min=1
    ),
    language: LabelsOption = None,
    concept_type: ConceptTypeOption = None,
    format: FormatOption = Format.TABLE,
) -> None:
    """Show a concept: its definition, neighbours, papers, authors and venues."""
    term = " ".join(concept or ())
    if not (term or tree):
        raise InputError("Name a concept, or ask for the whole hierarchy with --tree.")
    if tree:
        rows = api.hierarchy.tree(workspace, term, depth, language, only, limit, concept_type)
    else:
        refuse("without --tree", "depth")
        rows = api.show.show(workspace, term, limit or 10, language, only, concept_type)
    if format is not Format.TABLE:
        print_rows(rows, format)
    elif tree:
        _print_tree(rows)
    else:
        _print_concept(rows)
    say_if_cut(rows)


@app.command(rich_help_panel=EXPLORE)
def explain(
    workspace: Workspace,
    subject: str = argument("A paper or a concept.", metavar="PAPER|CHILD"),
    concept: str = argument("Its tag or its parent.", metavar="CONCEPT"),
    format: FormatOption = Format.TABLE,
) -> None:
    """Show the evidence for a paper's tag, or for a concept's parent."""
    rows = api.show.explain(workspace, subject, concept)
    title = "{subject} → {concept}".format(**rows.attrs)
    if format is Format.TABLE:
        rows = rows.dropna(axis="columns", how="all")
    print_rows(rows, format, title=title)


def _print_concept(rows: "DataFrame") -> None:
    console = stdout()
    for section, part in rows.groupby("section", sort=False):
        if section == "concept":
            [row] = part.itertuples()
            console.print(plain(row.name, "bold"))
            console.print(plain(f"{row.id} ({row.detail})", "dim"))
        elif section in ("definition", "wikipedia", "theme", "synonyms", "evidence"):
            console.print(plain(f"{section.capitalize()}: {'; '.join(part['name'])}"))
        else:
            total = rows.attrs.get(section, 0)
            cut = f" ({len(part)} of {total:,}; --limit shows more)" if total > len(part) else ""
            console.print(plain(f"\n{section.capitalize()}", "bold") + plain(cut, "dim"))
            for row in part.itertuples():
                detail = f"{row.detail}; {row.id}" if section == "papers" else row.detail
                console.print(plain(f"  {row.name}  ") + plain(f"({detail})", "dim"))


def _print_tree(rows: "DataFrame") -> None:
    if rows.empty:
        say("There are no concepts yet. Import a vocabulary, or papers and `kg run`.")
    pieces: list[tuple[str, str]] = []
    groups: list[str] = []  # of the last row at each depth
    for row in rows.itertuples():
        if row.group and groups[row.depth : row.depth + 1] != [row.group]:
            pieces.append((f"{'  ' * row.depth}[{plural(row.group)}]\n", "dim"))
        groups[row.depth :] = [row.group]
        kind = f", {row.concept if row.kind == 'theme' else row.kind}" if row.kind else ""
        own = f", {row.own_papers:,} its own" if row.own_papers < row.papers else ""
        pieces.append(("  " * row.depth + row.name, "" if row.depth else "bold"))
        pieces.append((f"  ({row.papers:,} papers{own}{kind})\n", "dim"))
    print_pieces(pieces)
