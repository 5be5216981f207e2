"""Gradient-boosted trees as plain numbers, so that a fitted model ships as JSON."""

from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from kg.support.arrays import Array

# A leaf's value, or a feature's number, a threshold, and the trees for at most and for more.
Tree = float | tuple[int, float, Any, Any]


class BoostedTrees(msgspec.Struct):
    """A regression on named features. It predicts on the scale of its loss's link."""

    features: list[str]
    baseline: float
    trees: list[Tree]

    def predict(self, features: Mapping[str, Array]) -> Array:
        columns = [features[name] for name in self.features]
        total = np.full(len(columns[0]), self.baseline)
        every_row = np.arange(len(total))
        pending = [(tree, every_row) for tree in self.trees]
        while pending:
            tree, rows = pending.pop()
            if isinstance(tree, float):
                total[rows] += tree
            elif len(rows):
                is_low = columns[tree[0]][rows] <= tree[1]
                pending += [(tree[2], rows[is_low]), (tree[3], rows[~is_low])]
        return total
