"""All that the hierarchy is built from, with each concept as its place in the lists."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kg.hierarchy.entity_types import Encode, entity_types
from kg.hierarchy.names import Names

Kind = Literal["broader", "topic"]
Pair = tuple[int, int]  # child, parent

_NEIGHBOURS = 30
_BLOCK = 512


class Edge(NamedTuple):
    child: int
    parent: int
    kind: Kind
    score: float
    evidence: tuple[str, ...]


class Overlap(NamedTuple):
    shared: int
    coverage: float  # the part of the child's weight that is on the parent's papers
    relative_coverage: float


@dataclass
class Material:
    names: Sequence[str]
    synonyms: Sequence[Sequence[str]]
    definitions: Sequence[str]
    vocabularies: Sequence[str]  # "" for a concept that kg found itself
    seed_levels: Sequence[int | None]
    labels: sparse.csr_array  # papers x concepts: 1 for a subject or a tag
    encode: Encode
    overlaps: dict[Pair, Overlap] = field(default_factory=dict)
    abstracts: Sequence[str] = ()

    @cached_property
    def index(self) -> Names:
        return Names(self.names, self.synonyms)

    @cached_property
    def papers(self) -> NDArray[np.int64]:
        return np.bincount(self.labels.indices, minlength=len(self.names))

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        return self.encode(self.names)

    @cached_property
    def types(self) -> list[str]:
        return entity_types(self.index.heads, self.vectors, self.encode)

    @cached_property
    def contexts(self) -> NDArray[np.float32]:
        """What sets a concept's papers apart: the meaning of their concepts, less the average."""
        sizes = self.labels.sum(axis=1)
        shares = sparse.diags_array(1 / sizes.clip(1)) @ self.labels
        sums = (self.labels.T @ shares).astype(np.float32) @ self.vectors
        average = shares.sum(axis=0) @ self.vectors / max(1, np.count_nonzero(sizes))
        contexts = (sums - np.outer(self.papers, average)).astype(np.float32)
        return contexts / np.linalg.norm(contexts, axis=1, keepdims=True).clip(1e-6)

    @cached_property
    def neighbours(self) -> dict[int, list[int]]:
        """For each concept that has papers, those nearest in name that have some, nearest first."""
        used = np.flatnonzero(self.papers)
        vectors = self.vectors[used]
        count = min(_NEIGHBOURS, len(used) - 1)
        nearest: dict[int, list[int]] = {}
        for start in range(0, len(used), _BLOCK):
            for place, row in enumerate(-vectors[start : start + _BLOCK] @ vectors.T, start):
                row[place] = np.inf
                best = np.argpartition(row, count)[:count]
                nearest[int(used[place])] = used[best[np.argsort(row[best])]].tolist()
        return nearest

    def likeness(self, first: int, second: int) -> float:
        """The cosine of two concepts' names."""
        return float(self.vectors[first] @ self.vectors[second])

    def company(self, first: int, second: int) -> float:
        """The cosine of two concepts' contexts, which is 0 for one without papers."""
        return float(self.contexts[first] @ self.contexts[second])

    def may_link(self, child: int, parent: int) -> bool:
        """Two imported vocabularies stay apart."""
        first, second = self.vocabularies[child], self.vocabularies[parent]
        return child != parent and (first == second or not first or not second)
