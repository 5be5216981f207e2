"""The themes: how large each is, how it has moved, and who and what stands for it."""

from itertools import zip_longest
from typing import get_args

import numpy as np

from kg.analysis.landmarks import landmarks
from kg.analysis.landscape import LeaderKind, Ratio, Share, Theme, ThemeProfile, Themes
from kg.analysis.leaders import leaders
from kg.analysis.models import Link
from kg.analysis.scope import Scope
from kg.analysis.trends import shares
from kg.analysis.trends.periods import even_periods, halves, papers_in
from kg.analysis.view import GraphView
from kg.filters import PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import find_theme

MOST_PERIODS = 8
_CONCEPTS = 10
_TRENDS = {1: "rising", 0: "steady", -1: "fading"}


def themes(view: GraphView) -> Themes:
    earlier, later = map(str, halves(view.totals["years"]) or ("", ""))
    top = [theme for theme, parent in _all(view).values() if not parent]
    return Themes(earlier=earlier, later=later, themes=top)


def theme(view: GraphView, term: str, limit: int) -> ThemeProfile:
    id, known = find_theme(view.graph, term).id, _all(view)
    own, parent = known[id]
    scope = Scope(PaperFilter(theme=id))
    rankings = (leaders(view, scope, kind, limit) for kind in get_args(LeaderKind))
    cited = scope.papers(view, "citations", limit).papers
    return ThemeProfile(
        **dict(own),
        parent=Link(id=parent, name=known[parent][0].name) if parent else None,
        subthemes=[part for part, whole in known.values() if whole == id],
        typical=[paper.link(paper.year) for paper in scope.papers(view, "fit", limit).papers],
        most_cited=[paper.link(paper.year) for paper in cited if paper.citations],
        landmarks=landmarks(view, scope, limit),
        leaders=[ranking for ranking in rankings if ranking.total],
    )


def ratio(one: int, all_one: int, other: int, all_other: int) -> Ratio:
    value, low, high = map(float, shares.ratios(np.array(one), all_one, np.array(other), all_other))
    return Ratio(value=value, low=low, high=high)


def _all(view: GraphView) -> dict[str, tuple[Theme, str | None]]:
    """Themes and subthemes with their parents, largest first."""

    def read() -> dict[str, tuple[Theme, str | None]]:
        rows = view.graph.read("analysis/themes")
        rows.sort(
            key=lambda row: (-sum(papers for _, papers in row["years"]), len(row["id"]), row["id"])
        )
        tops = [row for row in rows if not row["parent"]]
        numbers = {row["id"]: number for number, row in enumerate(tops)}
        total = sum(papers for row in tops for _, papers in row["years"])
        return {
            row["id"]: (
                _theme(view, row, numbers[row["parent"] or row["id"]], total),
                row["parent"],
            )
            for row in rows
        }

    return view.keep("themes", read)


def _theme(view: GraphView, row: Row, number: int, total: int) -> Theme:
    own, everyone = {y: n for y, n in row["years"] if y is not None}, view.totals["years"]
    growth, over_time = None, []
    if two := halves(everyone):
        earlier, later = ((papers_in(half, own), papers_in(half, everyone)) for half in two)
        growth = ratio(*later, *earlier) if own else None
        for period in even_periods(everyone, MOST_PERIODS):
            held = papers_in(period, own)
            over_time.append(
                Share(period=str(period), papers=held, share=held / papers_in(period, everyone))
            )
    # A merged theme has a list for each of its parts.
    telling = [id for ids in zip_longest(*row["telling"]) for id in ids if id in view.tree.names]
    papers = sum(papers for _, papers in row["years"])
    return Theme(
        id=row["id"],
        name=row["name"],
        number=number,
        papers=papers,
        share=papers / max(total, 1),
        median_year=int(np.median(np.repeat([*own], [*own.values()]))) if own else None,
        over_time=over_time,
        growth=growth,
        trend=_TRENDS[growth.direction] if growth else "",
        concepts=view.links([*dict.fromkeys(telling)][:_CONCEPTS]),
    )
