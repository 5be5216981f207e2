"""The Wikipedia pages in the graph, and the vote among them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kg.graph.connection import Graph
from kg.stages.discovery.kinds import excluded_kind, is_sense_of
from kg.stages.discovery.neighbours import NEIGHBOURS, Links, nearest_pages
from kg.support.parallel import Cluster, map_shards
from kg.support.progress import track
from kg.support.sparse import count_words
from kg.text.tokens import split_qualifier

MAX_PAGES_FOR_CYPHER = 50_000
SHARD_SIZE = 500


@dataclass(frozen=True)
class Pages:
    """Parallel lists, sorted by title."""

    titles: list[str]
    texts: list[str]
    types: list[list[str]]
    synonyms: list[list[str]]  # redirects
    links: csr_array  # linking pages x linked pages
    choices: Mapping[str, list[str]] = field(default_factory=dict)  # of disambiguation pages

    def __len__(self) -> int:
        return len(self.titles)

    def find(self, title: str) -> int | None:
        """Find the page with this title or redirect, in any letter case if none is exact."""
        return self._places.get(title, self._places.get(title.casefold()))

    @cached_property
    def kinds(self) -> list[str]:
        """Return the kind that rules each page out, or "" if none does."""
        return list(map(excluded_kind, self.titles, self.texts, self.types))

    @cached_property
    def listed_under(self) -> dict[int, list[str]]:
        """Return the ambiguous names that can stand for each page, by a disambiguation page."""
        names = defaultdict(list)
        for title, choices in self.choices.items():
            name = split_qualifier(title)[0]
            for choice in choices:
                if is_sense_of(name, choice) and (page := self.find(choice)) is not None:
                    names[page].append(name)
        return names

    @cached_property
    def links_both_ways(self) -> Links:
        return Links(self.links, self.links.T.tocsr())

    @cached_property
    def _places(self) -> dict[str, int]:
        exact = {name: page for page, names in enumerate(self.synonyms) for name in names}
        titles = {title: page for page, title in enumerate(self.titles)}
        folded = {name.casefold(): page for name, page in (*exact.items(), *titles.items())}
        return folded | exact | titles


class Vote(NamedTuple):
    """How many neighbours a page has, and which of them are accepted."""

    neighbours: int
    voters: list[str]  # nearest first

    def describe(self, voters_are: str) -> str:
        count, names = len(self.voters), ", ".join(self.voters[:3])
        return f"{count} of its {self.neighbours} nearest pages are {voters_are}, such as {names}"


# The votes for some pages, given the accepted ones.
Ballot = Callable[[list[int], set[int]], list[Vote]]


class Grounds(NamedTuple):
    """Why a page is taken for a concept."""

    confidence: float
    evidence: list[str]


def read_pages(graph: Graph) -> Pages:
    read = graph.stream if graph.holds("Page", "WikiTitle") else lambda _: ()
    rows = sorted(read("discovery/pages"), key=itemgetter("title"))
    links = count_words((row["links"] for row in rows), [row["title"] for row in rows]).astype(
        np.int32
    )
    titles, texts, types, synonyms = (
        [row[column] for row in rows] for column in ("title", "text", "types", "synonyms")
    )
    choices = {row["title"]: row["choices"] for row in read("discovery/choices")}
    return Pages(titles, texts, types, synonyms, links, choices)


def choose_ballot(graph: Graph, pages: Pages, cluster: Cluster | None) -> Ballot:
    if cluster or len(pages) > MAX_PAGES_FOR_CYPHER:
        return partial(vote_in_shards, cluster, pages)
    return partial(vote_in_cypher, graph, pages)


def vote_in_cypher(graph: Graph, pages: Pages, asked: list[int], accepted: set[int]) -> list[Vote]:
    voters = [pages.titles[page] for page in sorted(accepted)]
    votes = {}
    for shard in track(_shards(asked), "Voting"):
        titles = [pages.titles[page] for page in shard]
        for row in graph.stream(
            "discovery/vote", titles=titles, accepted=voters, neighbours=NEIGHBOURS
        ):
            votes[row["title"]] = Vote(row["neighbours"], row["voters"])
    return [votes[pages.titles[page]] for page in asked]


def vote_in_shards(
    cluster: Cluster | None, pages: Pages, asked: list[int], accepted: set[int]
) -> list[Vote]:
    """Count the same votes in shards. Workers get the links, and need no way into the database."""
    links, shards = pages.links_both_ways, _shards(asked)
    return [
        Vote(len(nearest), [pages.titles[page] for page in nearest.tolist() if page in accepted])
        for found in track(map_shards(nearest_pages, links, shards, cluster), "Voting", len(shards))
        for nearest in found
    ]


def _shards(pages: list[int]) -> list[list[int]]:
    return [pages[start : start + SHARD_SIZE] for start in range(0, len(pages), SHARD_SIZE)]
