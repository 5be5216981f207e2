"""Ranks the authors, institutions, countries or venues of some papers."""

import numpy as np

from kg.analysis.landscape import Leader, LeaderKind, Leaders, Measure
from kg.analysis.models import Link
from kg.analysis.scope import Scope
from kg.analysis.view import GraphView
from kg.support.arrays import Array
from kg.support.sparse import row_of
from kg.support.wording import counted
from kg.text.countries import country_name

FEWEST_FOR_IMPACT = 3  # papers; or one much cited paper would put all its authors first


def leaders(
    view: GraphView,
    scope: Scope,
    kind: LeaderKind,
    limit: int,
    by: Measure = "papers",
    offset: int = 0,
) -> Leaders:
    """Rank all but the author, venue or institution whose papers they are."""
    papers = scope.arrays(view)
    held = papers.links(kind)
    rows, (nodes, places) = row_of(held), np.unique(held.indices, return_inverse=True)

    def total(values: Array) -> tuple[Array, Array]:
        """Add up each one's known values, and count them. Without any, the sum is NaN."""
        own = values[rows]
        known = np.bincount(places, ~np.isnan(own))
        return np.where(known, np.bincount(places, np.nan_to_num(own)), np.nan), known

    fractional, count = total(1 / np.diff(held.indptr).clip(1))
    citations, with_count = total(papers.citations)
    normalised, compared = total(papers.relative_citations)
    shares = {"fractional": fractional, "normalised": normalised}
    shares["impact"] = normalised / compared.clip(1)
    figures = {name: np.floor(1000 * each + 0.5) / 1000 for name, each in shares.items()}
    figures |= {"papers": count, "citations": citations, "with_count": with_count}
    fewest = np.clip(compared.max(initial=0), 1, FEWEST_FOR_IMPACT) if by == "impact" else 0
    ranked = np.flatnonzero((compared >= fewest) & ~np.isin(nodes, scope.nodes(view, kind)))
    keys = [np.nan_to_num(figures[by], nan=-1)[ranked], count[ranked]]
    if kind == "country":
        codes = np.array([*papers.countries])[nodes[ranked]].tolist()
        found = [
            {"entry": entry, "id": codes[entry], "name": country_name(codes[entry]), "detail": ""}
            for entry in np.lexsort((-keys[1], -keys[0])).tolist()[offset : offset + limit]
        ]
    else:
        found = papers.ranked("analysis/leaders", nodes[ranked], keys, limit, offset, by_name=True)
    for row in found:
        values = {name: each[ranked[row["entry"]]].item() for name, each in figures.items()}
        row |= {name: None if np.isnan(value) else value for name, value in values.items()}
        if kind == "institution":
            row["detail"] = row["detail"] and country_name(row["detail"])
    listed = [Leader(**row) for row in found]
    return Leaders(kind=kind, by=by, offset=offset, total=len(ranked), leaders=listed)


def leader_links(view: GraphView, scope: Scope, kind: LeaderKind, limit: int) -> list[Link]:
    """Return the leaders as links, scored by their papers."""
    return [
        Link(
            id=leader.id,
            name=leader.name,
            detail=", ".join(filter(None, [counted(leader.papers, "paper"), leader.detail])),
            score=leader.papers,
        )
        for leader in leaders(view, scope, kind, limit).leaders
    ]
