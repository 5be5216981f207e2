"""Leiden on the graph of nearest papers, with several runs agreeing on the result."""

from functools import partial
from typing import NamedTuple

import graspologic_native
import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist

from kg.support.arrays import Rows, Vectors, blocks
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix, matrix, row_of, with_values

_RUNS = 16
_STEP = 1.25  # of the resolution
_MOST_STEPS = 25


class Wanted(NamedTuple):
    """How many groups, how many papers the smallest must have, and how unlike any two must be."""

    fewest: int
    most: int
    smallest: int
    # The distance between their mean meanings. The nearest subthemes of real fields have 0.26.
    apart: float = 0.12


def neighbour_graph(vectors: Vectors, citations: Matrix) -> Matrix:
    """Tie each paper to its nearest ones, and to those that it cites or is cited by."""
    size = len(vectors)
    count = min(size - 1, int(np.clip(np.sqrt(size) / 2, 5, 30)))
    neighbours, weights = [], []
    for rows in blocks(size, 1000):
        similarities = vectors[rows] @ vectors.T
        similarities[np.arange(len(rows)), rows] = -2
        neighbours.append(np.argpartition(-similarities, count - 1, axis=1)[:, :count].copy())
        weights.append(np.take_along_axis(similarities, neighbours[-1], axis=1))
    rows = np.repeat(np.arange(size), count)
    near = matrix(
        rows, np.ravel(np.vstack(neighbours)), (size, size), np.vstack(weights).ravel().clip(0.01)
    )
    # A paper that everybody cites says little about any of them.
    degrees = citations.sum(axis=0) + citations.sum(axis=1)
    cited = with_values(
        citations, 0.5 / (degrees[row_of(citations)] * degrees[citations.indices]) ** 0.25
    )
    return Matrix(near + near.T + cited + cited.T)


def group(graph: Matrix, meanings: Vectors, wanted: Wanted, seed: int) -> tuple[Rows, list[Rows]]:
    """Return each paper's group, the largest being number 0, and the same by each single run."""
    resolution = 1.0
    for _ in range(_MOST_STEPS):
        groups = leiden(graph, resolution, 0)
        if _count(groups, wanted) <= wanted.most and not _is_shattered(groups, wanted):
            break
        resolution /= _STEP
    for _ in range(_MOST_STEPS):
        groups, runs = _consensus(graph, resolution, seed)
        if _count(groups, wanted) >= wanted.fewest or _is_shattered(groups, wanted):
            break
        resolution *= _STEP
    groups = _merged(graph, groups, wanted)
    # Leiden divides any graph, even that of copies of one text.
    centres = [meanings[groups == number].mean(axis=0) for number in range(groups.max() + 1)]
    groups = connected_components(cdist(centres, centres) < wanted.apart)[1][groups]
    by_size = np.argsort(np.argsort(-np.bincount(groups), kind="stable"))
    return by_size[groups], [_merged(graph, run, wanted) for run in runs]


def _count(groups: Rows, wanted: Wanted) -> int:
    return int(np.sum(np.bincount(groups) >= wanted.smallest))


def _is_shattered(groups: Rows, wanted: Wanted) -> bool:
    """Tell whether most papers lie in groups that are too small, which dividing cannot mend."""
    return bool(np.mean(np.bincount(groups)[groups] < wanted.smallest) > 0.5)


def _consensus(graph: Matrix, resolution: float, seed: int) -> tuple[Rows, list[Rows]]:
    """Return the groups that many runs agree on, and those runs. One run is largely chance."""
    seeds = range(seed * _RUNS, (seed + 1) * _RUNS)
    runs = list(in_parallel(partial(leiden, graph, resolution), seeds))
    # Each edge is weighted by how often it lay inside a group.
    inside = np.mean([run[row_of(graph)] == run[graph.indices] for run in runs], axis=0)
    agreed = with_values(graph, graph.data * (inside**2 + 0.01))
    return leiden(agreed, resolution, seed, trials=4), runs


def leiden(graph: Matrix, resolution: float, seed: int, trials: int = 1) -> Rows:
    size = graph.shape[0]
    parts = graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data.astype(float)
    _, groups = graspologic_native.leiden_csr(
        *parts, size, resolution=resolution, iterations=2, seed=seed + 1, trials=trials
    )
    return np.array([groups[paper] for paper in range(size)])


def _merged(graph: Matrix, groups: Rows, wanted: Wanted) -> Rows:
    """Join the smallest group to the one that it is most tied to, until all is as wanted."""
    while True:
        groups = np.unique(groups, return_inverse=True)[1]
        sizes = np.bincount(groups)
        if len(sizes) == 1 or (len(sizes) <= wanted.most and sizes.min() >= wanted.smallest):
            return groups
        smallest = int(sizes.argmin())
        ties = np.bincount(groups, graph[np.flatnonzero(groups == smallest)].sum(axis=0))
        ties[smallest] = -1
        groups[groups == smallest] = np.argmax(ties / np.sqrt(sizes))
