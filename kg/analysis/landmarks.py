"""Ranks the works that some papers cite most, whether or not the corpus has them."""

import numpy as np

from kg.analysis.landscape import Landmark, Landmarks
from kg.analysis.scope import Scope
from kg.analysis.view import GraphView


def landmarks(
    view: GraphView, scope: Scope, limit: int, offset: int = 0, missing: bool = False
) -> Landmarks:
    """Return the works in two lists or more. With `missing`, leave out those of the corpus."""
    papers = scope.arrays(view)
    nodes, counts = np.unique(papers.links("citations", "works").indices, return_counts=True)
    wanted = (counts > 1) & ~(missing & papers.is_paper(nodes))
    # An upgraded graph has no lists until it is settled.
    lists = int(np.count_nonzero(papers.reference_counts))
    rows = papers.ranked(
        "analysis/landmarks",
        nodes[wanted],
        [counts[wanted]],
        limit * bool(lists),
        offset,
        lists=lists,
    )
    works = [Landmark(**row) for row in rows]
    return Landmarks(
        offset=offset, works=works, papers=len(papers), lists=lists, total=wanted.sum()
    )
