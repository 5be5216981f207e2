"""Reads the dated papers of the graph, with their subjects and tags."""

from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import get_args

import numpy as np
import pandas as pd
from scipy.sparse import csr_array

from kg.analysis.tree import ConceptTree
from kg.analysis.trends import shares
from kg.analysis.trends.history import Counts, History, Source, steadiest_source
from kg.analysis.view import GraphView
from kg.errors import NothingToDoError
from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.graph.paper_arrays import PaperArrays
from kg.stages.embedding.corpus import Corpus
from kg.support.sparse import Matrix, only_columns


@dataclass(frozen=True)
class DatedPapers:
    """The papers that have a year and a label. `source` names the kinds of label."""

    papers: PaperArrays
    tree: ConceptTree
    source: str
    rows: Counts  # where each of the history's papers is in `papers`
    history: History
    undated: Matrix  # the labels of the papers without a year
    steady: "DatedPapers | None" = None

    @property
    def comparable(self) -> "DatedPapers":
        """Return the papers under one kind of label, where indexing has changed over the years."""
        return self.steady or self

    @cached_property
    def unlisted(self) -> list[int]:
        """Return the places of the concepts that are of another type than was asked for."""
        return [self.tree.concepts.position[id] for id in self.tree.unlisted]

    @cached_property
    def trends(self) -> pd.DataFrame:
        """Return the concepts that rise or fade, each with all of its recent papers."""
        baseline, recent = self.history.periods()
        if not all(len(self.comparable.history.within(period)) for period in (baseline, recent)):
            raise NothingToDoError("No kind of label covers both periods. Run `kg tag`.")
        found = shares.trends(self.comparable.rolled_up, baseline, recent)
        found = found.drop(self.unlisted, errors="ignore")
        return found.assign(papers=self.rolled_up.count(recent)[0][found.index])

    @cached_property
    def rolled_up(self) -> History:
        """Return the history with each paper counting for the concepts above its own too."""
        return replace(self.history, concepts=self.tree.rolled_up(self.history.concepts))

    def about(self, concept: int) -> History:
        """Roll up one concept only: with all, a concept's neighbours would be its parents."""
        own, whole = (
            self.history.concepts.sorted_indices(),
            only_columns(self.rolled_up.concepts, np.array([concept])),
        )
        return replace(self.history, concepts=own.maximum(whole))

    def corpus(self, graph: Graph, texts: subgraph.Papers) -> Corpus:
        """Return the history's papers, in its order, from the texts that it was read with."""
        authors, _ = subgraph.read_authorship(graph, texts)
        return Corpus(
            [texts.titles[row] for row in self.rows],
            [texts.abstracts[row] for row in self.rows],
            csr_array(authors)[self.rows],
            self.history.concepts.sorted_indices(),
        )


def read_dated(
    view: GraphView, source: Source | None = None, texts: subgraph.Papers | None = None
) -> DatedPapers:
    """Read subjects and tags together, as every count does, unless `source` names one kind.

    With `texts`, the papers are those, in that order.
    """
    if texts is not None:
        return _dated(view, view.papers.among(texts.nodes), source)
    name = f"dated {view.concept_type} {source}"
    return view.keep(name, lambda: _dated(view, view.papers, source))


def _dated(view: GraphView, papers: PaperArrays, source: Source | None) -> DatedPapers:
    tree, years = view.tree, papers.years.astype(np.int64)
    labels = {k: papers.columns(k, tree.names) for k in get_args(Source) if source in (k, None)}

    def under(*kinds: Source) -> DatedPapers:
        own = reduce(Matrix.maximum, (labels[kind] for kind in kinds))
        rows = np.flatnonzero((years != 0) & (np.diff(own.indptr) > 0))
        history = History(years[rows], own[rows])
        return DatedPapers(papers, tree, " and ".join(kinds), rows, history, own[years == 0])

    kinds = [kind for kind in labels if labels[kind].nnz] or [source or "tags"]
    whole = under(*kinds)
    if len(whole.history.papers_a_year) < 2:
        raise NothingToDoError(_why_not(years, source, view.only))
    steady = steadiest_source(whole.history, {kind: under(kind).history for kind in kinds})
    return replace(whole, steady=under(steady)) if steady else whole


def _why_not(years: Counts, source: Source | None, only: PaperFilter) -> str:
    if len(np.unique(years[years != 0])) >= 2:
        advice = "Leave out --source." if source == "subjects" else "Run `kg tag`."
        return f"Trends need papers with {source or 'concepts'} in two years or more. {advice}"
    which = "the graph has" if only == EVERY_PAPER else "the filters leave"
    return f"Trends need papers from two years or more, and {which} fewer."
