"""The themes: how large each is, how it has moved, and who and what stands for it."""

import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import get_args

import numpy as np

from kg.analysis.landmarks import landmarks
from kg.analysis.landscape import LeaderKind, Ratio, Share, Theme, ThemeProfile, Themes
from kg.analysis.leaders import leaders
from kg.analysis.models import Link
from kg.analysis.refined import summaries
from kg.analysis.scope import Scope
from kg.analysis.trends import shares
from kg.analysis.trends.history import Counts, compared_periods
from kg.analysis.trends.periods import end_of, even_periods, papers_in
from kg.analysis.view import GraphView
from kg.errors import NotFoundError
from kg.filters import PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import find_theme

MOST_PERIODS = 8
_CONCEPTS = 10
_TRENDS = {1: "rising", -1: "fading"}
_AGREEING = 0.8  # of the other groupings


def themes(view: GraphView) -> Themes:
    """Return the top themes, with their shares over time."""
    years = view.totals["years"]
    earlier, later = map(str, compared_periods(years) if len(years) > 1 else ("", ""))
    top = [theme for theme, parent in every_theme(view).values() if not parent]
    return Themes(earlier=earlier, later=later, themes=top)


def theme(view: GraphView, id: str, limit: int = 8) -> ThemeProfile:
    """Return a theme or a subtheme, by its id, number or name."""
    id, known = find_theme(view.graph, id).id, every_theme(view)
    if id not in known:
        raise NotFoundError(f"No paper of {id} passes the filters.")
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


def ratios(one: Counts, all_one: int, other: Counts, all_other: int) -> list[Ratio]:
    counts = one, all_one, other, all_other
    figures = np.vstack([shares.ratios(*counts), shares.p_values(*counts)]).T
    return [
        Ratio(**dict(zip(Ratio.model_fields, row, strict=True)))
        for row in np.where(np.isnan(figures), None, figures).tolist()  # type: ignore[call-overload]
    ]


def movements(rows: list[Row], everyone: dict[int, int]) -> list[tuple[Ratio | None, str]]:
    """Return each theme's growth and trend. A trend must hold in nearly all other groupings."""
    if len(everyone) < 2 or not rows:
        return [(None, "")] * len(rows)
    baseline, recent = compared_periods(everyone)
    periods = baseline, recent, end_of(recent, everyone)

    def by_period(years: Iterable[tuple[int, int]]) -> Counts:
        dated = {year: papers for year, papers in years if year is not None}
        return np.array([papers_in(period, dated) for period in periods])

    totals = by_period(everyone.items())
    counts = np.column_stack([by_period(row["years"]) for row in rows])
    others: defaultdict[int, Counts] = defaultdict(counts.copy)
    for column, row in enumerate(rows):
        for part in row["regrouped"]:
            for run, more in enumerate(json.loads(part)):
                others[run][:, column] += by_period(more)
    found = shares.directions(counts, totals)
    agreeing = sum(
        (
            shares.directions(own.clip(0, totals[:, None]), totals) == found
            for own in others.values()
        ),
        start=np.zeros(len(rows)),
    )
    called = found * (agreeing >= max(1, _AGREEING * len(others)))
    growths = ratios(counts[1], totals[1], counts[0], totals[0])
    return [
        (growth, _TRENDS.get(direction, "steady" if growth.p_value > 0.05 else "unclear"))
        if growth.low is not None
        else (None, "")
        for growth, direction in zip(growths, called.tolist(), strict=True)
    ]


def every_theme(view: GraphView) -> dict[str, tuple[Theme, str | None]]:
    """Return the themes and subthemes with their parents, largest first."""

    def read() -> dict[str, tuple[Theme, str | None]]:
        rows, papers = view.graph.read("analysis/themes"), view.papers
        years, counts = papers.by_year(papers.columns("themes", [row["id"] for row in rows]))
        for row, own in zip(rows, counts, strict=True):
            row["years"] = [(int(years[at]) or None, int(own[at])) for at in np.flatnonzero(own)]
        rows = [row for row in rows if row["years"] or not view.only]
        # What other groupings would move is known by year alone.
        for row in rows if replace(view.only, first_year=None, last_year=None) else ():
            row["regrouped"] = []
        rows.sort(
            key=lambda row: (-sum(papers for _, papers in row["years"]), len(row["id"]), row["id"])
        )
        tops = [row for row in rows if not row["parent"]]
        for level in (tops, [row for row in rows if row["parent"]]):
            for row, moved in zip(level, movements(level, view.totals["years"]), strict=True):
                row["growth"], row["trend"] = moved
        numbers = {row["id"]: number for number, row in enumerate(tops)}
        total = sum(papers for row in tops for _, papers in row["years"])
        return {
            row["id"]: (
                _theme(view, row, numbers[row["parent"] or row["id"]], total),
                row["parent"],
            )
            for row in rows
        }

    return view.keep(f"themes {view.concept_type}", read)


def _theme(view: GraphView, row: Row, number: int, total: int) -> Theme:
    own, everyone = {y: n for y, n in row["years"] if y is not None}, view.totals["years"]
    over_time = [
        Share(period=str(period), papers=held, share=held / papers_in(period, everyone))
        for period in (even_periods(everyone, MOST_PERIODS) if len(everyone) > 1 else ())
        for held in [papers_in(period, own)]
    ]
    # A merged theme has a list for each of its parts.
    telling = [id for ids in zip_longest(*row["telling"]) for id in ids if id in view.tree.names]
    listed = [id for id in dict.fromkeys(telling) if id not in view.tree.unlisted]
    papers = sum(papers for _, papers in row["years"])
    return Theme(
        id=row["id"],
        name=row["name"],
        named_by=row["named_by"] or "",
        summary=row["summary_by"]
        and view.keep("summaries", lambda: summaries(view)).get(row["id"]),
        number=number,
        papers=papers,
        share=papers / max(total, 1),
        median_year=int(np.median(np.repeat([*own], [*own.values()]))) if own else None,
        over_time=over_time,
        growth=row["growth"],
        trend=row["trend"],
        concepts=view.links(listed[:_CONCEPTS]),
    )
