"""Divides the papers into named themes, and each large theme into subthemes."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kg.graph.connection import Row
from kg.stages.themes.grouping import Wanted, group, neighbour_graph
from kg.stages.themes.naming import Labels, name_groups, spelled
from kg.support.arrays import Rows, Vectors, unit
from kg.support.sparse import Matrix

_FEWEST_FOR_SUBTHEMES, _MOST_SUBTHEMES, _SMALLEST_SUBTHEME = 60, 6, 15


class Leaf(NamedTuple):
    """A subtheme, or a theme that has none."""

    theme: str
    subtheme: str


class Divider:
    """`divide` fills `nodes`, `leaves` and `scores`. `words` names what no concept tells apart."""

    def __init__(
        self,
        vectors: Vectors,
        meanings: Vectors,
        citations: Matrix,
        labels: Labels,
        concept_ids: list[str],
        words: Callable[[], Labels],
        seed: int,
    ) -> None:
        self._vectors, self._meanings, self._citations = vectors, meanings, citations
        self._labels, self._concept_ids, self._words, self._seed = labels, concept_ids, words, seed
        self.nodes: list[Row] = []
        self.leaves: dict[Leaf, Rows] = {}
        self.scores = np.zeros((2, len(vectors)))  # how typical of its theme and its subtheme

    def divide(
        self, rows: Rows, wanted: Wanted, parent: str = "", taken: Sequence[int] = ()
    ) -> bool:
        """Whether it gave groups."""
        vectors = unit(self._vectors[rows] - self._vectors[rows].mean(axis=0))
        groups = group(neighbour_graph(vectors, self._citations[rows][:, rows]), wanted, self._seed)
        namings = name_groups(self._labels, self._meanings, rows, groups, taken)
        if parent and not (groups.any() and all(naming.name for naming in namings)):
            return False
        for number, naming in enumerate(namings):
            id, own = (
                f"{parent}.{number + 1}" if parent else f"theme:{number + 1}",
                groups == number,
            )
            name = spelled(self._labels, naming.name) if naming.name else ""
            if not name and (
                nouns := name_groups(self._words(), self._meanings, rows, groups)[number].name
            ):
                name = spelled(self._words(), nouns)
            telling = [self._concept_ids[label] for label in naming.telling]
            node = {"id": id, "name": name or f"Theme {number + 1}", "telling": telling}
            self.nodes.append(node | {"parent": parent or None})
            self.scores[int(bool(parent)), rows[own]] = vectors[own] @ unit(
                vectors[own].mean(axis=0)
            )
            size = int(own.sum())
            parts = Wanted(2, min(_MOST_SUBTHEMES, size // 30), max(_SMALLEST_SUBTHEME, size // 15))
            if parent:
                self.leaves[Leaf(parent, id)] = rows[own]
            elif size < _FEWEST_FOR_SUBTHEMES or not self.divide(
                rows[own], parts, id, naming.name[:1]
            ):
                self.leaves[Leaf(id, "")] = rows[own]
        return True
