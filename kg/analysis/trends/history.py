"""Dated papers with their concepts, and the periods that are worth comparing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kg.errors import NothingToDoError

Counts = NDArray[np.int64]
Source = Literal["subjects", "tags"]

# A period with this many papers needs no second year.
_ENOUGH_PAPERS = 1000
_BASELINE_YEARS = 3
_INDEXED_SHARE = 0.8


class Period(NamedTuple):
    """A span of years, both ends included."""

    first: int
    last: int

    def __str__(self) -> str:
        return f"{self.first}" if self.first == self.last else f"{self.first}-{self.last}"


@dataclass(frozen=True)
class History:
    """Only papers that have a concept belong here: a year not yet indexed is no decline."""

    years: Counts  # of each paper
    concepts: csr_array  # papers x concepts, ones

    @cached_property
    def papers_a_year(self) -> dict[int, int]:
        years, counts = np.unique(self.years, return_counts=True)
        return dict(zip(years.tolist(), counts.tolist(), strict=True))

    def within(self, period: Period) -> Counts:
        return np.flatnonzero((period.first <= self.years) & (self.years <= period.last))

    def count(self, period: Period) -> tuple[Counts, int]:
        """The papers on each concept, and all papers."""
        papers = self.within(period)
        return self.concepts[papers].sum(axis=0).astype(np.int64), len(papers)

    def until(self, year: int) -> "History":
        papers = np.flatnonzero(self.years <= year)
        return History(self.years[papers], self.concepts[papers])

    def periods(self, recent_years: int = 1) -> tuple[Period, Period]:
        """The baseline and the recent period that follows it.

        The recent one reaches back until it holds enough papers, and at least half as many as
        the year before it. So a thin or unfinished last year never stands alone.
        """
        years, papers = list(self.papers_a_year), self.papers_a_year
        if len(years) < 2:
            raise NothingToDoError(
                "Trends need papers with subjects or tags from two years or more."
            )
        enough = min(_ENOUGH_PAPERS, len(self.years) / 4)
        recent = [years.pop()]
        while len(years) > 1 and (
            sum(map(papers.__getitem__, recent)) < max(enough, papers[years[-1]] / 2)
            or len(recent) < min(recent_years, len(years) - 1)
        ):
            recent.append(years.pop())
        baseline = [years.pop()]
        while years and (
            len(baseline) < _BASELINE_YEARS or sum(map(papers.__getitem__, baseline)) < 2 * enough
        ):
            baseline.append(years.pop())
        return Period(baseline[-1], baseline[0]), Period(recent[-1], recent[0])


def choose_source(subjects: History, tags: History) -> Source:
    """People's subjects, unless they miss many papers, overall or lately, that the tags cover."""
    if len(tags.papers_a_year) < 2:
        return "subjects"
    spans = [Period(min(tags.papers_a_year), max(tags.papers_a_year)), *tags.periods()]
    indexed = (len(subjects.within(s)) >= _INDEXED_SHARE * len(tags.within(s)) for s in spans)
    return "subjects" if all(indexed) else "tags"
