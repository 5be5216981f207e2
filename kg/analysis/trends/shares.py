"""Concepts whose share of the papers has changed by more than chance."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import stats

from kg.analysis.trends.history import Counts, History, Period

FALSE_DISCOVERY_RATE = 0.05
FEWEST_PAPERS = 5
# In a large corpus every change is significant; a smaller one than this is still no trend.
_LEAST_GROWTH = 1.2

Floats = NDArray[np.float64]


def trends(history: History, baseline: Period, recent: Period) -> pd.DataFrame:
    """Rising and new concepts, strongest first, then fading ones. The index is the concept's."""
    (before, all_before), (now, all_now) = history.count(baseline), history.count(recent)
    tested = np.flatnonzero(before + now >= FEWEST_PAPERS)
    before, now = before[tested], now[tested]
    surprising = are_surprising(now, all_now, before, all_before)
    growth, low, high = ratios(now, all_now, before, all_before)
    share, share_before = now / all_now, before / all_before
    ever_before, _ = history.count(Period(history.years.min(), baseline.last))
    rising = growth > 1
    frame = pd.DataFrame(
        {
            "trend": np.where(
                rising, np.where(ever_before[tested] == 0, "new", "rising"), "fading"
            ),
            "papers": now,
            "share": share,
            "share_before": share_before,
            "growth": growth,
            "growth_low": low,
            "growth_high": high,
            "rising": rising,
            # The share that was gained or lost, times the factor that is all but certain.
            "strength": np.abs((share - share_before) * np.log(np.where(rising, low, high))),
        },
        index=tested,
    )
    called = surprising & (np.maximum(growth, 1 / growth) >= _LEAST_GROWTH)
    ranked = frame[called].sort_values(["rising", "strength"], ascending=False, kind="stable")
    return ranked.drop(columns=["rising", "strength"])


def ratios(one: Counts, all_one: int, other: Counts, all_other: int) -> tuple[Floats, ...]:
    """The share of one set of papers over that of another, and the ends of its 95% interval."""
    low, high = (b / (1 - b) * all_other / all_one for b in interval(one, one + other))
    # Half a paper each way keeps it finite where one set has none.
    return (one + 0.5) / (other + 0.5) * all_other / all_one, low, high


def are_surprising(one: Counts, all_one: int, other: Counts, all_other: int) -> NDArray[np.bool_]:
    """Which of many such differences are more than chance."""
    # Given its papers in both sets, how many would be in the first if it favoured neither?
    even = stats.binom(one + other, all_one / (all_one + all_other))
    chance = np.minimum(1, 2 * np.minimum(even.sf(one - 1), even.cdf(one)))
    return stats.false_discovery_control(chance) <= FALSE_DISCOVERY_RATE


def curve(history: History, concept: int) -> pd.DataFrame:
    """A concept's share of each year's papers, with its 95% interval."""
    years, totals = np.unique(history.years, return_counts=True)
    own = history.years[history.concepts[:, [concept]].nonzero()[0]]
    papers = np.bincount(np.searchsorted(years, own), minlength=len(years))
    # A corpus often opens with decades of stray papers, which say nothing about the concept.
    first = np.argmax((papers > 0) | (totals >= totals.max() / 20))
    years, papers, totals = years[first:], papers[first:], totals[first:]
    low, high = interval(papers, totals)
    return pd.DataFrame(
        {
            "year": years,
            "papers": papers,
            "all_papers": totals,
            "share": papers / totals,
            "share_low": np.where(papers == 0, 0, low),
            "share_high": np.where(papers == totals, 1, high),
        }
    )


def interval(hits: Counts, trials: Counts) -> tuple[Floats, Floats]:
    """Jeffreys' 95% interval for a proportion; it holds for small counts too."""
    low, high = stats.beta.interval(0.95, hits + 0.5, trials - hits + 0.5)
    return low, high
