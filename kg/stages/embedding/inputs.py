"""Reads some or all of the papers from the graph, with the concepts that they are about."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.stages.embedding.corpus import Corpus, subjects_else_tags
from kg.stages.embedding.model import Embeddings, Model, along_thesaurus
from kg.stages.embedding.names import encode_names
from kg.support.arrays import Rows, Vectors
from kg.support.sparse import count_words
from kg.text.encoder import Encoder


@dataclass(frozen=True)
class EmbeddingInputs:
    """The papers and concepts read from the graph, and the corpus that they make."""

    papers: subgraph.Papers
    author_ids: list[str]
    concepts: subgraph.Concepts
    in_use: Rows  # the concepts that have a paper here: the corpus's columns
    corpus: Corpus

    @classmethod
    def read(cls, graph: Graph, only: PaperFilter = EVERY_PAPER) -> "EmbeddingInputs":
        papers, concepts = subgraph.read_papers(graph, only), subgraph.read_concepts(graph)
        authors, author_ids = subgraph.read_authorship(graph, papers)
        about = subjects_else_tags(
            csr_array(subgraph.read_subjects(graph, papers, concepts)),
            csr_array(subgraph.read_tags(graph, papers, concepts)),
        )
        corpus = Corpus(papers.titles, papers.abstracts, csr_array(authors), about)
        in_use = corpus.concepts_in_use()
        return cls(papers, author_ids, concepts, in_use, corpus.about(in_use))

    @classmethod
    def read_since(cls, graph: Graph, revision: int, known: Sequence[str]) -> "EmbeddingInputs":
        """Only the papers written after a revision. The `known` concepts count as in use too."""
        papers, concepts = (
            subgraph.read_papers(graph, since=revision),
            subgraph.read_concepts(graph),
        )
        found = {row["id"]: row for row in graph.stream("embedding/recent", since=revision)}
        authors = [found[paper]["authors"] for paper in papers.ids]
        about = [found[paper]["concepts"] for paper in papers.ids]
        author_ids, wanted = sorted(set().union(*authors)), set(known).union(*about)
        in_use = np.flatnonzero([concept in wanted for concept in concepts.ids])
        matrices = (
            count_words(authors, author_ids).sign(),
            count_words(about, concepts.ids)[:, in_use].sign(),
        )
        return cls(
            papers, author_ids, concepts, in_use, Corpus(papers.titles, papers.abstracts, *matrices)
        )

    def used(self, column: Sequence[str]) -> list[str]:
        """One of the concepts' lists, cut to the concepts in use."""
        return [column[index] for index in self.in_use]

    def name_vectors(self, encoder_name: str, cache_dir: Path) -> Vectors:
        names, definitions = self.used(self.concepts.names), self.used(self.concepts.definitions)
        return encode_names(Encoder(encoder_name, cache_dir), names, definitions)

    def concept_vectors(
        self, graph: Graph, model: Model, learned: Embeddings, cache_dir: Path
    ) -> Vectors:
        vectors = learned.concepts
        if blend := model.blend:
            vectors = blend.apply(vectors, self.name_vectors(blend.encoder_name, cache_dir))
        if model.uses_thesaurus:
            broader = csr_array(subgraph.read_broader(graph, self.concepts))
            vectors = along_thesaurus(vectors, broader[self.in_use][:, self.in_use])
        return vectors
