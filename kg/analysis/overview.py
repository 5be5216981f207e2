"""The graph at a glance: its counts, its themes, its hierarchy and what is rising."""

from kg.analysis import models
from kg.analysis.landscape import Overview
from kg.analysis.models import Branch, Year
from kg.analysis.themes import themes
from kg.analysis.tree import ConceptTree
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError
from kg.support.parallel import meanwhile

_RISING = 8


def overview(view: GraphView) -> Overview:
    """Return what the graph holds, its themes, and what is rising."""
    return view.keep(f"overview {view.concept_type}", lambda: _overview(view))


def _overview(view: GraphView) -> Overview:
    with meanwhile([lambda: view.tree.labels]):  # Neo4j gives each query one core
        held, venues, found = view.totals["counts"], view.totals["venues"], themes(view)
    kinds = {f"{kind}s": venues.pop(kind, 0) for kind in ("journal", "conference")}
    counts = {name: held[name] for name in ("papers", "authors", "institutions")} | kinds
    counts |= {"other venues": sum(venues.values()), "concepts": held["concepts"]}
    return Overview(
        counts=counts,
        years=view.years(view.totals["years"].items()),
        themes=found,
        has_concepts=bool(view.tree.own_papers),
        trends=_trends(view),
        stages={name: state.status.value for name, state in view.states.items()},
        warning=view.incomplete,
    )


def branches(
    tree: ConceptTree, top: str | None, depth: int, shown: slice = slice(None)
) -> list[Branch]:
    return [
        Branch(
            id=id,
            name=tree.name(id),
            kind=tree.kind(id, top),
            papers=tree.count(id),
            own_papers=tree.own_papers[id],
            under=tree.under[id],
            group=group,
            children=branches(tree, id, depth - 1) if depth > 1 else [],
        )
        for id, group in in_use(tree, top)[shown]
    ]


def in_use(tree: ConceptTree, top: str | None) -> list[tuple[str, str]]:
    """Return the branches under `top`, but for those without papers, once any concept has some."""
    return [each for each in tree.branches(top).items() if tree.count(each[0]) or not tree.papers]


def _trends(view: GraphView) -> models.Trends:
    from kg.analysis.trends import shares
    from kg.analysis.trends.dated import read_dated

    try:
        dated = read_dated(view)
        found = dated.trends
    except NothingToDoError as error:
        return models.Trends(note=str(error))
    baseline, recent = dated.history.periods()
    history, concepts = dated.comparable.rolled_up, view.tree.concepts
    rising = [
        models.Rising(
            id=concepts.ids[row.Index],
            name=concepts.names[row.Index],
            new=row.trend == "new",
            growth=row.growth if row.share_before else None,
            years=[Year(**year) for year in shares.curve(history, row.Index).to_dict("records")],
        )
        for row in found[found["trend"] != "fading"].head(_RISING).itertuples()
    ]
    periods = f"in {recent} against {baseline}, by {dated.comparable.source}"
    nothing = f"No concept has gained more than chance would give, {periods}."
    return models.Trends(note=f"Share of papers {periods}." if rising else nothing, rising=rising)
