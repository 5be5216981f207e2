"""The papers and their edges as arrays, since a row from Neo4j costs far more than a number."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import partial
from typing import Any

import numpy as np

from kg.graph.connection import Graph, Row
from kg.support.arrays import Array
from kg.support.caches import Kept
from kg.support.sparse import Matrix, matrix

Saving = Callable[[str, Callable[[], list[Array]]], list[Array]]


class PaperArrays:
    """Each paper is a row, and each column of its `links` is the node with that number in Neo4j.

    The numbers hold only while the store does not change. Each kind of edge is read when needed.
    """

    def __init__(self, graph: Graph, saved: Saving) -> None:
        self._graph, self._saved, self._keep, self._whole = graph, saved, Kept(), self
        self.nodes, self.years, self._cited_by, self.reference_counts, last = saved(
            "papers",
            lambda: [np.array(each, np.int64) for each in graph.read("arrays/papers")[0].values()],
        )
        self._rows: Any = slice(None)
        self.fits = np.ones(len(self))  # how typical each paper is of the theme that was asked for
        # The last column is empty. It stands for any node that was made since.
        self._row_of_node = np.full(last[0] + 2, -1, np.int32)
        self._row_of_node[self.nodes] = np.arange(len(self))

    def __len__(self) -> int:
        return len(self.nodes)

    def among(self, nodes: Any, fits: Any = None) -> "PaperArrays":
        """Return those of the papers that have these numbers, in that order."""
        place = np.full(len(self._whole) + 1, -1, np.int32)
        place[:-1][self._rows] = np.arange(len(self))
        places = place[self._row_of_node.take(np.asarray(nodes, int), mode="clip")]
        some, own = copy(self), places[places >= 0]
        some.nodes, some.years = self.nodes[own], self.years[own]
        some.reference_counts = self.reference_counts[own]
        some.fits = self.fits[own] if fits is None else np.asarray(fits, float)[places >= 0]
        some._rows = self._row_of_node[some.nodes]
        return some

    @property
    def ids(self) -> list[str]:
        return self._graph.read("arrays/ids", nodes=self.nodes.tolist())[0]["ids"]

    @property
    def citations(self) -> Array:
        """Return the records' counts or, if no record has one, the corpus's own. NaN is unknown."""
        return self._keep("cited", self._whole._citations)[0][self._rows]

    @property
    def relative_citations(self) -> Array:
        """Return the citations over those of the corpus's average paper of the same year."""
        return self._keep("cited", self._whole._citations)[1][self._rows]

    @property
    def countries(self) -> dict[str, list[int]]:
        """Return the countries' codes, in the order of their columns, with their papers."""
        rows = self._graph.stream("arrays/countries")
        return self._keep("countries", lambda: {row["country"]: row["nodes"] for row in rows})

    def links(self, *kinds: str) -> Matrix:
        """Count the edges of the kinds in `arrays/links`, or `country`, from papers to nodes."""
        own = [self._keep(kind, partial(self._read, kind)) for kind in kinds]
        own = own if self is self._whole else [each[self._rows] for each in own]
        return sum(own[1:], own[0])

    def numbers(self, ids: Iterable[str]) -> list[int]:
        """Return the columns of some concepts or themes."""
        known = self._keep("numbers", lambda: dict(self._graph.read("arrays/numbers")[0]["pairs"]))
        empty = len(self._row_of_node) - 1
        return [min(known.get(id, empty), empty) for id in ids]

    def columns(self, kind: str, ids: Iterable[str]) -> Matrix:
        """Return the papers by some concepts or themes."""
        return self.links(kind)[:, self.numbers(ids)]

    def is_paper(self, nodes: Array) -> Array:
        return self._row_of_node[nodes] >= 0

    def by_year(self, held: Matrix) -> tuple[Array, Array]:
        """Return the papers' years, with 0 for none, and each column's papers in each of them."""
        years, places = np.unique(self.years, return_inverse=True)
        in_year = matrix(places, np.arange(len(self)), (len(years), len(self)))
        return years, (in_year @ held).toarray().astype(int).T

    def ranked(
        self, query: str, nodes: Array, keys: list[Array], limit: int, offset: int = 0, **more: Any
    ) -> list[Row]:
        """Run a query on a page of the nodes with the largest keys. It breaks the ties.

        The `entry` of a row is its node's index, and its `score` is the first key.
        """
        if (end := min(offset + limit, len(nodes))) <= offset:
            return []
        near = np.flatnonzero(keys[0] >= np.partition(keys[0], -end)[-end])
        order = near[np.lexsort([-key[near] for key in reversed(keys)])]
        ranks = np.any([np.diff(key[order], prepend=0) for key in keys], axis=0).cumsum()
        order = order[ranks <= ranks[end - 1]]
        lists = {"nodes": nodes[order], "entries": order, "scores": keys[0][order].astype(float)}
        lists["ranks"] = ranks[: len(order)]
        more = {"by_name": False} | more | {name: each.tolist() for name, each in lists.items()}
        return self._graph.read(query, limit=end - offset, offset=offset, **more)

    def _citations(self) -> tuple[Array, Array]:
        counts = np.where(self._cited_by < 0, np.nan, self._cited_by)
        if np.isnan(counts).all() and (cites := self.links("citations")).nnz:
            counts = cites.sum(axis=0)[self.nodes].astype(float)
        is_known = ~np.isnan(counts) & (self.years != 0)
        places = np.unique(self.years, return_inverse=True)[1]
        sums, sizes = (np.bincount(places, each) for each in (np.nan_to_num(counts), is_known))
        means = np.where((sums > 0) & (sizes > 0), sums / sizes.clip(1), np.nan)
        return counts, counts / means[places]

    def _read(self, kind: str) -> Matrix:
        shape = len(self._whole), len(self._row_of_node)

        def of_edges(parts: Iterable[Any], width: int) -> Matrix:
            edges = np.concatenate([np.zeros(0, np.int64), *parts])
            rows, columns = self._row_of_node.take(edges >> 32, mode="clip"), edges & 2**32 - 1
            is_known = (rows >= 0) & (columns < width - 1)
            return matrix(rows[is_known], columns[is_known], (shape[0], width)).sign()

        def read() -> list[Array]:
            rows = self._graph.stream("arrays/links", kind=kind)
            found = of_edges((np.array(row["edges"], np.int64) for row in rows), shape[1])
            return [found.indices, found.indptr]

        if kind == "country":
            own = enumerate(self.countries.values())
            parts = (np.array(nodes, np.int64) << 32 | column for column, nodes in own)
            return of_edges(parts, len(self.countries) + 1)
        indices, bounds = self._saved(f"{kind}-{shape[0]}-{shape[1]}", read)
        return Matrix((np.ones(len(indices), np.float32), indices, bounds), shape)
