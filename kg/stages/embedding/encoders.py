"""Trained encoders: each maps any papers to vectors, with no torch and no table of concepts.

A concept's vector is the mean of its papers' vectors. For a GCN that is its second layer,
whose weights commute with the mean.
"""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from kg.stages.embedding.corpus import DIMENSIONS, PAPERS_AT_ONCE, Corpus
from kg.stages.embedding.neighbours import Coauthored
from kg.stages.embedding.words import tokenized
from kg.support.arrays import Rows, Vectors, blocks, unit
from kg.support.sparse import count_words, shares, unit_rows


@dataclass(frozen=True)
class Lsa:
    """Latent semantic analysis: a truncated SVD of TF-IDF."""

    vocabulary: list[str]
    idf: Vectors
    components: Vectors

    def encode(self, corpus: Corpus) -> Vectors:
        counts = count_words(tokenized(corpus, abstracts=False), self.vocabulary)
        return unit_rows(csr_array(counts * self.idf)) @ self.components


@dataclass(frozen=True)
class _Layers:
    """The weights of a two-layer GCN."""

    vocabulary: list[str]
    words: Vectors
    first_weight: Vectors
    first_bias: Vectors
    second_weight: Vectors
    second_bias: Vectors

    def convolve(self, neighbourhoods: Vectors) -> Vectors:
        hidden = neighbourhoods @ self.first_weight.T + self.first_bias
        skipped = np.hstack([hidden, np.maximum(hidden, 0)])
        return skipped @ self.second_weight.T + self.second_bias


@dataclass(frozen=True)
class PublishedGcn(_Layers):
    """Galke et al.'s GCN: the mean word of a title, averaged over a paper's co-author clique."""

    def encode(self, corpus: Corpus) -> Vectors:
        counts = count_words(tokenized(corpus, abstracts=False), self.vocabulary)
        texts, cliques = shares(counts) @ self.words, Coauthored(corpus.authors)
        vectors = np.empty((len(corpus), DIMENSIONS), np.float32)
        for papers in blocks(len(corpus), PAPERS_AT_ONCE):
            vectors[papers] = self.convolve(cliques.mean(papers, texts))
        return vectors


@dataclass(frozen=True)
class Gcn(_Layers):
    """The default: a paper's own text, its clique's and its concepts', each with its weights."""

    text_centre: Vectors

    def encode(self, corpus: Corpus) -> Vectors:
        counts = count_words(tokenized(corpus, abstracts=True), self.vocabulary)
        relations = Relations(corpus, counts, self.words, self.text_centre)
        vectors = np.empty((len(corpus), DIMENSIONS), np.float32)
        for papers in blocks(len(corpus), PAPERS_AT_ONCE):
            vectors[papers] = self.convolve(relations.gather(papers))
        return vectors


class Relations:
    """What the default's first layer reads: the mean text in three neighbourhoods of a paper."""

    def __init__(self, corpus: Corpus, counts: csr_array, words: Vectors, centre: Vectors) -> None:
        self._texts = np.empty((len(corpus), words.shape[1]), np.float32)
        for papers in blocks(len(corpus), PAPERS_AT_ONCE):
            texts = unit(counts[papers].sign() @ words)
            self._texts[papers] = unit(texts - centre) * texts.any(axis=1, keepdims=True)
        self._cliques = Coauthored(corpus.authors)
        self._concepts = corpus.concepts
        self._concept_texts = unit(corpus.concepts.T @ self._texts)

    def of_all(self) -> Vectors:
        """Gather every paper's inputs, in blocks, since a block needs three times its own size."""
        inputs = np.empty((len(self._texts), 3 * self._texts.shape[1]), np.float32)
        for papers in blocks(len(inputs), PAPERS_AT_ONCE // 5):
            inputs[papers] = self.gather(papers)
        return inputs

    def gather(self, papers: Rows) -> Vectors:
        own = self._texts[papers]
        by_concept = unit(self._concepts[papers] @ self._concept_texts)
        # A paper with no concept is the whole of its own topic.
        by_concept = np.where(by_concept.any(axis=1, keepdims=True), by_concept, own)
        gathered = np.hstack([own, self._cliques.mean(papers, self._texts), by_concept])
        gathered *= np.float32(own.shape[1] ** 0.5)  # inputs of about unit variance
        return gathered


PaperEncoder = Lsa | PublishedGcn | Gcn
