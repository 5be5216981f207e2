"""Each period's own themes and what became of them, and how central and dense the themes are."""

from collections import Counter
from dataclasses import replace

import numpy as np
import pandas as pd

from kg.analysis.themes import themes
from kg.analysis.trends.history import Period
from kg.analysis.trends.periods import even_periods, papers_in
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError
from kg.graph.shards import read_shard
from kg.stages.encoders import paper_encoder
from kg.stages.themes.dividing import Leaf
from kg.stages.themes.grouping import Wanted
from kg.stages.themes.identity import Numbering
from kg.stages.themes.stage import divider_of
from kg.support.arrays import Array, sample, unit
from kg.support.sparse import count_words
from kg.text.languages import MUCH

MOST_PAPERS = 8000
_MOST_PERIODS, _FEWEST_PAPERS = 4, 20  # of a period
_LEAST_COSINE, _LEAST_SHARE = 0.25, 0.3
_CHANGES = ("continues", "splits", "merges", "splits and merges")
_QUADRANTS = ("emerging or declining", "basic", "niche", "motor")


def evolution(view: GraphView) -> pd.DataFrame:
    """Return a row for each theme of a period and each of its heirs, or one row if it has none."""
    years = view.totals["years"]
    periods = even_periods(years, int(np.clip(sum(years.values()) // 100, 2, _MOST_PERIODS)))
    if len(periods) < 2 or min(papers_in(each, years) for each in periods) < _FEWEST_PAPERS:
        raise NothingToDoError(
            f"An evolution needs two periods of {_FEWEST_PAPERS} papers or more."
        )
    places = sample(np.arange(len(view.papers)), MOST_PAPERS).tolist()
    found = _themes_by_period(view, view.read("analysis/drawn", places=places)[0]["ids"], periods)
    table = []
    for period, now, later, then in zip(
        periods, found, [*periods[1:], None], [*found[1:], {}], strict=True
    ):
        cosines, is_heir = heirs([*now.values()], [*then.values()])
        for one, (name, papers) in enumerate(now.items()):
            own = {"period": str(period), "theme": name, "papers": len(papers)}
            if not is_heir[one].any():
                table.append(own | {"change": "ends" if later else None})
            for other in np.flatnonzero(is_heir[one]):
                heir = {"next_theme": [*then][other], "next_period": str(later)}
                change = _CHANGES[(is_heir[one].sum() > 1) + 2 * (is_heir[:, other].sum() > 1)]
                table.append(own | heir | {"change": change, "similarity": cosines[one, other]})
    columns = ["period", "theme", "next_theme", "next_period", "change", "papers", "similarity"]
    frame = pd.DataFrame(table, columns=columns)
    frame.attrs = {"is_sample": len(view.papers) > MOST_PAPERS}
    return frame


def _themes_by_period(
    view: GraphView, ids: list[str], periods: list[Period]
) -> list[dict[str, Array]]:
    """Group each period as the stage groups all papers, and return each theme's vectors."""
    shard = read_shard(view.graph, ids, "subjects", "tags", "linked")
    languages = Counter(filter(None, shard.papers.languages))
    is_mixed = max(languages.values(), default=0) < (1 - MUCH) * languages.total()
    numbering, encoder = Numbering([None] * len(ids), ()), paper_encoder(view.workspace)
    whole, found = divider_of(view.graph, shard, encoder, numbering, 0, is_mixed), []
    for first, last in periods:
        rows = np.flatnonzero((first <= whole.years) & (whole.years <= last))
        own, most = replace(whole, fewest_for_subthemes=np.inf), int(np.clip(len(rows) // 20, 2, 8))
        if not own.divide(rows, Wanted(min(most, 6), most, max(5, len(rows) // 25))):
            own.nodes, own.leaves = [{"name": "All its papers"}], {Leaf("", ""): rows}
        named = zip(own.nodes, own.leaves.values(), strict=True)
        found.append({node["name"]: whole.vectors[papers] for node, papers in named})
    return found


def heirs(earlier: list[Array], later: list[Array]) -> tuple[Array, Array]:
    """Return the cosines between two periods' groups of vectors, and which pairs are one line.

    They are, if they are alike and one is the nearest group for many of the other's papers.
    """
    if not later:
        return np.zeros((len(earlier), 0)), np.zeros((len(earlier), 0), bool)
    before, after = (
        unit(np.array([own.mean(axis=0) for own in side])) for side in (earlier, later)
    )

    def shares(groups: list[Array], centres: Array) -> Array:
        nearest = [(own @ centres.T).argmax(axis=1) for own in groups]
        return np.array([np.bincount(own, minlength=len(centres)) / len(own) for own in nearest])

    cosines = (before @ after.T).astype(float).round(3)
    is_close = np.maximum(shares(earlier, after), shares(later, before).T) >= _LEAST_SHARE
    return cosines, is_close & (cosines >= _LEAST_COSINE)


def strategic(view: GraphView) -> pd.DataFrame:
    """Return Callon's centrality and density of each theme, by the concepts that tell it apart."""
    found = [theme for theme in themes(view).themes if len(theme.concepts) > 1]
    if len(found) < 3:
        raise NothingToDoError(
            "A strategic diagram needs three themes with concepts. Run `kg run`."
        )
    own = [[concept.id for concept in theme.concepts] for theme in found]
    ids = sorted(set().union(*own))
    labels = view.tree.labels[:, [view.tree.concepts.position[id] for id in ids]]
    shared = (labels.T @ labels).toarray().astype(float)
    equivalence = shared**2 / np.outer(shared.diagonal(), shared.diagonal()).clip(1)
    np.fill_diagonal(equivalence, 0)
    members = count_words(own, ids).toarray()
    ties = members @ equivalence
    frame = pd.DataFrame([t.model_dump(include={"id", "name", "papers"}) for t in found])
    frame["centrality"] = (10 * (ties * (1 - members)).sum(axis=1)).round(2)
    frame["density"] = (100 * (ties * members).sum(axis=1) / 2 / members.sum(axis=1)).round(2)
    is_high = frame[["centrality", "density"]].apply(lambda column: column > column.median())
    return frame.assign(quadrant=np.take(_QUADRANTS, is_high.to_numpy() @ [1, 2]))
