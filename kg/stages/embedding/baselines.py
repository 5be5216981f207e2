"""The two methods that Galke et al. compare with: DeepWalk and latent semantic analysis."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from kg.stages.embedding.corpus import DIMENSIONS, Corpus
from kg.stages.embedding.encoders import Lsa
from kg.stages.embedding.neighbours import Coauthored, Neighbours
from kg.stages.embedding.words import learn_vocabulary
from kg.support.arrays import Rows, Vectors, widened
from kg.support.optional import library

WALKS = 400
PUBLISHED_WALKS = 40_000
_EPOCHS = 5


def train_lsa(corpus: Corpus, seed: int) -> Lsa:
    vocabulary, counts = learn_vocabulary(corpus, abstracts=False)
    tfidf = TfidfTransformer().fit(counts)
    rank = min(DIMENSIONS, *counts.shape)
    _, _, axes = randomized_svd(tfidf.transform(counts), rank, n_iter=_EPOCHS, random_state=seed)
    return Lsa(vocabulary, tfidf.idf_.astype(np.float32), widened(axes.T, DIMENSIONS))


def deepwalk(
    corpus: Corpus, seed: int, walks: int = WALKS, epochs: int | None = None, workers: int = 1
) -> Vectors:
    """Learn a vector for each concept, all of which need papers. One worker repeats exactly."""
    model = library("gensim", "DeepWalk").models.Word2Vec(
        Walks(corpus, walks, seed),
        vector_size=DIMENSIONS,
        window=3,
        min_count=1,
        sg=1,
        hs=1,
        negative=0,
        epochs=epochs or _EPOCHS,
        seed=seed,
        workers=workers,
    )
    return model.wv[[str(concept) for concept in range(corpus.concepts.shape[1])]]


class Walks:
    """Walks of three nodes: a concept, a paper of it, and a concept or co-authored paper of that.

    Concepts are numbered first, then papers. The walks are drawn again for each pass, not kept.
    """

    def __init__(self, corpus: Corpus, per_concept: int, seed: int) -> None:
        self.per_concept, self.seed = per_concept, seed
        self.starts = np.arange(corpus.concepts.shape[1])
        self.papers_of = Neighbours(csr_array(corpus.concepts.T))
        self.concepts_of = Neighbours(corpus.concepts)
        self.cliques = Coauthored(corpus.authors)
        self.coauthored = corpus.authors @ (corpus.authors.sum(axis=0) - 1)

    def __iter__(self) -> Iterator[list[str]]:
        rng = np.random.default_rng(self.seed)
        # gensim's hierarchical softmax hangs on tokens that are not strings.
        tokens = np.arange(len(self.starts) + len(self.coauthored)).astype(str).astype(object)
        for _ in range(self.per_concept):
            yield from tokens[self._one_each(rng)].tolist()

    def _one_each(self, rng: np.random.Generator) -> Rows:
        concepts = rng.permutation(self.starts)
        papers = self.papers_of.sample(concepts, 1, rng).ravel()
        subjects = self.concepts_of.counts[papers]
        last = np.where(
            rng.random(len(papers)) * (subjects + self.coauthored[papers]) < subjects,
            self.concepts_of.sample(papers, 1, rng).ravel(),
            self.cliques.sample(papers, 1, rng).ravel() + len(concepts),
        )
        return np.column_stack([concepts, papers + len(concepts), last])
