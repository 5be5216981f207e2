"""The one answer to what a concept's relatives are, and how many papers it has."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kg.errors import NotReadyError
from kg.filters import TYPES
from kg.graph.connection import Graph
from kg.graph.hierarchy import read_edges
from kg.graph.lookup import SHARED
from kg.graph.paper_arrays import PaperArrays
from kg.graph.subgraph import DISCIPLINES, read_concepts, read_given
from kg.support.dag import reachable
from kg.support.sparse import Matrix, matrix
from kg.support.wording import singular

MOST_UNGROUPED = 12  # siblings


class Relation(NamedTuple):
    """An edge of the hierarchy. Its kind is given (by a thesaurus), broader or topic."""

    kind: str
    score: float | None = None


class Home(NamedTuple):
    """A theme, with the concepts in use that are at home in it."""

    name: str
    papers: int
    concepts: set[str]


class TreeRow(NamedTuple):
    """A line of the printed tree. `kind` is that of the edge to the row that it stands under.

    `group` is its type, if it has so many siblings that they are grouped by type.
    """

    depth: int
    concept: str
    name: str
    kind: str
    papers: int
    own_papers: int
    type: str
    group: str


class ConceptTree:
    """The concepts in use, under a thesaurus's edges and the learned ones together.

    A concept's papers are those that have it, or any concept under it, as a subject or a tag.
    Where no thesaurus or seeds give the tree a top, it starts from the themes. Over mined terms it
    has both: the disciplines, and then the themes, which also hold what fits no discipline.
    """

    def __init__(
        self, graph: Graph, papers: Callable[[], PaperArrays], language: str | None = None
    ) -> None:
        self._graph, self._papers, self._is_narrowed = graph, papers, False
        self.concepts = concepts = read_concepts(graph).in_language(language)
        self.names = dict(zip(concepts.ids, concepts.names, strict=True))
        self.types = dict(zip(concepts.ids, concepts.types, strict=True))
        self.unlisted: frozenset[str] = frozenset()
        edges = [(*pair, Relation("given")) for pair in read_given(graph, concepts)]
        edges += [
            (*edge[:2], Relation(edge.kind, edge.score)) for edge in read_edges(graph, concepts)
        ]
        levels = zip(concepts.ids, concepts.seed_levels, strict=True)
        self._fields = {id for id, level in levels if level is not None}
        schemes = zip(concepts.ids, concepts.schemes, strict=True)
        self._headings = {id for id, scheme in schemes if scheme == DISCIPLINES}
        self._has_own_top = any(r.kind == "given" for _, _, r in edges) or (
            bool(self._fields) and "corpus" not in concepts.schemes
        )
        # A concept's first parent is its main one.
        self.parents: dict[str, dict[str, Relation]] = {id: {} for id in concepts.ids}
        self.children: dict[str, dict[str, Relation]] = {id: {} for id in concepts.ids}
        for low, high, relation in edges:
            child, parent = concepts.ids[low], concepts.ids[high]
            self.parents[child].setdefault(parent, relation)
            self.children[parent].setdefault(child, relation)

    def of_papers(self, read: Callable[[], PaperArrays]) -> "ConceptTree":
        """Return the same tree, counting only some papers. They are read when first needed."""
        tree = copy(self)
        for counted in ("labels", "papers", "own_papers", "under", "themes", "home_of"):
            vars(tree).pop(counted, None)
        tree._papers, tree._is_narrowed = read, True
        return tree

    def of_type(self, concept_type: str | None) -> "ConceptTree":
        """Return the same tree, in which the concepts of other types are `unlisted`."""
        if not concept_type:
            return self
        tree, wanted = copy(self), singular(concept_type, TYPES)
        if self.types and not any(self.types.values()):
            raise NotReadyError("The concepts have no types yet. Run `kg run`.")
        vars(tree).pop("under", None)
        tree.unlisted = frozenset(id for id, own in self.types.items() if own != wanted)
        return tree

    def family(self, id: str) -> list[str]:
        """Return the concept and all under it."""
        return sorted({id, *reachable(id, self.children)})

    def rolled_up(self, labels: Matrix) -> Matrix:
        """Give each paper, which is a row, the ancestors of its concepts too."""
        ids, place = self.concepts.ids, self.concepts.position
        used = np.flatnonzero(np.bincount(labels.indices)).tolist()
        pairs = [(c, place[up]) for c in used for up in (ids[c], *self._ancestors(ids[c]))]
        lower, upper = np.reshape(pairs, (-1, 2)).T
        rolled = Matrix(labels) @ matrix(lower, upper, (len(ids), len(ids)))
        rolled.data[:] = 1
        return rolled

    @cached_property
    def papers(self) -> Counter[str]:
        return self._counted(self.rolled_up(self.labels))

    @cached_property
    def own_papers(self) -> Counter[str]:
        """Count each concept's papers, without those that only concepts under it have."""
        return self._counted(self.labels)

    @cached_property
    def under(self) -> Counter[str]:
        """Count the concepts below each that have papers of their own, or else all below it."""
        listed = (self.own_papers or self.names).keys() - self.unlisted
        below = Counter(up for id in listed for up in self._ancestors(id))
        return below + Counter({id: len(it.concepts & listed) for id, it in self.themes.items()})

    @cached_property
    def themes(self) -> dict[str, Home]:
        """Return the themes that have papers, the largest first, and then SHARED."""
        used, rows = self.own_papers.keys(), self._graph.read("analysis/homes")
        if self._is_narrowed:
            sizes = self._papers().columns("themes", [row["id"] for row in rows]).sum(axis=0)
            rows = [row | {"papers": int(n)} for row, n in zip(rows, sizes, strict=True) if n]
            rows.sort(key=lambda row: (-row["papers"], len(row["id"]), row["id"]))
        homes = {
            row["id"]: Home(row["name"], row["papers"], used & row["concepts"]) for row in rows
        }
        if homes and (shared := used - set().union(*(home.concepts for home in homes.values()))):
            places = [self.concepts.position[id] for id in shared]
            papers = int(np.count_nonzero(self.labels[:, places].sum(axis=1)))
            homes[SHARED.id] = Home(SHARED.name, papers, shared)
        return homes

    @cached_property
    def home_of(self) -> dict[str, str]:
        return {id: theme for theme, home in self.themes.items() for id in home.concepts}

    def name(self, id: str) -> str:
        """Return the name of a concept or a theme. `count` and `kind` take either too."""
        return self.names[id] if id in self.names else self.themes[id].name

    def count(self, id: str) -> int:
        return self.papers[id] if id in self.names else self.themes[id].papers

    def kind(self, id: str, parent: str | None) -> str:
        if id not in self.names:
            return "theme"
        return self.parents[id][parent].kind if parent in self.parents[id] else ""

    def most_used(self, limit: int) -> list[str]:
        return [id for id, _ in self.own_papers.most_common(limit)]

    def below(self, parent: str | None) -> list[str]:
        """Return its children, or else the roots, which in a flat vocabulary are all concepts.

        They are ranked by concepts before papers, or routine headings such as Female would lead.
        """
        ids: Iterable[str] = self.children.get(parent or "", ())
        if parent and parent not in self.names and parent in self.themes:
            own = self.themes[parent].concepts
            # A parent that also lies under the concept, in a cycle, does not stand for it.
            tops = [
                id
                for id in own
                if all(up not in own or id in self._ancestors(up) for up in self.parents[id])
            ]
            return sorted(tops, key=lambda id: (-self.papers[id], self.names[id], id))
        themes = list(self.themes) if parent is None and not self._has_own_top else []
        if parent is None:
            tops = [id for id in self.names if not self.parents[id]]
            ids = [id for id in tops if self.children[id]] or tops
            ids = [id for id in ids if id in self._fields or not themes]
        ids = [id for id in ids if self.children[id] or id not in self._headings]
        ranked = sorted(ids, key=lambda id: (-self.under[id], -self.papers[id], self.names[id], id))
        return ranked + themes

    def branches(self, parent: str | None) -> dict[str, str]:
        """Return what is shown under it, each with the type by which a long list is grouped.

        An unlisted concept gives way to those below it.
        """
        ids, passed, waiting = list[str](), {parent}, self.below(parent)
        for id in waiting:
            if id not in passed and id in self.unlisted:
                waiting += self.below(id)
            elif id not in passed and (id in self.names or self.under[id] or not self.unlisted):
                ids.append(id)
            passed.add(id)
        if self.unlisted and self.names.keys() >= set(ids):
            ids.sort(key=lambda id: -self.papers[id])
        types = [*dict.fromkeys(self.types.get(id) for id in ids)]
        if parent is None or len(ids) <= MOST_UNGROUPED or len(types) == 1:
            return dict.fromkeys(ids, "")
        return {id: self.types[id] for type in types for id in ids if self.types[id] == type}

    def rows(
        self, ids: dict[str, str], depth: int, path: tuple[str, ...] = ()
    ) -> Iterator[TreeRow]:
        """Walk some `branches` depth first. A concept stands under each of its parents."""
        for id, group in ids.items():
            if (id in self.names or id in self.themes) and id not in path:
                kind, papers = self.kind(id, path[-1] if path else None), self.count(id)
                own = self.own_papers[id] if id in self.names else papers
                yield TreeRow(
                    len(path), id, self.name(id), kind, papers, own, self.types.get(id, ""), group
                )
                if len(path) < depth:
                    yield from self.rows(self.branches(id), depth, (*path, id))

    def lineage(self, id: str) -> list[str]:
        """Return its main parent, that one's, and so on. A thesaurus may hold cycles."""
        line = [id]
        while above := [parent for parent in self.parents.get(line[-1], ()) if parent not in line]:
            line.append(above[0])
        return line[1:]

    @cached_property
    def labels(self) -> Matrix:
        """Return a matrix of papers by concepts, with 1 for a subject or a tag."""
        subjects, tags = (self._papers().columns(k, self.names) for k in ("subjects", "tags"))
        return subjects.maximum(tags)

    def _counted(self, labels: Matrix) -> Counter[str]:
        counts = np.bincount(labels.indices, minlength=len(self.names)).tolist()
        return +Counter(dict(zip(self.names, counts, strict=True)))

    def _ancestors(self, id: str) -> list[str]:
        """Return all concepts above it, the nearest first."""
        found = [id]
        for each in found:
            found += [parent for parent in self.parents[each] if parent not in found]
        return found[1:]
