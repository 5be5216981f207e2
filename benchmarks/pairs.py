"""What the benchmarks of duplicates, authors and institutions share: reading and fitting."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Paper
from kg.ingest.entities.weights import Features, Weights

Example = tuple[Features, bool, float]  # a pair's features, whether it is one thing, its weight
Bounds = tuple[float | None, float | None]


def read(path: Path) -> list[Paper]:
    options = ReadOptions(encoding="cp1252" if "intercropping" in path.parts else "utf-8")
    items = (item for each in find_inputs([path], options) for item in each.read())
    return [item for item in items if isinstance(item, Paper)]


def read_distinct(path: Path) -> list[Paper]:
    return list({paper.title: paper for paper in read(path)}.values())


def fit(
    examples: Sequence[Example], bounds: Callable[[str], Bounds] = lambda _: (None, None)
) -> Weights:
    rows, same, weights = zip(*examples, strict=True)
    columns = DictVectorizer()
    features, same, weights = columns.fit_transform(rows), np.array(same), np.array(weights)

    def loss(x: np.ndarray) -> tuple[float, np.ndarray]:
        logits = features @ x[1:] + x[0]
        errors = weights * (expit(logits) - same)
        value = weights @ (np.logaddexp(0, logits) - same * logits) + x[1:] @ x[1:] / 2
        return value, np.r_[errors.sum(), features.T @ errors + x[1:]]

    limits = [(None, None), *map(bounds, columns.feature_names_)]
    best = minimize(loss, np.zeros(len(limits)), jac=True, bounds=limits)
    bias, *fitted = best.x.round(2).tolist()
    return Weights(bias, dict(zip(columns.feature_names_, fitted, strict=True)))
