"""The sparse operations that scipy lacks, and a way to run work on every core."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from threadpoolctl import threadpool_limits

from kg.arrays import blocks

Array: TypeAlias = NDArray[Any]
Matrix: TypeAlias = sparse.csr_array
T = TypeVar("T")
R = TypeVar("R")
F = TypeVar("F", bound=Callable[..., Any])
_ROWS_PER_PRODUCT = 256


def compiled(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True, fastmath=True)(function))


def in_parallel(work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """Results in order, from one thread a core, or as many as OMP_NUM_THREADS says."""
    wanted = os.environ.get("OMP_NUM_THREADS", "")
    threads = int(wanted) if wanted.isdigit() else min(8, os.cpu_count() or 1)
    with threadpool_limits(1), ThreadPoolExecutor(max(1, threads)) as pool:
        yield from pool.map(work, items)


def sample(rows: Array, size: int) -> Array:
    """At most `size` of the rows, the same ones every time."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:size])


def matrix(rows: Any, columns: Any, shape: tuple[int, int], values: Any = 1) -> Matrix:
    """Values at the same place add up."""
    rows, columns = np.asarray(rows, np.int32), np.asarray(columns, np.int32)
    values = np.broadcast_to(np.asarray(values, np.float32), rows.shape)
    return sparse.coo_array((values, (rows, columns)), shape).tocsr()


def with_values(pattern: Matrix, values: Any) -> Matrix:
    values = np.array(np.broadcast_to(values, pattern.indices.shape), np.float32)
    return Matrix((values, pattern.indices.copy(), pattern.indptr.copy()), pattern.shape)


def where(source: Matrix, keep: Array) -> Matrix:
    """The entries that a mask over `source.data` keeps."""
    bounds = np.concatenate([[0], np.cumsum(keep)])[source.indptr].astype(source.indptr.dtype)
    return Matrix((source.data[keep], source.indices[keep], bounds), source.shape)


def only_columns(source: Matrix, columns: Array) -> Matrix:
    return where(source, np.isin(source.indices, columns, kind="table"))


def row_of(source: Matrix) -> Array:
    """The row of each entry."""
    return np.repeat(np.arange(source.shape[0], dtype=np.int32), np.diff(source.indptr))


def row_max(pattern: Matrix, values: Array) -> Array:
    """For each entry, the largest value in its row."""
    sizes = np.diff(pattern.indptr)
    return np.repeat(np.maximum.reduceat(values, pattern.indptr[:-1][sizes > 0]), sizes[sizes > 0])


def unit_rows(source: Matrix) -> Matrix:
    rows = row_of(source)
    lengths = np.sqrt(np.bincount(rows, source.data**2)).clip(1e-9)
    return with_values(source, source.data / lengths[rows])


def shares(source: Matrix) -> Matrix:
    """Rows that add up to one."""
    return with_values(source, source.data / source.sum(axis=1).clip(1e-9)[row_of(source)])


def top(source: Matrix, count: int) -> Matrix:
    """The `count` largest entries of each row; of equal ones, the first."""
    places = _largest(source.indptr.astype(np.int64), source.data.astype(np.float32), count)
    bounds = np.concatenate([[0], np.cumsum((places >= 0).sum(axis=1))])
    kept = places[places >= 0]
    best = Matrix((source.data[kept], source.indices[kept], bounds.astype(np.int32)), source.shape)
    best.sort_indices()
    return best


def nearest(queries: Array, targets: Array, count: int) -> Array:
    """For each query, the rows of the targets with the largest dot products."""
    count = min(count, len(targets))
    found = [np.zeros((0, count), np.int64)]
    for rows in blocks(len(queries), _ROWS_PER_PRODUCT):
        bounds = np.arange(len(rows) + 1) * len(targets)
        products = queries[rows] @ targets.T
        found.append(_largest(bounds, products.ravel(), count) - bounds[:-1, None])
    return np.concatenate(found)


def values_at(pairs: Matrix, source: Matrix) -> Array:
    """The entries of `source` at the places of those of `pairs`."""
    if not (pairs.nnz and source.nnz):
        return np.zeros(pairs.nnz, np.float32)
    source.sum_duplicates()
    return source[row_of(pairs), pairs.indices]


def products_at(pairs: Matrix, left: Matrix | Array, right: Matrix | Array) -> Array:
    """The entries of `left @ right.T` at the places of those of `pairs`."""
    if sparse.issparse(left):
        return _sparse_products(*parts(pairs)[:2], *parts(left), *parts(right), left.shape[1])
    left, right = (np.ascontiguousarray(side, np.float32) for side in (left, right))
    return _dense_products(*parts(pairs)[:2], left, right)


def parts(source: Matrix) -> tuple[Array, Array, Array]:
    """Always of the same types, so that each kernel is compiled once."""
    return (
        np.asarray(source.indptr, np.int64),
        np.asarray(source.indices, np.int32),
        np.asarray(source.data, np.float32),
    )


@compiled
def _largest(bounds: Array, values: Array, count: int) -> Array:
    """The places of each row's largest values, largest first, padded with -1."""
    places = np.empty((len(bounds) - 1, count), np.int64)
    for row in range(len(bounds) - 1):
        best, size, lowest = places[row], 0, np.float32(0)
        for place in range(bounds[row], bounds[row + 1]):
            if size < count or values[place] > lowest:
                size = min(size + 1, count)
                slot = size - 1
                while slot > 0 and values[best[slot - 1]] < values[place]:
                    best[slot] = best[slot - 1]
                    slot -= 1
                best[slot] = place
                lowest = values[best[size - 1]]
        for slot in range(size, count):
            best[slot] = -1
    return places


@compiled
def _dense_products(bounds: Array, columns: Array, left: Array, right: Array) -> Array:
    products = np.empty(len(columns), np.float32)
    for row in range(len(bounds) - 1):
        for pair in range(bounds[row], bounds[row + 1]):
            one, other, total = left[row], right[columns[pair]], np.float32(0)
            for axis in range(len(one)):
                total += one[axis] * other[axis]
            products[pair] = total
    return products


@compiled
def _sparse_products(
    bounds: Array,
    columns: Array,
    left_bounds: Array,
    left_terms: Array,
    left_values: Array,
    right_bounds: Array,
    right_terms: Array,
    right_values: Array,
    width: int,
) -> Array:
    products = np.empty(len(columns), np.float32)
    spread = np.zeros(width, np.float32)
    for row in range(len(bounds) - 1):
        if bounds[row] == bounds[row + 1]:
            continue
        for entry in range(left_bounds[row], left_bounds[row + 1]):
            spread[left_terms[entry]] = left_values[entry]
        for pair in range(bounds[row], bounds[row + 1]):
            total = np.float32(0)
            for entry in range(right_bounds[columns[pair]], right_bounds[columns[pair] + 1]):
                total += spread[right_terms[entry]] * right_values[entry]
            products[pair] = total
        for entry in range(left_bounds[row], left_bounds[row + 1]):
            spread[left_terms[entry]] = 0
    return products
