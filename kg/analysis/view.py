"""What is too slow to work out for each question, kept while the graph stays as it is."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from threading import Lock
from typing import Any, TypeVar

from kg.analysis.models import Link, Year
from kg.analysis.tree import ConceptTree
from kg.graph.lookup import find_concept
from kg.graph.stage_states import import_warning, read_states
from kg.workspace import Workspace

T = TypeVar("T")


class GraphView:
    """The graph as it stands between two changes. With `top`, it serves only that concept."""

    tagger_turn = Lock()  # one loaded model serves every view

    def __init__(
        self, workspace: Workspace, top: str | None = None, language: str | None = None
    ) -> None:
        self.language = language
        self.workspace, self.graph, self._top = workspace, workspace.graph, top
        self.states = read_states(self.graph)
        self.incomplete = import_warning(self.graph)
        self.is_demo = bool(workspace.demo_files())
        self._locks: defaultdict[str, Lock] = defaultdict(Lock)
        self._kept: dict[str, Any] = {}

    def keep(self, name: str, make: Callable[[], T]) -> T:
        """Requests that need the same thing wait for one of them to make it."""
        with self._locks[name]:
            if name not in self._kept:
                self._kept[name] = make()
            return self._kept[name]

    def has_kept(self, name: str) -> bool:
        return name in self._kept

    def has_run(self, stage: str) -> bool:
        return bool(self.states[stage].revision)

    @property
    def tree(self) -> ConceptTree:
        return self.keep("tree", lambda: ConceptTree(self.graph, self._top, self.language))

    @property
    def totals(self) -> dict[str, dict[Any, int]]:
        """The `venues` of each kind, and the papers of all `years`."""
        [row] = self.keep("totals", lambda: self.graph.read("analysis/totals"))
        return {name: dict(pairs) for name, pairs in row.items()}

    def concept(self, term: str) -> Link:
        if term in self.tree.names:
            return Link(id=term, name=self.tree.names[term])
        id, name = find_concept(self.graph, term)
        return Link(id=id, name=self.tree.names.get(id, name))

    def links(self, concepts: Iterable[str]) -> list[Link]:
        return [Link(id=id, name=self.tree.names[id]) for id in concepts]

    def years(self, counts: Iterable[tuple[int, int]]) -> list[Year]:
        """Every year in which the corpus has papers, so that charts are comparable."""
        own = dict(counts)
        return [
            Year(
                year=year, papers=own.get(year, 0), share=own.get(year, 0) / total, all_papers=total
            )
            for year, total in self.totals["years"].items()
        ]
