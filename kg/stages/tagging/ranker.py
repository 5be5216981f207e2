"""A small neural network that turns the signals for a paper and a concept into log odds."""

from functools import cached_property
from typing import Literal, Self

import msgspec
import numpy as np

from kg.stages.tagging.signals import Signals
from kg.support.arrays import Array
from kg.support.shipped import shipped

_PAIRS_PER_STEP = 512
_PAIRS_IN_CACHE = 2048
_ROUNDS = 20
_PENALTY = 5000


class Ranker(msgspec.Struct, dict=True):
    """A multilayer perceptron over named signals."""

    signals: list[str]
    layers: list[list[list[float]]]  # the last row of each is its bias

    @classmethod
    def fit(cls, signals: Signals, is_right: Array, hidden: tuple[int, ...]) -> Self:
        from sklearn.neural_network import MLPClassifier

        table = _table(signals, list(signals))
        mean, spread = table.mean(axis=0), table.std(axis=0) + 0.02
        table = np.ascontiguousarray((table - mean) / spread)
        network = MLPClassifier(
            hidden,
            alpha=_PENALTY / len(table),
            batch_size=_PAIRS_PER_STEP,
            learning_rate_init=0.003,
            random_state=0,
        )
        random, later = np.random.default_rng(0), []
        pairs_per_round = np.clip(len(table), 8 * _PAIRS_PER_STEP, 200 * _PAIRS_PER_STEP)
        for round in range(_ROUNDS):
            rows = random.integers(len(table), size=pairs_per_round)
            network.partial_fit(table[rows], is_right[rows], classes=[False, True])
            if round >= _ROUNDS / 2:
                layers = zip(network.coefs_, network.intercepts_, strict=True)
                later.append([np.vstack(layer) for layer in layers])
        # The mean of the later rounds is steadier, and better calibrated, than the last.
        first, *rest = (np.mean(layer, axis=0, dtype=float) for layer in zip(*later, strict=True))
        # A signal that never varied still has its random first weights.
        first[:-1] *= ((np.ptp(table, axis=0) > 0) / spread)[:, None]
        first[-1] -= mean @ first[:-1]
        return cls(list(signals), [layer.round(4).tolist() for layer in (first, *rest)])

    @cached_property
    def _matrices(self) -> list[Array]:
        return [np.array(layer, np.float32) for layer in self.layers]

    def log_odds(self, signals: Signals) -> Array:
        table = _table(signals, self.signals)
        *hidden, last = self._matrices
        found = np.empty(len(table), np.float32)
        for start in range(0, len(table), _PAIRS_IN_CACHE):
            values = table[rows := slice(start, start + _PAIRS_IN_CACHE)]
            for layer in hidden:
                values = values @ layer[:-1]
                np.maximum(np.add(values, layer[-1], out=values), 0, out=values)
            found[rows] = values @ last[:-1, 0] + last[-1, 0]
        return found


def shipped_ranker(name: Literal["prior", "terms"]) -> Ranker:
    """Return a ranker for schemes with no labels: imported ones, or mined terms.

    `benchmarks/tagging.py prior` fits the first, and `benchmarks/topical.py --refit` the second.
    """
    return shipped(__package__, f"{name}.json", Ranker)


def joined(parts: list[Signals]) -> Signals:
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


def _table(signals: Signals, names: list[str]) -> Array:
    return np.array([signals[name] for name in names], np.float32).T
