"""Tells whether a paper means a concept by its name, or something else of that name."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from msgspec import Struct

from kg.graph.subgraph import Concepts
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.features import Text, TextFeatures
from kg.stages.tagging.signals import Signals
from kg.stages.tagging.space import Shard, VectorSpace
from kg.support.arrays import Array, unit
from kg.support.sparse import Matrix, products_at, row_of, top, values_at, where, with_values
from kg.text.encoder import Encoder
from kg.text.languages import ENGLISH
from kg.text.tokens import normalise, split_qualifier
from kg.text.vectors import are_everyday_words

# Cosines between a definition and the papers that use its name in that sense begin about here.
_FIT_OF_ONE_PAPER = 0.1
_FIT_OF_MANY = 0.24
_LOG_ODDS_PER_MISFIT = 20
_WRONG_NAMESAKE = 3
_UNSUPPORTED = 8
_TITLES = 6
_DRIFT = (0.1, 0.2)  # cosines between which doubt sets in
_SUPPORT = 0.25  # of a definition's telling words, at least so many turn up in the right papers
_EVERYDAY_ZIPF = 5.2
_UNNAMED = 0.6
_MISSING_WORDS = 2


class Senses(Struct):
    """Word sense disambiguation by definitions."""

    ambiguous: Array  # sorted: the defined concepts whose name has other meanings too
    meanings: Array  # of their definitions, apart from the name itself
    misfit: Array  # how far the corpus's use of the name falls short of the definition
    namesakes: Array  # the same number for "Mercury (planet)" and "Mercury (element)"
    unsupported: Array | None = None  # from 0 to 1, for every concept

    @classmethod
    def fit(
        cls,
        corpus: TrainingData,
        texts: Sequence[Text],
        space: VectorSpace,
        features: TextFeatures,
        encoder: Encoder,
    ) -> Self:
        concepts = corpus.concepts
        headings, qualifiers = zip(*map(split_qualifier, concepts.names), strict=True)
        keys = [f"{s} {normalise(h)}" for s, h in zip(concepts.schemes, headings, strict=True)]
        _, namesakes, sizes = np.unique(
            np.array(keys, object), return_inverse=True, return_counts=True
        )
        is_defined = np.diff(space.definitions.indptr) > 0
        has_rivals = (sizes[namesakes] > 1) | (np.array(qualifiers, object) != "")
        ambiguous = np.flatnonzero(
            is_defined & (has_rivals | are_everyday_words(headings, encoder.name))
        )
        names = space.embed(space.lexicon.bag([headings[concept] for concept in ambiguous]))
        meanings = _apart_from(space.embed(space.definitions[ambiguous]), names)
        papers = features.mentions[:, ambiguous].sign().T
        contexts = _apart_from(papers @ space.embed(features.words), names)
        count = papers.sum(axis=1)
        expected = _FIT_OF_ONE_PAPER + (_FIT_OF_MANY - _FIT_OF_ONE_PAPER) * count / (count + 8)
        misfit = np.where(count > 0, expected - np.einsum("ij,ij->i", contexts, meanings), 0)
        if space.lexicon.language != ENGLISH:  # the next check was measured on English alone
            return cls(ambiguous, meanings, misfit, namesakes[ambiguous])
        unsupported = _unsupported(corpus.broader, space, features)
        # An encyclopaedia's words are often missing, so the encoder must hear another sense too.
        if len(doubted := np.flatnonzero(unsupported)):
            drift = _drift(doubted, concepts, texts, features, encoder)
            unsupported[doubted] *= np.interp(drift, _DRIFT, (0, 1))
        return cls(ambiguous, meanings, misfit, namesakes[ambiguous], unsupported)

    def doubt(self, shard: Shard, pairs: Matrix, signals: Signals) -> Array:
        """Return the log odds against each pair."""
        doubt = ~signals["spotted"] * (_UNNAMED + _MISSING_WORDS * (1 - signals["coverage"]))
        unsure = pairs[:, self.ambiguous]
        fit = products_at(unsure, shard.vectors, self.meanings)
        misfit = 0.7 * self.misfit[unsure.indices] + 0.3 * (_FIT_OF_ONE_PAPER + 0.03 - fit)
        rivalry = row_of(unsure).astype(np.int64) * pairs.shape[1] + self.namesakes[unsure.indices]
        order = np.lexsort((misfit - fit, rivalry))
        is_beaten = np.ones(unsure.nnz, bool)
        is_beaten[order[np.unique(rivalry[order], return_index=True)[1]]] = False
        against = _LOG_ODDS_PER_MISFIT * misfit.clip(0) + _WRONG_NAMESAKE * is_beaten
        doubt[np.isin(pairs.indices, self.ambiguous)] += against
        if self.unsupported is not None:
            doubt += _UNSUPPORTED * self.unsupported[pairs.indices]
        return doubt


def _unsupported(broader: Matrix, space: VectorSpace, features: TextFeatures) -> Array:
    """Measure how clearly a concept's papers lack the words of its definition and parents.

    Holography is done with lasers, says its scope note, and no paper on string theory has one.
    Parents alone say too little: a paper on Brazil need not mention South America.
    """
    from wordfreq import zipf_frequency

    mentions = features.mentions.sign().T.tocsr()
    papers = mentions @ features.has_abstract
    glosses = (space.definitions + broader @ space.names).sign()
    is_judged = (papers > 0) & (np.diff(space.definitions.indptr) > 0)
    glosses = where(glosses, is_judged[row_of(glosses)] & (values_at(glosses, space.names) == 0))
    words, place = np.unique(glosses.indices, return_inverse=True)
    zipf = np.array([zipf_frequency(space.lexicon.words[word], "en") for word in words])
    weights = (_EVERYDAY_ZIPF - zipf).clip(0, 2)[place]
    is_met = products_at(glosses, mentions, features.words.T.tocsr()) > 0
    # A word that so many papers would have by chance is half the evidence.
    by_chance = features.words.sign().mean(axis=0)[glosses.indices] * papers[row_of(glosses)] > 2
    evidence = weights * is_met * np.where(by_chance, 0.5, 1)
    total, met = (with_values(glosses, each).sum(axis=1) for each in (weights, evidence))
    sureness = np.interp(papers, (6, 16), (0, 1)) * np.interp(total, (2, 6), (0, 1))
    return sureness * (1 - met / (_SUPPORT * total + 1e-9)).clip(0)


def _drift(
    doubted: Array,
    concepts: Concepts,
    texts: Sequence[Text],
    features: TextFeatures,
    encoder: Encoder,
) -> Array:
    """Measure how much better a concept's papers fit its bare name than its defined one."""
    papers = top((features.mentions + 5 * features.in_title)[:, doubted].T.tocsr(), _TITLES).sign()
    rows = np.unique(papers.indices)
    titles = unit(papers[:, rows] @ encoder.encode([texts[row].title for row in rows]))
    names = encoder.encode([concepts.names[concept] for concept in doubted])
    defined = encoder.encode(
        [f"{concepts.names[c]}: {concepts.definitions[c][:200]}" for c in doubted]
    )
    return np.einsum("ij,ij->i", titles, names - defined)


def _apart_from(vectors: Array, directions: Array) -> Array:
    return unit(vectors - np.einsum("ij,ij->i", vectors, directions)[:, None] * directions)
