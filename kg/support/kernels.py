"""The compiled loops behind `sparse`. Importing numba takes a moment, so it waits until needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np

from kg.support.arrays import Array

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    return cast(F, numba.njit(cache=True, nogil=True, fastmath=True)(function))


@compiled
def largest(bounds: Array, values: Array, count: int) -> Array:
    """Return the places of each row's largest values, largest first, padded with -1."""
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
def dense_products(bounds: Array, columns: Array, left: Array, right: Array) -> Array:
    products = np.empty(len(columns), np.float32)
    for row in range(len(bounds) - 1):
        for pair in range(bounds[row], bounds[row + 1]):
            one, other, total = left[row], right[columns[pair]], np.float32(0)
            for axis in range(len(one)):
                total += one[axis] * other[axis]
            products[pair] = total
    return products


@compiled
def sparse_products(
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
