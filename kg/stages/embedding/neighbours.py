"""Neighbour sampling and exact neighbourhood means, straight from CSR arrays."""

import numpy as np
from scipy.sparse import csr_array, eye_array, hstack

from kg.support.arrays import Rows, Vectors
from kg.support.sparse import shares


class Neighbours:
    """The neighbours of each row of a matrix, weighted by its cells."""

    def __init__(self, matrix: csr_array) -> None:
        self.weights = shares(matrix)
        self.counts = np.diff(self.weights.indptr)
        self._cumulative = np.concatenate([[0], self.weights.data.cumsum(dtype=np.float64)])

    def sample(self, rows: Rows, count: int, rng: np.random.Generator) -> Rows:
        """Draw `count` neighbours of each row, with replacement. Every row must have one."""
        first, end = self.weights.indptr[rows, None], self.weights.indptr[rows + 1, None]
        draws = self._cumulative[first] + rng.random((len(rows), count))
        cells = np.searchsorted(self._cumulative, draws, side="right") - 1
        return self.weights.indices[np.minimum(cells, end - 1)].astype(np.int64)


class Coauthored:
    """Each paper's clique: itself and the papers that share an author with it.

    Everything goes through the author, never through pairs of papers: one organisation that
    signs 2,000 papers would make four million of those.
    """

    def __init__(self, authorship: csr_array) -> None:
        anonymous = np.flatnonzero(np.diff(authorship.indptr) == 0)
        stand_ins = eye_array(authorship.shape[0], dtype=np.float32, format="csc")[:, anonymous]
        signed = csr_array(hstack([authorship, stand_ins]))
        self._authors, self._papers = Neighbours(signed), Neighbours(signed.T)

    def sample(self, papers: Rows, count: int, rng: np.random.Generator) -> Rows:
        authors = self._authors.sample(papers, count, rng)
        return self._papers.sample(authors.ravel(), 1, rng).reshape(authors.shape)

    def mean(self, papers: Rows, values: Vectors) -> Vectors:
        weights = self._authors.weights[papers]
        authors = np.unique(weights.indices)
        return weights[:, authors] @ (self._papers.weights[authors] @ values)
