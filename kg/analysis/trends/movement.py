"""How concepts move against each other, from the vectors of their papers in two periods."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.analysis.trends.history import Counts, History, Period
from kg.analysis.trends.shares import FALSE_DISCOVERY_RATE
from kg.support.arrays import Vectors, centre_of, unit
from kg.support.wording import counted

FEWEST_PAPERS = 20
RECENT_YEARS = 3  # a vector needs more papers than a share does
_MOST_CONCEPTS = 2000
# More papers than this do not sharpen a period's vectors enough to pay for resampling them.
_MOST_PAPERS = 100_000
_RESAMPLES = 60
_NEIGHBOURS = 10
_LEAST_CHANGE = 0.05
_PAIRS_PER_CONCEPT = 2


def similarity(concepts: csr_array, papers: Vectors) -> Vectors:
    """Return the cosines between concepts, each the weighted sum of its papers."""
    vectors = unit(concepts.T @ papers)
    return vectors @ vectors.T


def resampled_similarity(
    history: History, papers: Vectors, period: Period, concepts: Counts
) -> tuple[Vectors, Vectors]:
    """Estimate a period's cosines and their variances by the bootstrap.

    Few papers make a noisy vector, and noise lowers every cosine. Uncorrected, a concept that
    merely grows would seem to approach all its neighbours, so the bootstrap's bias is removed.
    """
    rng = np.random.default_rng(0)
    rows = np.sort(rng.permutation(history.within(period))[:_MOST_PAPERS])
    about, vectors = history.concepts[rows][:, concepts], _centred(papers[rows])
    observed = similarity(about, vectors)
    shift, squares = np.zeros_like(observed), np.zeros_like(observed)
    for _ in range(_RESAMPLES):
        weights = rng.exponential(size=(len(rows), 1)).astype(np.float32)
        deviation = similarity(about, vectors * weights) - observed
        shift += deviation / _RESAMPLES
        squares += deviation**2 / _RESAMPLES
    return np.clip(observed - shift, -1, 1), squares


def pairs(history: History, papers: Vectors, baseline: Period, recent: Period) -> pd.DataFrame:
    """List the pairs that are close in either period. `moved` marks those that beat the noise."""
    from scipy import stats

    support = np.minimum(history.count(baseline)[0], history.count(recent)[0])
    concepts = np.sort(np.argsort(-support, kind="stable")[:_MOST_CONCEPTS])
    concepts = concepts[support[concepts] >= FEWEST_PAPERS]
    before, noise_before = resampled_similarity(history, papers, baseline, concepts)
    now, noise_now = resampled_similarity(history, papers, recent, concepts)
    close = _near(before) | _near(now)
    one, other = np.nonzero(np.triu(close | close.T, 1))
    change = (now - before)[one, other].astype(np.float64)
    noise = np.sqrt((noise_before + noise_now)[one, other].astype(np.float64)).clip(1e-6)
    # Student's tails allow for a noise that is itself estimated from few papers.
    freedom = np.minimum(support[concepts[one]], support[concepts[other]]).clip(max=_RESAMPLES) - 1
    chance = 2 * stats.t.sf(np.abs(change) / noise, freedom)
    # Pairs share concepts, so the control is the one that allows for dependent tests.
    surprising = stats.false_discovery_control(chance, method="by") <= FALSE_DISCOVERY_RATE
    return pd.DataFrame(
        {
            "concept": concepts[one],
            "other": concepts[other],
            "trend": np.where(change > 0, "converging", "diverging"),
            "similarity_before": before[one, other].astype(np.float64),
            "similarity": now[one, other].astype(np.float64),
            "change": change,
            "noise": noise,
            "moved": surprising & (np.abs(change) >= _LEAST_CHANGE),
        }
    )


def moving(candidates: pd.DataFrame) -> pd.DataFrame:
    """List the pairs that moved, the converging first, each kind by the change that is certain.

    A concept that moves does so against many others, so its third and later pairs come last.
    """
    moved = candidates[candidates["moved"]].drop(columns="moved")
    moved = moved.iloc[np.argsort(2 * moved["noise"] - moved["change"].abs(), kind="stable")]
    shown: Counter[tuple[str, int]] = Counter()
    repeats = []
    for trend, *concepts in moved[["trend", "concept", "other"]].itertuples(index=False):
        ends = [(trend, concept) for concept in concepts]
        repeats.append(any(shown[end] >= _PAIRS_PER_CONCEPT for end in ends))
        if not repeats[-1]:
            shown.update(ends)
    return moved.iloc[np.lexsort((repeats, moved["trend"] == "diverging"))]


def needs(candidates: pd.DataFrame) -> str:
    """Say how small a change these papers could have shown."""
    rule = f"A pair needs {FEWEST_PAPERS} papers on each of its concepts in both periods"
    if candidates.empty:
        return f"{rule}, and none has them."
    return (
        f"{rule}. Of {counted(len(candidates), 'such pair')}, a typical one would have to move its "
        f"cosine by about {max(_LEAST_CHANGE, 4 * candidates['noise'].median()):.2f} to stand out "
        "from chance. Four times the papers would halve that."
    )


def neighbours(
    history: History,
    papers: Vectors,
    period: Period,
    concept: int,
    limit: int,
    unlisted: Sequence[int] = (),
) -> list[int]:
    """Return the nearest concepts by one period's papers, among those with enough of them."""
    rows = history.within(period)
    about = history.concepts[rows]
    vectors, counts = unit(about.T @ _centred(papers[rows])), about.sum(axis=0)
    if not counts[concept]:
        return []
    others = np.setdiff1d(np.flatnonzero(counts >= min(5, counts[concept])), [concept, *unlisted])
    return others[np.argsort(-vectors[others] @ vectors[concept], kind="stable")[:limit]].tolist()


def spans(history: History, concept: int, most: int = 4) -> list[Period]:
    """Cut a concept's years into periods that hold about as many of its papers each."""
    own = np.sort(history.years[history.concepts[:, [concept]].nonzero()[0]])
    parts = np.array_split(own, np.clip(len(own) // 10, 1, most))
    lasts = sorted({int(part[-1]) for part in parts})
    firsts = [int(own[0]), *(last + 1 for last in lasts[:-1])]
    return list(map(Period, firsts, lasts))


def _centred(papers: Vectors) -> Vectors:
    """Subtract the mean paper: when a whole field shifts, its concepts have not come closer."""
    return papers - centre_of(papers)


def _near(cosines: Vectors) -> NDArray[np.bool_]:
    # A concept is its own nearest, hence one more.
    ranks = np.argsort(np.argsort(-cosines, axis=1, kind="stable"), axis=1)
    return (ranks <= _NEIGHBOURS) & (cosines > 0)
