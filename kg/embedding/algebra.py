"""Row operations that every embedding method shares."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

Vectors = NDArray[np.float32]
Rows = NDArray[np.int64]

DIMENSIONS = 128
PAPERS_AT_ONCE = 50_000  # so that a large corpus needs no large temporary arrays


def centre_of(vectors: Vectors) -> Vectors:
    """The mean row, drawn towards zero: centred exactly, two rows would always be opposites."""
    return (vectors.sum(axis=0, dtype=np.float64) / (len(vectors) + 10)).astype(np.float32)


def widened(vectors: Vectors, width: int) -> Vectors:
    """Padded with zeros, for a corpus too small to fill that many dimensions."""
    return np.pad(vectors, ((0, 0), (0, width - vectors.shape[1]))).astype(np.float32)


def incidence(rows: Sequence[Sequence[str]], columns: Sequence[str]) -> csr_array:
    """Ones where a row lists a column. What is no column is ignored."""
    position = {name: column for column, name in enumerate(columns)}
    cells = [(row, position[n]) for row, names in enumerate(rows) for n in names if n in position]
    places = np.array(cells, np.int64).reshape(-1, 2).T
    return csr_array((np.ones(len(cells)), places), (len(rows), len(columns)), np.float32).sign()


def divided(matrix: csr_array, divisors: Vectors) -> csr_array:
    return csr_array(diags_array(1 / np.maximum(divisors, 1e-12), dtype=np.float32) @ matrix)


def averaging(matrix: csr_array) -> csr_array:
    """Rows that sum to one, so that a product with it takes the mean over neighbours."""
    return divided(matrix, matrix.sum(axis=1))


def unit_rows(matrix: csr_array) -> csr_array:
    return divided(matrix, np.sqrt(matrix.multiply(matrix).sum(axis=1)))


def ppmi(counts: csr_array) -> csr_array:
    """Positive pointwise mutual information, with the usual smoothing of rare columns."""
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    pmi = np.log(cells.data * columns.sum() / (rows[cells.row] * columns[cells.col]))
    kept = pmi > 0
    return csr_array((pmi[kept], (cells.row[kept], cells.col[kept])), counts.shape, np.float32)
