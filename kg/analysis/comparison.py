"""Sets two institutions, countries or periods side by side: where does each specialise?"""

import re
from typing import Any, Literal

import numpy as np

from kg.analysis.landscape import Comparison, Contrast, Side
from kg.analysis.scope import Scope
from kg.analysis.themes import ratios, themes
from kg.analysis.trends import shares
from kg.analysis.view import GraphView
from kg.errors import AmbiguousError, InputError, NotFoundError
from kg.filters import PaperFilter
from kg.graph.lookup import find_named, read_spellings
from kg.text.countries import country_code, country_name


def compare(view: GraphView, a: str, b: str, limit: int = 8) -> Comparison:
    """Compare two institutions, countries or periods by theme, and by `limit` concepts each."""
    papers, sides, rows = view.whole.papers, [], []
    for term in (a, b):
        kind, id, name, scope = _side(view, term)
        rows.append(np.flatnonzero(np.isin(papers.nodes, scope.arrays(view).nodes)))
        if not len(rows[-1]):
            raise NotFoundError(f"There is no paper of the {kind} {name}.")
        sides.append(Side(kind=kind, id=id, name=name, papers=len(rows[-1])))
    if sides[0] == sides[1]:
        raise InputError(f"{a} and {b} are one {sides[0].kind}.")
    sizes, concepts, top = (
        [len(own) for own in rows],
        view.whole.tree.concepts,
        themes(view.whole).themes,
    )

    def contrasts(
        kind: Literal["theme", "concept"], named: list[tuple[str, str]], held: Any, fewest: int
    ) -> list[Contrast]:
        ours, theirs = (np.ravel(held[own].sum(axis=0)).astype(np.int64) for own in rows)
        tested = np.flatnonzero(ours + theirs >= fewest)
        counts = ours[tested], sizes[0], theirs[tested], sizes[1]
        return [
            Contrast(
                kind=kind,
                id=named[at][0],
                name=named[at][1],
                papers=(ours[at], theirs[at]),
                shares=(ours[at] / sizes[0], theirs[at] / sizes[1]),
                ratio=ratio,
                leans={1: sides[0].name, -1: sides[1].name}.get(leaning, ""),
            )
            for at, ratio, leaning in zip(
                tested, ratios(*counts), shares.leanings(*counts), strict=True
            )
        ]

    members = papers.columns("themes", [theme.id for theme in top])
    found = contrasts("theme", [(theme.id, theme.name) for theme in top], members, 1)
    found.sort(key=lambda row: row.shares[1] - row.shares[0])
    labels = view.whole.tree.rolled_up(view.whole.tree.labels)
    names = [*zip(concepts.ids, concepts.names, strict=True)]
    differing = contrasts("concept", names, labels, shares.FEWEST_PAPERS)
    differing = [row for row in differing if row.id not in view.tree.unlisted]
    differing.sort(key=lambda row: row.ratio.p_value)
    for side in (0, 1):
        ahead = (row for row in differing if row.shares[side] > row.shares[1 - side])
        found += [row for row in ahead if row.ratio.p_value <= 0.05][:limit]
    return Comparison(
        sides=(sides[0], sides[1]), both=len(np.intersect1d(rows[0], rows[1])), contrasts=found
    )


def _side(view: GraphView, term: str) -> tuple[str, str, str, Scope]:
    term = term.strip()
    if re.fullmatch(r"[\d\s:–-]*\d{4}(?:[\d\s:–-]|to)*", term):
        return "period", term, term, Scope(PaperFilter.parse(term))
    if code := (country_code(term) or (term if country_name(term) != term else "")).upper():
        return "country", code, country_name(code), Scope(PaperFilter(country=code))
    try:
        found = find_named(view.graph, "institution", term)
    except AmbiguousError:
        raise
    except NotFoundError:
        reason = f"{term!r} is no institution or country of these papers, nor years: 2010-2019."
        raise read_spellings(view.graph, "country", "institution").unknown(reason, term) from None
    return "institution", found.id, found.name, Scope(institution=found.id)
