"""The few operations on plain arrays that every stage needs."""

import numpy as np
from numpy.typing import NDArray


def unit(vectors: NDArray[np.float32], least: float = 1e-12) -> NDArray[np.float32]:
    """Rows of length one. A row of zeros stays so, and one shorter than `least` stays short."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), least)


def blocks(count: int, size: int) -> list[NDArray[np.int64]]:
    """The row numbers below `count`, `size` at a time."""
    return [np.arange(start, min(count, start + size)) for start in range(0, count, size)]
