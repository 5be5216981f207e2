"""The fitted models that judge pairs of names."""

from collections.abc import Mapping
from math import exp

import msgspec

from kg.support.shipped import shipped

Features = Mapping[str, float]


class Weights(msgspec.Struct):
    """A logistic regression on named features. One that it does not know counts for nothing."""

    bias: float
    weights: dict[str, float]

    def chance(self, features: Features) -> float:
        logit = self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())
        return 1 / (1 + exp(-max(logit, -50)))


def shipped_weights(name: str) -> Weights:
    return shipped(__package__, f"{name}.json", Weights)
