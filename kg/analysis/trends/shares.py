"""Compares shares of papers, and says which concepts and themes rise or fade."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import betaincinv, gammaln, ndtri

from kg.analysis.trends.history import Counts, History, Period
from kg.analysis.trends.periods import end_of

FALSE_DISCOVERY_RATE = 0.05
FEWEST_PAPERS = 5
_FEWEST_AHEAD = 3  # papers on the side that has the larger share
# In a large corpus every change is significant; a smaller one than this is still no trend.
_LEAST_GROWTH = 1.2

Floats = NDArray[np.float64]


def trends(history: History, baseline: Period, recent: Period) -> pd.DataFrame:
    """Return rising and new concepts, strongest first, then fading ones, indexed by concept."""
    periods = baseline, recent, end_of(recent, history.papers_a_year)
    counts, totals = map(np.array, zip(*map(history.count, periods), strict=True))
    tested = np.flatnonzero(counts[0] + counts[1] >= FEWEST_PAPERS)
    (before, now, _), (all_before, all_now, _) = counts[:, tested], totals
    direction = directions(counts[:, tested], totals)
    growth, low, high = ratios(now, all_now, before, all_before)
    share, share_before = now / all_now, before / all_before
    is_new = history.count(Period(history.years.min(), baseline.last))[0][tested] == 0
    frame = pd.DataFrame(
        {
            "trend": np.where(direction > 0, np.where(is_new, "new", "rising"), "fading"),
            "papers": now,
            "share": share,
            "share_before": share_before,
            "growth": growth,
            "growth_low": low,
            "growth_high": high,
            "p_value": p_values(now, all_now, before, all_before),
            "direction": direction,
            # The share that was gained or lost, times the factor that is all but certain.
            "strength": (share - share_before) * np.log(np.where(share > share_before, low, high)),
        },
        index=tested,
    )
    ranked = frame[direction != 0].sort_values(
        ["direction", "strength"], ascending=False, kind="stable"
    )
    return ranked.drop(columns=["direction", "strength"])


def directions(counts: Counts, totals: Counts) -> Counts:
    """Return 1 for each concept or theme that rises, -1 for each that fades, and else 0.

    `counts` has a row each for the baseline, the recent period and that period's end.
    """
    before, now, end = counts / totals[:, None]
    direction = leanings(counts[1], totals[1], counts[0], totals[0])
    is_large = np.maximum(before, now) >= _LEAST_GROWTH * np.minimum(before, now)
    # A spike or a dip that is over is no trend: half of the change must be left at the end.
    has_lasted = direction * (end - (before + now) / 2) >= 0
    return direction * (is_large & has_lasted)


def leanings(one: Counts, all_one: int, other: Counts, all_other: int) -> Counts:
    """Return 1 or -1 where one share is larger or smaller by more than chance, and else 0.

    The test allows for how many shares are compared.
    """
    chance = p_values(one, all_one, other, all_other)
    rising = np.sort(chance)  # for Benjamini and Hochberg's procedure
    passing = rising[rising * len(rising) / np.arange(1, len(rising) + 1) <= FALSE_DISCOVERY_RATE]
    _, low, high = ratios(one, all_one, other, all_other)
    sides = 1 * ((low > 1) & (one >= _FEWEST_AHEAD)) - ((high < 1) & (other >= _FEWEST_AHEAD))
    return sides * (chance <= passing.max(initial=-1))


def p_values(one: Counts, all_one: int, other: Counts, all_other: int) -> Floats:
    """Return Fisher's exact test of equal shares, as twice the smaller tail."""
    # scipy.stats takes a millisecond a test on a large corpus, and half a second to import.
    both, everyone = np.asarray(one + other, np.int64), all_one + all_other
    terms = 30 + (6 * np.sqrt(both)).astype(int)  # twelve standard deviations or more
    test = np.repeat(np.arange(len(both)), terms)
    outwards = np.where(one / max(all_one, 1) > other / max(all_other, 1), 1, -1)
    ours = one[test] + outwards[test] * (np.arange(len(test)) - (terms.cumsum() - terms)[test])
    ways = _log_choices(all_one, ours) + _log_choices(all_other, both[test] - ours)
    tails = np.bincount(test, np.exp(ways - _log_choices(everyone, both)[test]), len(both))
    return np.minimum(1.0, 2 * tails)


def _log_choices(among: int, chosen: Counts) -> Floats:
    return gammaln(among + 1) - gammaln(chosen + 1) - gammaln(among - chosen + 1)


def ratios(one: Counts, all_one: int, other: Counts, all_other: int) -> Floats:
    """Return rows of one share over the other, and of the ends of its 95% interval.

    A ratio to nothing has neither a value nor an upper end: both are NaN.
    """
    with np.errstate(divide="ignore", invalid="ignore"):
        ours, theirs = np.float64(all_one), np.float64(all_other)
        ratio = (one / ours) / (other / theirs)
        spread = ndtri(0.975) * np.sqrt(1 / one - 1 / ours + 1 / other - 1 / theirs)
        found = ratio * np.exp([np.zeros(len(one)), -spread, spread])
        # Katz's interval needs papers on both sides. This end is Clopper and Pearson's exact one.
        odds, sizes = 1 / (0.025 ** (-1 / (one + other)) - 1), theirs / ours
        found[:, (one == 0) | (other == 0)] = np.nan
        only_one, only_other = (one > 0) & (other == 0), (one == 0) & (other > 0)
        found[1, only_one] = (odds * sizes)[only_one]
        found[:2, only_other], found[2, only_other] = 0, (sizes / odds)[only_other]
    return found


def curve(history: History, concept: int) -> pd.DataFrame:
    """Return a concept's share of each year's papers, with its 95% interval."""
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
    """Return Jeffreys' 95% interval for a proportion, which holds for small counts too."""
    low, high = (betaincinv(hits + 0.5, trials - hits + 0.5, end) for end in (0.025, 0.975))
    return low, high
