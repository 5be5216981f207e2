"""Deals the authors of a large graph into parts, each of which can be joined by itself."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from kg.graph.connection import Graph, Row
from kg.ingest.entities.mentions import read_name
from kg.ingest.entities.variants import variant_pairs
from kg.support.spilling import Spill

_AUTHORS_A_BUCKET = 200_000


def open_blocks(graph: Graph, since: int, authors: int) -> Iterator[list[Row]]:
    """Yield the authors of each block that has changed, unless an id settles all about it."""
    buckets = [Spill[list[tuple[str, Row]]]() for _ in range(1 + authors // _AUTHORS_A_BUCKET)]
    lists = graph.stream("entities/author_states", since=since)
    rows = (author for row in lists for author in row["authors"])
    while chunk := [(read_name(r["name"]).block, r) for r in islice(rows, _AUTHORS_A_BUCKET // 4)]:
        dealt = defaultdict(list)
        for entry in chunk:
            dealt[zlib.crc32(entry[0].encode()) % len(buckets)].append(entry)
        for number, entries in dealt.items():
            buckets[number].append(entries)
    for bucket in buckets:
        blocks = defaultdict(list)
        for block, row in (entry for entries in bucket for entry in entries):
            blocks[block].append(row)
        for same in blocks.values():
            if any(row["has_changed"] and (row["is_open"] or len(same) > 1) for row in same):
                yield same


def across_blocks(graph: Graph, since: int) -> Iterator[list[Row]]:
    """Yield the authors who share an ORCID, or an institution and a variant of their name."""
    yield from (row["authors"] for row in graph.stream("entities/shared_orcids"))
    for row in graph.stream("entities/colleagues", since=since):
        bearers = defaultdict(list)
        for author in row["authors"]:
            bearers[read_name(author["name"])].append(author)
        for one, other in variant_pairs(bearers):
            if any(author["has_changed"] for author in bearers[one] + bearers[other]):
                yield bearers[one] + bearers[other]


def packed(groups: Iterable[list[Row]], most_papers: int) -> Iterator[set[str]]:
    """Yield the ids of whole groups of authors, with about so many papers at a time."""
    part: set[str] = set()
    papers = 0
    for group in groups:
        part.update(row["id"] for row in group)
        if (papers := papers + sum(row["papers"] for row in group)) >= most_papers:
            yield part
            part, papers = set(), 0
    if part:
        yield part
