"""Pulls parts of the graph into lists and sparse matrices, always in the same order."""

from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix

from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph.connection import Graph, Row


@dataclass(frozen=True)
class Papers:
    """Parallel lists, sorted by id. Missing text is empty."""

    ids: list[str]
    titles: list[str]
    abstracts: list[str]
    keywords: list[list[str]]
    years: list[int | None]
    venues: list[str]  # ids
    venue_names: list[str]

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def position(self) -> dict[str, int]:
        return {paper: index for index, paper in enumerate(self.ids)}


@dataclass(frozen=True)
class Concepts:
    """Parallel lists, sorted by id, without deprecated, merged or rejected concepts."""

    ids: list[str]
    names: list[str]
    synonyms: list[list[str]]
    definitions: list[str]  # its own, else its page's text
    types: list[list[str]]  # its page's
    schemes: list[str]
    sources: list[str]
    seed_levels: list[int | None]
    seed_parents: list[list[str]]
    merged: dict[str, str]  # the id that each merged id stands for

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def position(self) -> dict[str, int]:
        """The index of each id, and of the ids merged into it."""
        own = {concept: index for index, concept in enumerate(self.ids)}
        return own | {old: own[new] for old, new in self.merged.items() if new in own}


def read_papers(
    graph: Graph, only: PaperFilter = EVERY_PAPER, abstracts: bool = True, since: int | None = None
) -> Papers:
    """With `since`, only the papers written after that revision."""
    rows = graph.stream("subgraph/papers", abstracts=abstracts, since=since, **only.parameters())
    return Papers(*_columns(rows, 7))


def read_concepts(graph: Graph) -> Concepts:
    merged = {row["id"]: row["target"] for row in graph.read("subgraph/merged_concepts")}
    columns: list[Any] = _columns(graph.stream("subgraph/concepts"), 9)
    columns.append(merged)
    return Concepts(*columns)


def read_subjects(graph: Graph, papers: Papers, concepts: Concepts) -> csr_matrix:
    """Papers by concepts: 1 for HAS_SUBJECT."""
    rows = graph.stream("subgraph/subjects")
    return _matrix(rows, papers.position, concepts.position, (len(papers), len(concepts)))


def read_tags(graph: Graph, papers: Papers, concepts: Concepts) -> csr_matrix:
    """Papers by concepts: the score of TAGGED."""
    rows = graph.stream("subgraph/tags")
    return _matrix(rows, papers.position, concepts.position, (len(papers), len(concepts)))


def read_citations(graph: Graph, papers: Papers) -> csr_matrix:
    """Citing papers by cited papers."""
    rows = graph.stream("subgraph/citations")
    return _matrix(rows, papers.position, papers.position, (len(papers), len(papers)))


def read_broader(graph: Graph, concepts: Concepts) -> csr_matrix:
    """Children by parents: 1 for BROADER."""
    rows = graph.stream("subgraph/broader")
    return _matrix(rows, concepts.position, concepts.position, (len(concepts), len(concepts)))


def read_authorship(graph: Graph, papers: Papers) -> tuple[csr_matrix, list[str]]:
    """Papers by authors, and the authors' ids."""
    rows = graph.read("subgraph/authorship")
    authors = sorted(row["target"] for row in rows)
    position = {author: index for index, author in enumerate(authors)}
    return _matrix(rows, papers.position, position, (len(papers), len(authors))), authors


def _columns(rows: Iterable[Row], width: int) -> list[list[Any]]:
    # Sorted here: the server would have to hold every abstract in its heap.
    ordered = sorted((row["fields"] for row in rows), key=itemgetter(0))
    return [[fields[column] for fields in ordered] for column in range(width)]


def _matrix(
    rows: Iterable[Row],
    sources: Mapping[str, int],
    targets: Mapping[str, int],
    shape: tuple[int, int],
) -> csr_matrix:
    """Each row has a `target`, its `sources` and, optionally, their `weights`."""
    row_indices, column_indices, weights = array("i"), array("i"), array("f")
    for row in rows:
        if (column := targets.get(row["target"])) is not None:
            count = len(row["sources"])
            row_indices.extend([sources.get(source, -1) for source in row["sources"]])
            column_indices.extend([column] * count)
            weights.extend(row.get("weights") or [1.0] * count)
    i, j, weight = map(np.asarray, (row_indices, column_indices, weights))
    known = i >= 0
    matrix = csr_matrix((weight[known], (i[known], j[known])), shape=shape, dtype=np.float32)
    # Edges to a concept and to one merged into it have been added up.
    np.minimum(matrix.data, 1, out=matrix.data)
    return matrix
