"""Back-tests the calls of `kg trends` against what came next."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from kg.analysis.trends import movement, shares
from kg.analysis.trends.history import Counts, History, Period
from kg.errors import InputError, NothingToDoError
from kg.stages.embedding.corpus import Corpus
from kg.support.progress import track

HORIZON = 3
_DEFAULT_YEARS = 5

Tally = tuple[str, str, int, int, int]


def back_test(
    rolled_up: History, history: History, corpus: Corpus | None, years: Sequence[int], limit: int
) -> pd.DataFrame:
    """Return a row for each kind of call and each way to make it, summed over the years.

    A call `held` if three years on the concept or pair still lay on the called side of its
    baseline, and `continued` if it had gone further. Pairs are tested when there is a corpus.
    """
    dated = list(history.papers_a_year)
    possible = [year for year in dated[1:] if year + HORIZON in dated]
    if not possible:
        raise NothingToDoError("A back-test needs papers from at least five years.")
    if wrong := set(years) - set(possible):
        raise InputError(
            f"There are no papers both before {min(wrong)} and three years after it. "
            f"Choose from {possible[0]} to {possible[-1]}."
        )
    years = sorted(set(years)) or possible[-_DEFAULT_YEARS:]
    tallies: list[Tally] = []
    for year in track(years, "Back-testing"):
        tallies.extend(_share_calls(rolled_up, year, limit))
        if corpus is not None:
            tallies.extend(_pair_calls(history, corpus, year, limit))
    frame = pd.DataFrame(tallies, columns=["trend", "method", "calls", "held", "continued"])
    frame = frame.groupby(["trend", "method"], sort=False, as_index=False).sum()
    for outcome in ("held", "continued"):
        frame[f"{outcome}_rate"] = frame[outcome] / frame["calls"].replace(0, np.nan)
    frame.attrs = {"as_of": years}
    return frame


def _share_calls(history: History, year: int, limit: int) -> Iterator[Tally]:
    known = history.until(year)
    baseline, recent = known.periods()
    counted = [history.count(period) for period in (baseline, recent, _later(recent, year))]
    values = np.stack([papers / total for papers, total in counted])
    (before, _), (now, _), _ = counted
    eligible = np.flatnonzero(before + now >= shares.FEWEST_PAPERS)
    by_growth = eligible[np.argsort(((now + 1) / (before + 1))[eligible], kind="stable")]
    found = shares.trends(known, baseline, recent)
    fading = (found["trend"] == "fading").to_numpy()
    calls = found.index.to_numpy()
    yield from _tally("rising", values, calls[~fading][:limit], by_growth[::-1])
    yield from _tally("fading", -values, calls[fading][:limit], by_growth)


def _pair_calls(history: History, corpus: Corpus, year: int, limit: int) -> Iterator[Tally]:
    from kg.stages.embedding.training import train_gcn

    known, past = history.until(year), corpus.only(np.flatnonzero(history.years <= year))
    encoder = train_gcn(past, seed=0)
    baseline, recent = known.periods(movement.RECENT_YEARS)
    pairs = movement.pairs(known, encoder.encode(past), baseline, recent)
    later = _later(recent, year)
    future = corpus.only(np.flatnonzero(history.years <= later.last))
    concepts, ends = np.unique(pairs[["concept", "other"]].to_numpy(), return_inverse=True)
    cosines, _ = movement.resampled_similarity(
        history.until(later.last), encoder.encode(future), later, concepts
    )
    outcome = cosines[tuple(ends.reshape(-1, 2).T)]
    values = np.stack([pairs["similarity_before"], pairs["similarity"], outcome])
    by_change = np.argsort(pairs["change"].to_numpy(), kind="stable")
    found = movement.moving(pairs)
    together, calls = (found["trend"] == "converging").to_numpy(), found.index.to_numpy()
    yield from _tally("converging", values, calls[together][:limit], by_change[::-1])
    yield from _tally("diverging", -values, calls[~together][:limit], by_change)


def _later(recent: Period, year: int) -> Period:
    """Move the recent period on by the horizon, without any year that the call had seen."""
    return Period(max(recent.first + HORIZON, year + 1), year + HORIZON)


def _tally(trend: str, values: shares.Floats, calls: Counts, naive: Counts) -> Iterator[Tally]:
    """Count the calls that held. `values` has rows for the baseline, recent and later period."""
    for method, called in (("kg", calls), ("naive", naive[: len(calls)]), ("any", naive)):
        before, now, later = values[:, called]
        yield trend, method, len(called), int((later > before).sum()), int((later > now).sum())
