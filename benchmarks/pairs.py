"""What the benchmarks of authors and of institutions share: reading, fitting and scoring."""

from collections.abc import Callable, Mapping, Sequence
from importlib.resources import files
from pathlib import Path

import msgspec
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.feature_extraction import DictVectorizer

from kg.importers.inputs import ReadOptions, find_inputs
from kg.importers.records import Paper
from kg.ingest.entities.weights import Features, Weights

Example = tuple[Features, bool, float]  # a pair's features, whether it is one thing, its weight
Bounds = tuple[float | None, float | None]


def read(folder: Path) -> list[Paper]:
    options = ReadOptions(encoding="cp1252" if "intercropping" in folder.parts else "utf-8")
    items = (item for each in find_inputs([folder], options) for item in each.read())
    return list({p.title: p for p in items if isinstance(p, Paper)}.values())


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


def save(weights: Weights, name: str) -> None:
    saved = msgspec.json.format(msgspec.json.encode(weights))
    Path(str(files("kg.ingest.entities") / f"{name}.json")).write_bytes(saved + b"\n")


def leaders(found: Mapping[object, set], truth: Mapping[str, set]) -> float:
    """Return the mean Jaccard index of each of the 25 largest things with its best entry."""
    listed = set().union(*truth.values())
    entries = [papers & listed for papers in found.values()]
    top = sorted(truth, key=lambda thing: (-len(truth[thing]), thing))[:25]
    best = [max(len(truth[t] & e) / len(truth[t] | e) for e in entries) for t in top]
    return sum(best) / len(best)
