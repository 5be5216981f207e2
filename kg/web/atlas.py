"""The concepts in memory: their sizes, their hierarchy, and the field that each belongs to."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

from kg.api.export import export_concepts
from kg.graph.hierarchy import read_edges
from kg.graph.subgraph import read_concepts, read_given
from kg.workspace import Workspace

MOST_FIELDS = 12
# A field with more than this share of the used concepts would paint the whole map in one colour.
_LARGEST_FIELD = 0.4


class Atlas:
    def __init__(self, workspace: Workspace) -> None:
        graph = workspace.graph
        self.concepts = concepts = read_concepts(graph)
        self.names = dict(zip(concepts.ids, concepts.names, strict=True))
        counted = export_concepts(workspace)
        self.papers = Counter(dict(zip(counted["concept"], counted["papers"], strict=True)))
        learned = sorted(read_edges(graph, concepts), key=lambda e: (e.kind, -e.score))
        edges = [(*pair, "thesaurus") for pair in read_given(graph, concepts)]
        edges += [(*edge[:2], edge.kind) for edge in learned]
        # The kind of each edge, by its ends. A concept's first parent is its main one.
        self.parents: dict[str, dict[str, str]] = {id: {} for id in concepts.ids}
        self.children: dict[str, dict[str, str]] = {id: {} for id in concepts.ids}
        for low, high, kind in edges:
            child, parent = concepts.ids[low], concepts.ids[high]
            self.parents[child].setdefault(parent, kind)
            self.children[parent].setdefault(child, kind)
        # Of each concept: the used concepts under it, and its and their papers, added up.
        self.under: Counter[str] = Counter()
        self.weight = Counter(self.papers)
        for id in +self.papers:
            for ancestor in self._ancestors(id):
                self.under[ancestor] += 1
                self.weight[ancestor] += self.papers[id]

    def most_used(self, limit: int | None = None) -> list[str]:
        return [id for id, _ in (+self.papers).most_common(limit)]

    def below(self, parent: str | None) -> list[str]:
        """Its children, or else the roots, largest first, without the branches with no paper."""
        if parent is None:
            return self._ranked(id for id in self.names if not self.parents[id] and self.under[id])
        return self._ranked(self.children.get(parent, ()))

    def lineage(self, id: str) -> list[str]:
        """Its main parent, that one's, and so on. A thesaurus may hold cycles."""
        line = [id]
        while above := [parent for parent in self.parents.get(line[-1], ()) if parent not in line]:
            line.append(above[0])
        return line[1:]

    @cached_property
    def fields(self) -> list[str]:
        """The top of the hierarchy, opened wherever one branch holds most of the corpus."""
        chosen = self.below(None)
        opened: set[str] = set()
        while chosen:
            largest, size = self._loads(chosen).most_common(1)[0]
            if largest in opened or size <= _LARGEST_FIELD * len(+self.papers):
                break
            opened.add(largest)
            chosen += [child for child in self.below(largest) if self.under[child]]
        return [field for field, _ in self._loads(chosen).most_common(MOST_FIELDS)]

    @cached_property
    def field_of(self) -> dict[str, str]:
        return self._assign(self.fields)

    def _assign(self, fields: list[str]) -> dict[str, str]:
        """Each used concept's nearest field, by main parents if possible."""
        wanted = set(fields)
        return {
            id: found[0]
            for id in +self.papers
            if (
                found := [
                    up for up in (id, *self.lineage(id), *self._ancestors(id)) if up in wanted
                ]
            )
        }

    def _loads(self, fields: list[str]) -> Counter[str]:
        return Counter(self._assign(fields).values())

    def _ancestors(self, id: str) -> list[str]:
        """Nearest first."""
        found = [id]
        for each in found:
            found += [parent for parent in self.parents.get(each, ()) if parent not in found]
        return found[1:]

    def _ranked(self, ids: Iterable[str]) -> list[str]:
        """By concepts before papers, or routine headings such as Female would lead."""
        used = (id for id in ids if self.weight[id])
        return sorted(used, key=lambda id: (-self.under[id], -self.weight[id], self.names[id], id))
