"""The few operations on plain arrays that every stage needs."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Vectors: TypeAlias = NDArray[np.float32]
Rows: TypeAlias = NDArray[np.int64]


def unit(vectors: Vectors, least: float = 1e-12) -> Vectors:
    """Scale rows to length one. A row of zeros stays so, and one below `least` stays short."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), least)


def blocks(count: int, size: int) -> list[Rows]:
    """Return the row numbers below `count`, `size` at a time."""
    return [np.arange(start, min(count, start + size)) for start in range(0, count, size)]


def sample(rows: Array, size: int) -> Array:
    """Draw at most `size` of the rows, the same ones every time."""
    return np.sort(np.random.default_rng(0).permutation(rows)[:size])


def centre_of(vectors: Vectors) -> Vectors:
    """Return the mean row, drawn towards zero: centred exactly, two rows would be opposites."""
    return (vectors.sum(axis=0, dtype=np.float64) / (len(vectors) + 10)).astype(np.float32)


def widened(vectors: Vectors, width: int) -> Vectors:
    """Pad vectors with zeros, for a corpus too small to fill that many dimensions."""
    return np.pad(vectors, ((0, 0), (0, width - vectors.shape[1]))).astype(np.float32)
