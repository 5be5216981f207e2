"""Reads some or all of the papers from the graph, with the concepts that they are about."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from kg.filters import EVERY_PAPER, PaperFilter
from kg.graph import subgraph
from kg.graph.connection import Graph
from kg.graph.shards import read_shard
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
    def in_shards(
        cls, graph: Graph, ids: Iterable[list[str]], known: Collection[str] | None = None
    ) -> Iterator["EmbeddingInputs"]:
        """Read shards whose columns are all concepts in use, or else the `known` and their own."""
        concepts = subgraph.read_concepts(graph)
        use = {row["id"]: row["is_subject"] for row in graph.read("subgraph/use")}
        is_subject = np.array([use.get(id, False) for id in concepts.ids], bool)

        def read(own: list[str]) -> EmbeddingInputs:
            shard = read_shard(graph, own, "authors", "subjects", "tags")
            author_ids = sorted(set().union(*shard.authors))
            subjects, tags = (
                count_words(each, concepts.ids) for each in (shard.subjects, shard.tags)
            )
            about = subjects_else_tags(subjects, tags, is_subject)
            wanted = (
                use if known is None else {*known, *(concepts.ids[c] for c in {*about.indices})}
            )
            in_use = np.flatnonzero([id in wanted for id in concepts.ids])
            authors, papers = count_words(shard.authors, author_ids).sign(), shard.papers
            corpus = Corpus(papers.titles, papers.abstracts, authors, about[:, in_use])
            return cls(papers, author_ids, concepts, in_use, corpus)

        return map(read, ids)

    def used(self, column: Sequence[str]) -> list[str]:
        """Cut one of the concepts' lists to the concepts in use."""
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
