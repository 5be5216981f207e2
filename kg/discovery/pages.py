"""The Wikipedia pages in the graph, and the vote among them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

from scipy.sparse import csr_array

from kg.discovery.kinds import excluded_kind
from kg.discovery.phrases import sparse_counts
from kg.graph.connection import Graph
from kg.progress import track

NEIGHBOURS = 100
_PAGES_PER_QUERY = 1000


@dataclass(frozen=True)
class Pages:
    """Parallel lists, sorted by title."""

    titles: list[str]
    texts: list[str]
    types: list[list[str]]
    synonyms: list[list[str]]  # redirects
    links: csr_array  # linking pages x linked pages

    def __len__(self) -> int:
        return len(self.titles)

    def find(self, title: str) -> int | None:
        """The page with this title or redirect, in any letter case if no spelling is exact."""
        return self._places.get(title, self._places.get(title.casefold()))

    @cached_property
    def kinds(self) -> list[str]:
        """What rules each page out, or nothing."""
        return list(map(excluded_kind, self.titles, self.texts, self.types))

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {name: page for page, names in enumerate(self.synonyms) for name in names}
        titles = {title: page for page, title in enumerate(self.titles)}
        folded = {name.casefold(): page for name, page in (*exact.items(), *titles.items())}
        return folded | exact | titles


class Vote(NamedTuple):
    neighbours: int
    voters: list[str]  # nearest first

    def describe(self, voters_are: str) -> str:
        count, names = len(self.voters), ", ".join(self.voters[:3])
        return f"{count} of its {self.neighbours} nearest pages are {voters_are}, such as {names}"


class Verdict(NamedTuple):
    confidence: float
    evidence: list[str]


def read_pages(graph: Graph) -> Pages:
    rows = sorted(graph.stream("discovery/pages"), key=itemgetter("title"))
    place = {row["title"]: page for page, row in enumerate(rows)}
    links = sparse_counts([[place[title] for title in row["links"]] for row in rows], len(rows))
    titles, texts, types, synonyms = (
        [row[column] for row in rows] for column in ("title", "text", "types", "synonyms")
    )
    return Pages(titles, texts, types, synonyms, links)


def vote(graph: Graph, titles: Sequence[str], accepted: Collection[str]) -> list[Vote]:
    """Each title's vote, in the order given. Any part of the titles can be asked on its own."""
    votes = {}
    for start in track(range(0, len(titles), _PAGES_PER_QUERY), "Voting"):
        for row in graph.stream(
            "discovery/vote",
            titles=titles[start : start + _PAGES_PER_QUERY],
            accepted=sorted(accepted),
            neighbours=NEIGHBOURS,
        ):
            votes[row["title"]] = Vote(row["neighbours"], row["voters"])
    return [votes[title] for title in titles]
