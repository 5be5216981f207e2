"""Leiden on the graph of nearest papers, with several runs agreeing on the result."""

from functools import partial
from typing import NamedTuple

import graspologic_native
import numpy as np

from kg.support.arrays import Rows, Vectors, blocks
from kg.support.parallel import in_parallel
from kg.support.sparse import Matrix, matrix, row_of, with_values

_RUNS = 16
_STEP = 1.25  # of the resolution
_MOST_STEPS = 25


class Wanted(NamedTuple):
    """How many groups, and how many papers the smallest must have."""

    fewest: int
    most: int
    smallest: int


def neighbour_graph(vectors: Vectors, citations: Matrix) -> Matrix:
    """Each paper is tied to its nearest ones, and to those that it cites or is cited by."""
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


def group(graph: Matrix, wanted: Wanted, seed: int) -> Rows:
    """Each paper's group, the largest being number 0."""
    resolution = 1.0
    for _ in range(_MOST_STEPS):
        groups = _leiden(graph, resolution, 0)
        if _count(groups, wanted) <= wanted.most and not _is_shattered(groups, wanted):
            break
        resolution /= _STEP
    for _ in range(_MOST_STEPS):
        groups = _consensus(graph, resolution, seed)
        if _count(groups, wanted) >= wanted.fewest or _is_shattered(groups, wanted):
            break
        resolution *= _STEP
    groups = _merged(graph, groups, wanted)
    return np.argsort(np.argsort(-np.bincount(groups), kind="stable"))[groups]


def _count(groups: Rows, wanted: Wanted) -> int:
    return int(np.sum(np.bincount(groups) >= wanted.smallest))


def _is_shattered(groups: Rows, wanted: Wanted) -> bool:
    """Most papers lie in groups that are too small, so a finer division would give still fewer."""
    return bool(np.mean(np.bincount(groups)[groups] < wanted.smallest) > 0.5)


def _consensus(graph: Matrix, resolution: float, seed: int) -> Rows:
    """One run is largely chance, so each edge is weighted by how often it lay inside a group."""
    runs = in_parallel(partial(_leiden, graph, resolution), range(seed * _RUNS, (seed + 1) * _RUNS))
    inside = np.mean([run[row_of(graph)] == run[graph.indices] for run in runs], axis=0)
    return _leiden(with_values(graph, graph.data * (inside**2 + 0.01)), resolution, seed, trials=4)


def _leiden(graph: Matrix, resolution: float, seed: int, trials: int = 1) -> Rows:
    size = graph.shape[0]
    parts = graph.indptr.astype(np.int64), graph.indices.astype(np.int32), graph.data.astype(float)
    _, groups = graspologic_native.leiden_csr(
        *parts, size, resolution=resolution, iterations=2, seed=seed + 1, trials=trials
    )
    return np.array([groups[paper] for paper in range(size)])


def _merged(graph: Matrix, groups: Rows, wanted: Wanted) -> Rows:
    """The smallest group joins the one that it is most tied to, until all is as wanted."""
    while True:
        groups = np.unique(groups, return_inverse=True)[1]
        sizes = np.bincount(groups)
        if len(sizes) == 1 or (len(sizes) <= wanted.most and sizes.min() >= wanted.smallest):
            return groups
        smallest = int(sizes.argmin())
        ties = np.bincount(groups, graph[np.flatnonzero(groups == smallest)].sum(axis=0))
        ties[smallest] = -1
        groups[groups == smallest] = np.argmax(ties / np.sqrt(sizes))
