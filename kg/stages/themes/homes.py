"""Finds the theme that each concept is at home in."""

import numpy as np

from kg.graph.connection import Graph
from kg.support.arrays import Array, Rows
from kg.support.parallel import in_parallel

SHARED = -1
_PARTS = 6
# A concept is shared if its best theme has neither this much of its papers nor this lift.
_LEAST_SHARE, _LEAST_LIFT = 0.5, 2.5
# So is a common one that has less than this share of its papers there.
_WIDE_SHARE, _WIDE_PAPERS = 0.25, 20


def homes(having: Array, sizes: Array) -> tuple[Rows, Array]:
    """Return each concept's theme and its share there. `having` is concepts by themes."""
    totals = having.sum(axis=1)
    expected = np.outer(totals, sizes / sizes.sum())
    best = np.argmax((having - expected) / np.sqrt(expected + 1), axis=1)
    there, by_chance = (each[np.arange(len(best)), best] for each in (having, expected))
    share = there / totals.clip(1)
    is_spread = there < _LEAST_LIFT * by_chance
    is_everywhere = totals > sizes.sum() / 2
    is_shared = is_spread & ((share < _LEAST_SHARE) | is_everywhere)
    is_shared |= (share < _WIDE_SHARE) & (totals >= _WIDE_PAPERS)
    return np.where(is_shared, SHARED, best), share


def write_homes(graph: Graph) -> None:
    """Find a home for each concept that has none."""
    # The server gives each query one core.
    parts = in_parallel(lambda n: graph.read("themes/spread", part=n, parts=_PARTS), range(_PARTS))
    if not (found := [row for part in parts for row in part]):
        return
    sizes = {row["theme"]: row["papers"] for row in graph.read("themes/sizes")}
    having = [[spread.get(id, 0) for id in sizes] for spread in (dict(r["spread"]) for r in found)]
    ids, (themes, shares) = list(sizes), homes(np.array(having), np.array([*sizes.values()]))
    rows = (
        {
            "id": row["id"],
            "theme": None if theme == SHARED else ids[theme],
            "score": round(share, 4),
        }
        for row, theme, share in zip(found, themes.tolist(), shares.tolist(), strict=True)
    )
    graph.write_rows("themes/write_homes", rows)
