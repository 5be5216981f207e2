"""The fitted models that judge pairs of names."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import exp

import msgspec

Features = Mapping[str, float]


class Weights(msgspec.Struct):
    """A logistic regression on named features. One that it does not know counts for nothing."""

    bias: float
    weights: dict[str, float]

    def chance(self, features: Features) -> float:
        logit = self.bias + sum(self.weights.get(name, 0) * x for name, x in features.items())
        return 1 / (1 + exp(-max(logit, -50)))


@cache
def shipped_weights(name: str) -> Weights:
    saved = files(__package__).joinpath(f"{name}.json").read_bytes()
    return msgspec.json.decode(saved, type=Weights)
