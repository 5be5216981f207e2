"""The graph at a glance: its counts, its hierarchy, its main concepts and what is rising."""

from kg.analysis import models
from kg.analysis.models import Branch, Link, Year
from kg.analysis.tree import MOST_FIELDS, ConceptTree
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError

_RISING = 8


def overview(view: GraphView) -> models.Overview:
    [held], venues = view.graph.read("store/counts"), view.totals["venues"]
    kinds = {f"{kind}s": venues.pop(kind, 0) for kind in ("journal", "conference")}
    counts = {name: held[name] for name in ("papers", "authors", "institutions")} | kinds
    counts |= {"other venues": sum(venues.values()), "concepts": held["concepts"]}
    return models.Overview(
        counts=counts,
        years=view.years(view.totals["years"].items()),
        fields=[field for field in branches(view.tree, None, 2, MOST_FIELDS) if field.under],
        concepts=main_concepts(view, MOST_FIELDS),
        trends=_trends(view),
        stages={name: state.status.value for name, state in view.states.items()},
        warning=view.incomplete,
    )


def main_concepts(view: GraphView, limit: int) -> list[Link]:
    """The concepts below the top-level fields that most papers are about, scored by papers."""
    rows = view.graph.read("analysis/main_concepts", limit=limit)
    links = [Link(**row, score=view.tree.papers[row["id"]]) for row in rows]
    return sorted(links, key=lambda link: (-(link.score or 0), link.name))


def branches(
    tree: ConceptTree, top: str | None, depth: int, most: int | None = None
) -> list[Branch]:
    """Once any concept has papers, the branches that have none are left out."""
    return [
        Branch(
            id=id,
            name=tree.names[id],
            kind=tree.children[top][id].kind if top else "",
            papers=tree.papers[id],
            own_papers=tree.own_papers[id],
            under=tree.under[id],
            children=branches(tree, id, depth - 1, most) if depth > 1 else [],
        )
        for id in [id for id in tree.below(top) if tree.papers[id] or not tree.papers][:most]
    ]


def _trends(view: GraphView) -> models.Trends:
    from kg.analysis.trends import shares
    from kg.analysis.trends.dated import read_dated

    try:
        history = read_dated(view.graph, view.tree).rolled_up
    except NothingToDoError as error:
        return models.Trends(note=str(error))
    baseline, recent = history.periods()
    found, concepts = shares.trends(history, baseline, recent), view.tree.concepts
    rising = [
        models.Rising(
            id=concepts.ids[row.Index],
            name=concepts.names[row.Index],
            new=row.trend == "new",
            growth=row.growth,
            years=[Year(**year) for year in shares.curve(history, row.Index).to_dict("records")],
        )
        for row in found[found["trend"] != "fading"].head(_RISING).itertuples()
    ]
    periods = f"in {recent} against {baseline}"
    nothing = f"No concept has gained more than chance would give, {periods}."
    return models.Trends(note=f"Share of papers {periods}." if rising else nothing, rising=rising)
