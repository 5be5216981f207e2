"""Reads the dated papers of the graph, under one kind of label for all years."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from kg.analysis.tree import ConceptTree
from kg.analysis.trends.history import Counts, History, Source, choose_source
from kg.errors import NothingToDoError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.stages.embedding.corpus import Corpus
from kg.support.sparse import only_columns


@dataclass(frozen=True)
class DatedPapers:
    """The papers that have a year and a label of one kind."""

    papers: subgraph.Papers
    tree: ConceptTree
    source: Source
    rows: Counts  # where each of the history's papers is in `papers`
    history: History

    @cached_property
    def rolled_up(self) -> History:
        """With each paper counting for the concepts above its own too."""
        return replace(self.history, concepts=self.tree.rolled_up(self.history.concepts))

    def about(self, concept: int) -> History:
        """Rolled up for one concept only: for all, a concept's neighbours would be its parents."""
        own, whole = (
            self.history.concepts,
            only_columns(self.rolled_up.concepts, np.array([concept])),
        )
        return replace(self.history, concepts=own.maximum(whole))

    def corpus(self, graph: Graph) -> Corpus:
        """The history's papers, in its order."""
        authors, _ = subgraph.read_authorship(graph, self.papers)
        return Corpus(
            [self.papers.titles[row] for row in self.rows],
            [self.papers.abstracts[row] for row in self.rows],
            csr_array(authors)[self.rows],
            self.history.concepts,
        )


def read_dated(
    graph: Graph,
    tree: ConceptTree,
    only: PaperFilter = EVERY_PAPER,
    as_of: int | None = None,
    source: Source | None = None,
    about: str | None = None,
    abstracts: bool = False,
) -> DatedPapers:
    """With `about`, a kind of label that never names that concept is not chosen."""
    if as_of is not None:
        only = replace(only, last_year=min(as_of, only.last_year or as_of))
    papers, concepts = subgraph.read_papers(graph, only, abstracts), tree.concepts
    years = np.array([year or 0 for year in papers.years], np.int64)
    records: dict[Source, DatedPapers] = {}
    kind: Source
    for kind, read in (("subjects", subgraph.read_subjects), ("tags", subgraph.read_tags)):
        labels = csr_array(read(graph, papers, concepts) > 0, dtype=np.float32)
        rows = np.flatnonzero((years != 0) & (np.diff(labels.indptr) > 0))
        records[kind] = DatedPapers(papers, tree, kind, rows, History(years[rows], labels[rows]))
    if source is None:
        source = choose_source(records["subjects"].history, records["tags"].history)
        family = [concepts.position.get(id, -1) for id in tree.family(about or "")]
        having = [
            k for k, r in records.items() if np.isin(r.history.concepts.indices, family).any()
        ]
        source = having[0] if len(having) == 1 else source
    if len(records[source].history.papers_a_year) < 2:
        raise NothingToDoError(_why_not(years, source, only))
    return records[source]


def _why_not(years: Counts, source: Source, only: PaperFilter) -> str:
    if len(set(years.tolist()) - {0}) >= 2:
        advice = "Run `kg tag`." if source == "tags" else "Run `kg tag`, and count tags."
        return f"Trends need papers with {source} in two years or more. {advice}"
    which = "the graph has" if only == EVERY_PAPER else "the filters leave"
    return f"Trends need papers from two years or more, and {which} fewer."
