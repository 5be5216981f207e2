"""The one answer to what a concept's relatives are, and how many papers it has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.graph.connection import Graph
from kg.graph.hierarchy import read_edges
from kg.graph.subgraph import read_concepts, read_given, read_labels
from kg.support.dag import reachable
from kg.support.sparse import Matrix, matrix

MOST_FIELDS = 12
# A field with more than this share of the used concepts would paint the whole map in one colour.
_LARGEST_FIELD = 0.4


class Relation(NamedTuple):
    """An edge of the hierarchy. Its kind is given (by a thesaurus), broader or topic."""

    kind: str
    score: float | None = None


class TreeRow(NamedTuple):
    """A line of the printed tree. `kind` is that of the edge to the row that it stands under."""

    depth: int
    concept: str
    name: str
    kind: str
    papers: int
    own_papers: int


class ConceptTree:
    """The concepts in use, under a thesaurus's edges and the learned ones together.

    A concept's papers are those that have it, or any concept under it, as a subject or a tag.
    With `top`, only the papers of that concept and of those under it are counted.
    """

    def __init__(self, graph: Graph, top: str | None = None) -> None:
        self._graph, self._top = graph, top
        self.concepts = concepts = read_concepts(graph)
        self.names = dict(zip(concepts.ids, concepts.names, strict=True))
        edges = [(*pair, Relation("given")) for pair in read_given(graph, concepts)]
        edges += [
            (*edge[:2], Relation(edge.kind, edge.score)) for edge in read_edges(graph, concepts)
        ]
        # A concept's first parent is its main one.
        self.parents: dict[str, dict[str, Relation]] = {id: {} for id in concepts.ids}
        self.children: dict[str, dict[str, Relation]] = {id: {} for id in concepts.ids}
        for low, high, relation in edges:
            child, parent = concepts.ids[low], concepts.ids[high]
            self.parents[child].setdefault(parent, relation)
            self.children[parent].setdefault(child, relation)

    def family(self, id: str) -> list[str]:
        """The concept and all under it."""
        return sorted({id, *reachable(id, self.children)})

    def rolled_up(self, labels: Matrix) -> Matrix:
        """Papers by concepts, with each paper given to the ancestors of its concepts too."""
        ids, place = self.concepts.ids, self.concepts.position
        used = np.unique(labels.indices).tolist()
        pairs = [(c, place[up]) for c in used for up in (ids[c], *self._ancestors(ids[c]))]
        lower, upper = np.reshape(pairs, (-1, 2)).T
        return (Matrix(labels) @ matrix(lower, upper, (len(ids), len(ids)))).sign()

    @cached_property
    def papers(self) -> Counter[str]:
        return self._counted(self.rolled_up(self.labels))

    @cached_property
    def own_papers(self) -> Counter[str]:
        """Without those that only concepts under it have."""
        return self._counted(self.labels)

    @cached_property
    def under(self) -> Counter[str]:
        """How many concepts below each have papers of their own, or else how many there are."""
        return Counter(up for id in self.own_papers or self.names for up in self._ancestors(id))

    def most_used(self, limit: int) -> list[str]:
        return [id for id, _ in self.own_papers.most_common(limit)]

    def below(self, parent: str | None) -> list[str]:
        """Its children, or else the roots; in a flat vocabulary, every concept.

        They are ranked by concepts before papers, or routine headings such as Female would lead.
        """
        ids: Iterable[str] = self.children.get(parent or "", ())
        if parent is None:
            tops = [id for id in self.names if not self.parents[id]]
            ids = [id for id in tops if self.children[id]] or tops
        return sorted(ids, key=lambda id: (-self.under[id], -self.papers[id], self.names[id], id))

    def rows(self, ids: Iterable[str], depth: int, path: tuple[str, ...] = ()) -> Iterator[TreeRow]:
        """Depth first. A concept stands under each of its parents."""
        for id in ids:
            if id in self.names and id not in path:
                kind = self.parents[id][path[-1]].kind if path else ""
                yield TreeRow(
                    len(path), id, self.names[id], kind, self.papers[id], self.own_papers[id]
                )
                if len(path) < depth:
                    yield from self.rows(self.below(id), depth, (*path, id))

    def lineage(self, id: str) -> list[str]:
        """Its main parent, that one's, and so on. A thesaurus may hold cycles."""
        line = [id]
        while above := [parent for parent in self.parents.get(line[-1], ()) if parent not in line]:
            line.append(above[0])
        return line[1:]

    @cached_property
    def fields(self) -> list[str]:
        """The top of the hierarchy, opened wherever one branch holds most of the corpus."""
        chosen = [id for id in self.below(None) if self.under[id]]
        opened: set[str] = set()
        while loads := Counter(self._assign(chosen).values()):
            largest, size = loads.most_common(1)[0]
            if largest in opened or size <= _LARGEST_FIELD * len(self.own_papers):
                break
            opened.add(largest)
            chosen += [child for child in self.below(largest) if self.under[child]]
        return [field for field, _ in loads.most_common(MOST_FIELDS)]

    @cached_property
    def field_of(self) -> dict[str, str]:
        return self._assign(self.fields)

    @cached_property
    def labels(self) -> Matrix:
        """Papers by concepts: 1 for a subject or a tag."""
        ids = self.family(self._top) if self._top else None
        return read_labels(self._graph, None, self.concepts, ids)

    def _counted(self, labels: Matrix) -> Counter[str]:
        counts = np.bincount(labels.indices, minlength=len(self.names)).tolist()
        return +Counter(dict(zip(self.names, counts, strict=True)))

    def _assign(self, fields: list[str]) -> dict[str, str]:
        """Each used concept's nearest field, by main parents if possible."""
        wanted = set(fields)
        above = ((id, (id, *self.lineage(id), *self._ancestors(id))) for id in self.own_papers)
        return {id: found[0] for id, ups in above if (found := [u for u in ups if u in wanted])}

    def _ancestors(self, id: str) -> list[str]:
        """Nearest first."""
        found = [id]
        for each in found:
            found += [parent for parent in self.parents[each] if parent not in found]
        return found[1:]
