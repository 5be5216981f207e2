"""Reads the papers a part at a time, or a sample of them, so that memory need not hold them all."""

import zlib
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Literal, get_args

import numpy as np

from kg.graph.connection import Graph, Row
from kg.graph.subgraph import Concepts, Papers, as_papers
from kg.support.sparse import Matrix
from kg.support.spilling import Spill

MOST_IN_MEMORY = 200_000  # papers
PAPERS_PER_SHARD = 50_000
_PAPERS_A_QUERY = 2_000  # which come as one row, and so lie in the server's heap together
_LABELS_AT_ONCE = 500_000

Lists = Literal["authors", "subjects", "tags", "linked"]


@dataclass(frozen=True)
class PaperShard:
    """Some papers, and for each the ids in the lists that were asked for."""

    papers: Papers
    authors: list[list[str]]
    subjects: list[list[str]]
    tags: list[list[str]]
    linked: list[list[str]]  # the papers that it cites or is cited by


def count_papers(graph: Graph) -> int:
    return graph.count("Paper")


def is_large(graph: Graph) -> bool:
    return count_papers(graph) > MOST_IN_MEMORY


def read_shard(graph: Graph, ids: Sequence[str], *wanted: Lists) -> PaperShard:
    """Read some papers, in the order of `ids`."""
    flags = {name: name in wanted for name in get_args(Lists)}
    rows = []
    for start in range(0, len(ids), _PAPERS_A_QUERY):
        part = ids[start : start + _PAPERS_A_QUERY]
        rows += graph.read("subgraph/shard", ids=part, abstracts=True, **flags)[0]["papers"]
    lists: list[Any] = [[row[place] or () for row in rows] for place in range(-len(flags), 0)]
    return PaperShard(as_papers(rows), *lists)


def id_shards(graph: Graph, since: int | None = None) -> Iterator[list[str]]:
    """Yield the papers' ids in order. With `since`, yield those written after that revision."""
    return (row["ids"] for row in _pages(graph, since, indexed=False))


def draw_ids(graph: Graph, size: int, first: Collection[str] | None = None) -> list[str]:
    """Draw papers by id, so that new ones change little. Any `first` and the indexed lead."""
    ranks, ids = np.zeros(0, np.int64), np.zeros(0, object)
    for row in _pages(graph, None, indexed=first is not None):
        leads = np.array(row["indexed"], bool) | [id in (first or ()) for id in row["ids"]]
        chances = np.fromiter(map(zlib.crc32, map(str.encode, row["ids"])), np.int64)
        ranks = np.append(ranks, np.where(leads, chances, chances + 2**32))
        kept = np.argsort(ranks, kind="stable")[:size]
        ranks, ids = ranks[kept], np.append(ids, np.array(row["ids"], object))[kept]
    return list(ids)


def label_shards(graph: Graph, concepts: Concepts) -> Spill[Matrix]:
    """Read papers by concepts, in no set order: 1 for a subject, and else the score of a tag."""
    size = count_papers(graph)
    buckets = [Spill[Any]() for _ in range(1 + size // MOST_IN_MEMORY)]
    waiting: list[Any] = []

    def deal() -> None:
        cells = np.hstack([np.zeros((3, 0)), *waiting])
        numbers = cells[0].astype(np.int64) % len(buckets)
        for number, bucket in enumerate(buckets):
            bucket.append(cells[:, numbers == number])
        waiting.clear()

    held = 0
    for row in chain(graph.stream("subgraph/subjects"), graph.stream("subgraph/tags")):
        if (concept := concepts.position.get(row["target"])) is not None:
            cells = np.broadcast_arrays(row["papers"], concept, row.get("weights", 1.0))
            waiting.append(np.array(cells, float))
            if (held := held + len(row["papers"])) > _LABELS_AT_ONCE:
                deal()
                held = 0
    deal()

    def as_matrix(bucket: Spill[Any]) -> Matrix:
        nodes, columns, weights = np.hstack(list(bucket))
        rows, columns = np.unique(nodes, return_inverse=True)[1], columns.astype(np.int64)
        first = np.unique(rows * len(concepts) + columns, return_index=True)[1]  # subjects lead
        height = max(rows.max(initial=0) + 1, size // len(buckets))
        return Matrix((weights[first], (rows[first], columns[first])), (height, len(concepts)))

    return Spill(map(as_matrix, buckets))


def _pages(graph: Graph, since: int | None, indexed: bool) -> Iterator[Row]:
    asked = {"since": since, "indexed": indexed, "limit": PAPERS_PER_SHARD}
    [row] = graph.read("subgraph/ids", after="", **asked)
    while row["ids"]:
        yield row
        if len(row["ids"]) < PAPERS_PER_SHARD:
            return
        [row] = graph.read("subgraph/ids", after=row["ids"][-1], **asked)
