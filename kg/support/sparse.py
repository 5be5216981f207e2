"""The sparse operations that scipy lacks."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from kg.support.arrays import Array, blocks

Matrix: TypeAlias = sparse.csr_array
_FEWEST_ROWS, _CELLS_PER_PRODUCT = 100, 3_000_000


def matrix(rows: Any, columns: Any, shape: tuple[int, int], values: Any = 1) -> Matrix:
    """Make a matrix from its cells. Values at the same place add up."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    values = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    return sparse.coo_array((values, (rows, columns)), shape).tocsr()


def with_values(pattern: Matrix, values: Any) -> Matrix:
    values = np.array(np.broadcast_to(values, pattern.indices.shape), np.float32)
    return Matrix((values, pattern.indices.copy(), pattern.indptr.copy()), pattern.shape)


def where(source: Matrix, keep: Array) -> Matrix:
    """Return the entries that a mask over `source.data` keeps."""
    bounds = np.concatenate([[0], np.cumsum(keep)])[source.indptr].astype(source.indptr.dtype)
    return Matrix((source.data[keep], source.indices[keep], bounds), source.shape)


def only_columns(source: Matrix, columns: Array) -> Matrix:
    return where(source, np.isin(source.indices, columns, kind="table"))


def row_of(source: Matrix) -> Array:
    """Return the row of each entry."""
    return np.repeat(np.arange(source.shape[0], dtype=np.int32), np.diff(source.indptr))


def row_max(pattern: Matrix, values: Array) -> Array:
    """Return, for each entry, the largest value in its row."""
    sizes = np.diff(pattern.indptr)
    return np.repeat(np.maximum.reduceat(values, pattern.indptr[:-1][sizes > 0]), sizes[sizes > 0])


def divided(source: Matrix, divisors: Array) -> Matrix:
    """Divide each row by its number."""
    source = source.tocsr()
    return with_values(source, source.data / divisors.clip(1e-9)[row_of(source)])


def unit_rows(source: Matrix) -> Matrix:
    return divided(source, np.sqrt(np.bincount(row_of(source), source.data**2)))


def shares(source: Matrix) -> Matrix:
    """Scale rows to add up to one, so that a product with them takes a mean."""
    return divided(source, source.sum(axis=1))


def ppmi(counts: Matrix) -> Matrix:
    """Return positive pointwise mutual information, with the usual smoothing of rare columns."""
    cells = counts.tocoo()
    rows, columns = counts.sum(axis=1), counts.sum(axis=0) ** 0.75
    pmi = np.log(cells.data * columns.sum() / (rows[cells.row] * columns[cells.col]))
    kept = pmi > 0
    return Matrix((pmi[kept], (cells.row[kept], cells.col[kept])), counts.shape, np.float32)


def count_words(documents: Iterable[Iterable[str]], vocabulary: Sequence[str]) -> Matrix:
    """Count the vocabulary's words in each document, and ignore the others."""
    return matrix(*number_words(documents, {word: n for n, word in enumerate(vocabulary)}))


def number_words(
    documents: Iterable[Iterable[str]], columns: Mapping[str, int]
) -> tuple[Array, Array, tuple[int, int]]:
    """Return the document and column of each known word, in the text's order, and the shape."""
    numbers, ends = array("i"), array("q", [0])
    for words in documents:
        numbers.extend(map(columns.get, words, repeat(-1)))
        ends.append(len(numbers))
    found = np.asarray(numbers)
    rows = np.repeat(np.arange(len(ends) - 1, dtype=np.int32), np.diff(ends))
    return rows[found >= 0], found[found >= 0], (len(ends) - 1, len(columns))


def top(source: Matrix, count: int) -> Matrix:
    """Return the `count` largest entries of each row; of equal ones, the first."""
    from kg.support.kernels import largest

    places = largest(source.indptr.astype(np.int64), source.data.astype(np.float32), count)
    bounds = np.concatenate([[0], np.cumsum((places >= 0).sum(axis=1))])
    kept = places[places >= 0]
    best = Matrix((source.data[kept], source.indices[kept], bounds.astype(np.int32)), source.shape)
    best.sort_indices()
    return best


def nearest(queries: Array, targets: Array, count: int) -> Array:
    """Return, for each query, the rows of the targets with the largest dot products."""
    from kg.support.kernels import largest

    count = min(count, len(targets))
    found = [np.zeros((0, count), np.int64)]
    step = max(_FEWEST_ROWS, _CELLS_PER_PRODUCT // max(1, len(targets)))
    space = np.empty((min(len(queries), step), len(targets)), np.float32)
    for rows in blocks(len(queries), step):
        bounds = np.arange(len(rows) + 1) * len(targets)
        products = np.matmul(queries[rows], targets.T, out=space[: len(rows)])
        found.append(largest(bounds, products.ravel(), count) - bounds[:-1, None])
    return np.concatenate(found)


def values_at(pairs: Matrix, source: Matrix) -> Array:
    """Return the entries of `source` at the places of those of `pairs`."""
    from kg.support.kernels import entries

    if not source.nnz:
        return np.zeros(pairs.nnz, np.float32)
    assert pairs.shape[0] == source.shape[0]  # a kernel checks no bounds
    width = max(pairs.shape[1], source.shape[1])
    return entries(*parts(pairs)[:2], *parts(source.tocsr()), width)


def products_at(pairs: Matrix, left: Matrix | Array, right: Matrix | Array) -> Array:
    """Return the entries of `left @ right.T` at the places of those of `pairs`.

    A dense `left` may be a stack of several, and gives a stack of results.
    """
    from kg.support.kernels import dense_products, sparse_products

    if sparse.issparse(left):
        return sparse_products(*parts(pairs)[:2], *parts(left), *parts(right), left.shape[1])
    left, right = (np.ascontiguousarray(side, np.float32) for side in (left, right))
    products = dense_products(*parts(pairs)[:2], left if left.ndim > 2 else left[None], right)
    return products if left.ndim > 2 else products[0]


def parts(source: Matrix) -> tuple[Array, Array, Array]:
    """Return a matrix's arrays, always of the same types, so that each kernel is compiled once."""
    return (
        np.asarray(source.indptr, np.int64),
        np.asarray(source.indices, np.int32),
        np.asarray(source.data, np.float32),
    )
