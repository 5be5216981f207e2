"""The papers that questions are about, with what is too slow to work out for each question."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from copy import copy
from dataclasses import asdict, replace
from functools import lru_cache
from hashlib import sha256
from threading import Lock
from typing import Any

from kg.analysis.models import Link, Year
from kg.analysis.tree import ConceptTree
from kg.filters import EVERY_PAPER, TYPES, PaperFilter
from kg.graph.connection import Row
from kg.graph.lookup import filter_parameters, find_concept, institution_keys, read_spellings
from kg.graph.paper_arrays import PaperArrays
from kg.graph.shards import count_papers
from kg.support.arrays import Array
from kg.support.caches import Kept, cached_arrays
from kg.support.wording import singular
from kg.text.spellings import Spellings
from kg.workspace import Revision, Workspace

_FILTERS_KEPT = 16
_FEWEST_SAVED = 10_000  # papers; fewer are read from Neo4j about as quickly


class GraphView:
    """The papers that pass the filter `only`, as they stand between two changes of the graph.

    What no filter changes is kept in the view `whole`.
    """

    tagger_turn = Lock()  # one loaded model serves every view

    def __init__(self, workspace: Workspace, revision: Revision, language: str | None) -> None:
        self.language, self.only, self.whole = language, EVERY_PAPER, self
        self.concept_type: str | None = None
        self.workspace, self.graph, self._mark = workspace, revision.graph, revision.mark
        self.states, self.incomplete = revision.states, revision.warning
        self.is_demo = bool(workspace.demo_files())
        self.keep = Kept()
        self._narrowed = lru_cache(_FILTERS_KEPT)(self._narrow)

    @classmethod
    def of(cls, workspace: Workspace, language: str | None = None) -> "GraphView":
        """Return the view of all papers, which is the same one until the store changes."""
        revision = workspace.revision()
        known = revision.views.get(language)
        return known or revision.views.setdefault(language, cls(workspace, revision, language))

    def where(self, only: PaperFilter) -> "GraphView":
        """Return the view of those of its papers that also pass another filter."""
        return self._narrowed(self.only, only).of_type(self.concept_type) if only else self

    def _narrow(self, resolved: PaperFilter, only: PaperFilter) -> "GraphView":
        view, given = copy(self), filter_parameters(self.graph, only)
        view.only = resolved & PaperFilter(**{name: given[name] for name in asdict(only)})
        view.keep = Kept()
        return view

    def of_type(self, concept_type: str | None) -> "GraphView":
        """Return the view whose lists of concepts leave out those of other types."""
        if not concept_type:
            return self
        view = copy(self)
        view.concept_type = singular(concept_type, TYPES)
        return view

    def read(self, query: str, only: PaperFilter = EVERY_PAPER, /, **others: Any) -> list[Row]:
        """Run a query that includes the part `filters/papers` or `filters/passes`."""
        unscoped = dict.fromkeys(("family", "author", "outlet", "place"))
        only = self.where(only).only
        keys = {"institution_keys": institution_keys(only.institution or "")}
        return self.graph.read(query, **unscoped | asdict(only) | keys | others)

    def has_kept(self, name: str) -> bool:
        return name in self.keep

    def has_run(self, stage: str) -> bool:
        return bool(self.states[stage].revision)

    @property
    def tree(self) -> ConceptTree:
        return self.keep(f"tree {self.concept_type}", lambda: self._tree.of_type(self.concept_type))

    @property
    def _tree(self) -> ConceptTree:
        if self.only:
            return self.keep("tree", lambda: self.whole.tree.of_papers(lambda: self.papers))
        return self.keep(
            "tree", lambda: ConceptTree(self.graph, lambda: self.papers, self.language)
        )

    @property
    def papers(self) -> PaperArrays:
        return self.keep("papers", self._read_papers)

    def _read_papers(self) -> PaperArrays:
        if not self.only:
            return PaperArrays(self.graph, self._saved)
        found = self.whole.papers
        if self.only.theme:
            found = found.among(**self.graph.read("arrays/theme", theme=self.only.theme)[0])
        if replace(self.only, theme=None):
            found = found.among(**self.read("arrays/members")[0])
        return found

    def _saved(self, name: str, read: Callable[[], list[Array]]) -> list[Array]:
        """Leave arrays on disk for the next command. They hold numbers, and never any text."""
        if count_papers(self.graph) < _FEWEST_SAVED:
            return read()
        folder, own = self.workspace.cache, f"arrays-{sha256(self._mark.encode()).hexdigest()[:32]}"
        for older in folder.glob("arrays-*"):
            with suppress(OSError):
                if not older.name.startswith(own):
                    older.unlink()
        return cached_arrays(folder / f"{own}-{name}.npz", read)

    @property
    def totals(self) -> dict[str, dict[Any, int]]:
        """Count the `venues` of each kind, the papers of all `years`, and other `counts`."""
        query = "analysis/totals_of" if self.only else "analysis/totals"
        [row] = self.keep("totals", lambda: self.read(query))
        return {name: dict(pairs) for name, pairs in row.items()}

    def concept(self, term: str) -> Link:
        if term in self.tree.names:
            return Link(id=term, name=self.tree.names[term])
        id, name = find_concept(self.graph, term)
        return Link(id=id, name=self.tree.names.get(id, name))

    def spellings(self, kind: str) -> Spellings:
        return self.whole.keep(f"spellings {kind}", lambda: read_spellings(self.graph, kind))

    def links(self, concepts: Iterable[str]) -> list[Link]:
        return [Link(id=id, name=self.tree.names[id]) for id in concepts]

    def years(self, counts: Iterable[tuple[int, int]]) -> list[Year]:
        """Return every year in which the view has papers, so that charts are comparable."""
        own = dict(counts)
        return [
            Year(
                year=year, papers=own.get(year, 0), share=own.get(year, 0) / total, all_papers=total
            )
            for year, total in self.totals["years"].items()
        ]
