"""Cuts a corpus's years into periods that each have enough papers to give a share."""

from collections.abc import Mapping

from kg.analysis.trends.history import Period

THIN_YEAR = 8  # a year with fewer than the fullest one's papers over this is left off a curve
_FEWEST_PAPERS, _ENOUGH_PAPERS = 15, 100


def even_periods(papers: Mapping[int, int], most: int) -> list[Period]:
    """Return single years where they are full. A thin year joins its neighbour."""
    total = sum(papers.values())
    least = max(min(_FEWEST_PAPERS, total / 3), min(_ENOUGH_PAPERS, total / (1.5 * most)))
    while len(found := _filled(papers, least)) > most:
        least *= 1.2
    return found


def end_of(period: Period, papers: Mapping[int, int]) -> Period:
    """Return the period's last years, as few as hold a quarter of its papers."""
    ends = (Period(first, period.last) for first in range(period.last, period.first - 1, -1))
    return next(end for end in ends if 4 * papers_in(end, papers) >= papers_in(period, papers))


def papers_in(period: Period, papers: Mapping[int, int]) -> int:
    return sum(count for year, count in papers.items() if period.first <= year <= period.last)


def _filled(papers: Mapping[int, int], least: float) -> list[Period]:
    periods: list[Period] = []
    held = least
    for year in sorted(papers, reverse=True):
        if held >= least:
            periods.insert(0, Period(year, year))
            held = 0
        periods[0] = Period(year, periods[0].last)
        held += papers[year]
    if held < least / 2 and len(periods) > 1:
        periods[:2] = [Period(periods[0].first, periods[1].last)]
    return periods
