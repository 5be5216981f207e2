"""Finds the years in which a concept or a cited work was in unusually many papers."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np
import pandas as pd
from scipy.special import xlogy

from kg.analysis.networks import short_names
from kg.analysis.trends.dated import read_dated
from kg.analysis.trends.shares import FEWEST_PAPERS
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError
from kg.support.arrays import Array
from kg.support.sparse import matrix

_MOST_TESTED, _FEWEST_YEARS = 2000, 5
_LEAST_STRENGTH = 4.5  # weaker bursts also arise when the years are shuffled


def bursts(view: GraphView, works: bool = False) -> pd.DataFrame:
    """List the bursts of concepts, or of cited works, the strongest first."""
    years, totals, series = _of_works(view) if works else _of_concepts(view)
    if len(years) < _FEWEST_YEARS:
        which = "with references " * works
        raise NothingToDoError(f"Bursts need papers {which}from {_FEWEST_YEARS} years or more.")
    rows = [
        (id, name, *years[since:][[span[0], span[-1]]], hits[since:][span].sum(), hits.sum(), gain)
        for id, name, since, hits in series
        if len(hits[since:]) >= _FEWEST_YEARS
        for span, gain in kleinberg(hits[since:], totals[since:])
        if hits[since:][span].sum() >= FEWEST_PAPERS and gain >= _LEAST_STRENGTH
    ]
    if not rows:
        raise NothingToDoError(
            f"No {'cited work' if works else 'concept'} has a burst in these papers."
        )
    columns = ["id", "name", "first_year", "last_year", "papers", "all_papers", "strength"]
    frame = pd.DataFrame(rows, columns=columns).round(2)
    frame = frame.sort_values(["strength", "id"], ascending=[False, True], ignore_index=True)
    if works:
        frame["label"] = frame["id"].map(short_names(view, set(frame["id"])))
        has_author = frame["label"] != frame["name"]
        frame["name"] = frame["name"].mask(has_author, frame["label"] + ". " + frame["name"])
    frame.attrs = {"last_year": int(years[-1])}
    return frame


def kleinberg(hits: Array, totals: Array) -> Iterator[tuple[list[int], float]]:
    """Yield each run of years in which twice the usual share fits better, and by how much.

    This is Kleinberg's automaton with two states. A burst costs the log of the number of years.
    """
    usual = hits.sum() / max(totals.sum(), 1)
    if not 0 < usual < 0.5:
        return
    gains = hits * np.log(2) + xlogy(totals - hits, (1 - 2 * usual) / (1 - usual))
    # The best path so far that ends in each state, with its score.
    low, high = (0.0, list[bool]()), (-np.inf, list[bool]())
    for gain in gains:
        before, entered = max(low, high), max((low[0] - np.log(len(hits)), low[1]), high)
        low, high = (before[0], [*before[1], False]), (entered[0] + gain, [*entered[1], True])
    for is_burst, run in groupby(range(len(hits)), max(low, high)[1].__getitem__):
        if is_burst:
            yield (span := list(run)), float(gains[span].sum())


Series = tuple[Array, Array, list[tuple[str, str, int, Array]]]


def _of_concepts(view: GraphView) -> Series:
    history = read_dated(view).comparable.rolled_up
    years, places, totals = np.unique(history.years, return_inverse=True, return_counts=True)
    tree, papers = view.tree, history.concepts.sum(axis=0)
    ids, names = tree.concepts.ids, tree.concepts.names
    # A concept that is little more than one of its children would repeat that one's burst.
    used = [
        c
        for c in np.argsort(-papers, kind="stable")[:_MOST_TESTED]
        if ids[c] not in tree.unlisted
        and all(
            papers[tree.concepts.position[id]] < 0.7 * papers[c] for id in tree.children[ids[c]]
        )
    ]
    in_year = matrix(places, range(len(places)), (len(years), len(places)))
    counts = (in_year @ history.concepts[:, used]).toarray().astype(int).T
    return years, totals, [(ids[c], names[c], 0, own) for c, own in zip(used, counts, strict=True)]


def _of_works(view: GraphView) -> Series:
    """Count a work only from its own year on, or every recent one would burst."""
    papers = view.papers
    cited = papers.links("citations", "works")
    counts = cited.sum(axis=0)
    used = np.flatnonzero(counts > 1)
    works = papers.ranked("analysis/nodes", used, [counts[used]], _MOST_TESTED)
    years, citing = papers.by_year(cited[:, used[[work["entry"] for work in works]]])
    has_references = np.diff(cited.indptr) > 0
    dated, totals = np.unique(
        papers.years[has_references & (papers.years != 0)], return_counts=True
    )
    series = []
    for work, hits in zip(works, citing[:, np.isin(years, dated)], strict=True):
        if hits.any():
            since = min(np.searchsorted(dated, work["year"] or 9999), np.flatnonzero(hits)[0])
            series.append((work["id"], work["name"], int(since), hits))
    return dated, totals, series
