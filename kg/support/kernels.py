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
    places, kept = np.full((len(bounds) - 1, count), -1), np.empty(count, values.dtype)
    for row in range(len(bounds) - 1):
        own, best, size, lowest = values[bounds[row] : bounds[row + 1]], places[row], 0, 0.0
        for place in range(len(own)):
            if size < count or own[place] > lowest:
                size = min(size + 1, count)
                slot = size - 1
                while slot > 0 and kept[slot - 1] < own[place]:
                    best[slot], kept[slot] = best[slot - 1], kept[slot - 1]
                    slot -= 1
                best[slot], kept[slot] = bounds[row] + place, own[place]
                lowest = kept[size - 1]
    return places


@compiled
def entries(
    bounds: Array, columns: Array, own_bounds: Array, own_columns: Array, values: Array, width: int
) -> Array:
    found, spread = np.empty(len(columns), np.float32), np.zeros(width, np.float32)
    for row in range(len(bounds) - 1):
        for entry in range(own_bounds[row], own_bounds[row + 1]):
            spread[own_columns[entry]] += values[entry]
        for pair in range(bounds[row], bounds[row + 1]):
            found[pair] = spread[columns[pair]]
        for entry in range(own_bounds[row], own_bounds[row + 1]):
            spread[own_columns[entry]] = 0
    return found


@compiled
def dense_products(bounds: Array, columns: Array, lefts: Array, right: Array) -> Array:
    """Fetching a row of `right` is what costs, so it serves several left sides at once."""
    products = np.empty((len(lefts), len(columns)), np.float32)
    for row in range(len(bounds) - 1):
        for pair in range(bounds[row], bounds[row + 1]):
            for side in range(len(lefts)):
                one, other, total = lefts[side, row], right[columns[pair]], np.float32(0)
                for axis in range(len(one)):
                    total += one[axis] * other[axis]
                products[side, pair] = total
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
