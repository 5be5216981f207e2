"""Measures tags against subjects that the tagger was not shown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kg.graph.connection import Row
from kg.support.arrays import Array
from kg.support.sparse import Matrix, row_of, top, values_at, where

NEAR_MISS_CREDIT = 0.5
_NDCG_DEPTH = 10
_SURE = 1.645  # standard deviations, for a bound that holds 95 times in 100


@dataclass(frozen=True)
class Trial:
    """One scheme's tags for some papers, beside their subjects. Matrices are papers by concepts."""

    scheme: str
    ranked: Matrix  # each paper's best concepts, however weak
    default: Matrix
    truth: Matrix
    broader: Matrix
    languages: Array
    concepts: list[tuple[str, str]]  # ids and names


def overall(trial: Trial, k: int, precision: float) -> Iterator[Row]:
    found = measures(trial.ranked, trial.default, trial.truth, trial.broader, k)
    found |= unseen(trial.ranked, trial.truth, precision)
    return ({"scheme": trial.scheme, "measure": m, "value": value} for m, value in found.items())


def by_language(trial: Trial, k: int, precision: float) -> Iterator[Row]:
    for language in np.unique(trial.languages):
        rows = np.flatnonzero(trial.languages == language)
        ranked, default, truth = trial.ranked[rows], trial.default[rows], trial.truth[rows]
        own = replace(trial, ranked=ranked, default=default, truth=truth)
        about = {"scheme": trial.scheme, "language": language or "unknown"}
        yield from (about | row for row in overall(own, k, precision))


def by_heading(trial: Trial, k: int, precision: float) -> Iterator[Row]:
    """Measure each heading at the default threshold. Those with most errors come first."""
    tags = trial.default.sign()
    given, wanted, right = (
        m.sum(axis=0).astype(int) for m in (tags, trial.truth, tags * trial.truth)
    )
    errors, used = given + wanted - 2 * right, np.flatnonzero(given + wanted)
    for c in used[np.argsort(-errors[used], kind="stable")]:
        yield {
            "scheme": trial.scheme,
            **dict(zip(("concept", "name"), trial.concepts[c], strict=True)),
            "subjects": wanted[c],
            "tags": given[c],
            "right": right[c],
            "precision": right[c] / given[c] if given[c] else np.nan,
            "recall": right[c] / wanted[c] if wanted[c] else np.nan,
        }


def unseen(ranked: Matrix, truth: Matrix, precision: float) -> dict[str, float]:
    """Measure what can be accepted without looking: the tags down to the lowest safe threshold.

    It is safe if Wilson's lower bound of their precision reaches the one that is wanted.
    """
    order, is_right = np.argsort(-ranked.data, kind="stable"), values_at(ranked, truth) > 0
    scores, hits = ranked.data[order], np.cumsum(is_right[order])
    count = np.arange(1, len(order) + 1)
    margin = _SURE * np.sqrt(hits * (count - hits) / count + _SURE**2 / 4)
    bounds = (hits + _SURE**2 / 2 - margin) / (count + _SURE**2)
    safe = np.flatnonzero((bounds >= precision) & (np.diff(scores, append=-1) < 0))
    taken = order[: safe[-1] + 1] if len(safe) else order[:0]
    threshold = scores[safe[-1]] if len(safe) else np.nan
    return {
        f"threshold for a precision of {precision:g}": float(threshold),
        "records with a tag at that threshold": len({*row_of(ranked)[taken]}) / truth.shape[0],
        "subjects found at that threshold": float(is_right[taken].sum() / truth.nnz),
    }


def measures(
    ranked: Matrix, default: Matrix, truth: Matrix, broader: Matrix, k: int
) -> dict[str, float]:
    """Average over the papers. `ranked` holds their best concepts, and `default` their tags."""
    best = top(ranked, k)
    precision, recall, f1 = overlap(best, truth)
    near_eighty = where(ranked, abs(ranked.data - 0.8) <= 0.05)
    found = {
        "held-out papers": truth.shape[0],
        f"precision@{k}": precision,
        f"recall@{k}": recall,
        f"F1@{k}": f1,
        f"nDCG@{_NDCG_DEPTH}": ndcg(ranked, truth),
    }
    if broader.nnz:
        found[f"F1@{k} with near misses"] = overlap(best, truth, broader + broader.T)[2]
    for name, value in zip(("precision", "recall", "F1"), overlap(default, truth), strict=True):
        found[f"{name} at the default threshold"] = value
    if near_eighty.nnz:
        found["right among scores of 0.75 to 0.85"] = values_at(near_eighty, truth).mean()
    return {name: float(value) for name, value in found.items()}


def overlap(
    tags: Matrix, truth: Matrix, relatives: Matrix | None = None
) -> tuple[float, float, float]:
    """Return precision, recall and F1.

    With `relatives`, a parent or child of a missed subject earns part of a hit, once a subject.
    """
    tags = tags.astype(bool).astype(np.float32)
    hits = tags * truth
    credit = hits.sum(axis=1)
    if relatives is not None:
        wrong, missed = tags - hits, truth - hits
        sides = [(wrong, missed), (missed, wrong)]
        near = [((one @ relatives) * other > 0).sum(axis=1) for one, other in sides]
        credit = credit + NEAR_MISS_CREDIT * np.minimum(*near)
    given, wanted = tags.sum(axis=1), truth.sum(axis=1)
    precision = credit[given > 0] / given[given > 0]
    return (
        precision.mean() if precision.size else 0.0,
        (credit / wanted).mean(),
        (2 * credit / (given + wanted)).mean(),
    )


def ndcg(tags: Matrix, truth: Matrix) -> float:
    best = top(tags, _NDCG_DEPTH)
    rows = row_of(best)
    is_right = values_at(best, truth)[np.lexsort((-best.data, rows))]
    discounts = 1 / np.log2(np.arange(_NDCG_DEPTH) + 2)
    gains = is_right * discounts[np.arange(best.nnz) - best.indptr[rows]]
    ideal = np.cumsum(discounts)[np.diff(truth.indptr).clip(max=_NDCG_DEPTH) - 1]
    return float((np.bincount(rows, gains, truth.shape[0]) / ideal).mean())
