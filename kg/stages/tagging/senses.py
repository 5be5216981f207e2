"""Tells whether a paper means a concept by its name, or something else of that name."""

from typing import Self

import numpy as np
from msgspec import Struct

from kg.graph.subgraph import Concepts
from kg.stages.tagging.features import TextFeatures
from kg.stages.tagging.signals import Signals
from kg.stages.tagging.space import Shard, VectorSpace
from kg.support.arrays import Array, unit
from kg.support.sparse import Matrix, products_at, row_of
from kg.text.tokens import normalise, split_qualifier
from kg.text.vectors import are_everyday_words

# Cosines between a definition and the papers that use its name in that sense begin about here.
_FIT_OF_ONE_PAPER = 0.1
_FIT_OF_MANY = 0.24
_LOG_ODDS_PER_MISFIT = 20
_WRONG_NAMESAKE = 3
_UNNAMED = 0.6
_MISSING_WORDS = 2


class Senses(Struct):
    """Word sense disambiguation by definitions."""

    ambiguous: Array  # sorted: the defined concepts whose name has other meanings too
    meanings: Array  # of their definitions, apart from the name itself
    misfit: Array  # how far the corpus's use of the name falls short of the definition
    namesakes: Array  # the same number for "Mercury (planet)" and "Mercury (element)"

    @classmethod
    def fit(
        cls, concepts: Concepts, space: VectorSpace, features: TextFeatures, encoder: str
    ) -> Self:
        headings, qualifiers = zip(*map(split_qualifier, concepts.names), strict=True)
        keys = [f"{s} {normalise(h)}" for s, h in zip(concepts.schemes, headings, strict=True)]
        _, namesakes, sizes = np.unique(
            np.array(keys, object), return_inverse=True, return_counts=True
        )
        is_defined = np.diff(space.definitions.indptr) > 0
        has_rivals = (sizes[namesakes] > 1) | (np.array(qualifiers, object) != "")
        ambiguous = np.flatnonzero(
            is_defined & (has_rivals | are_everyday_words(headings, encoder))
        )
        names = space.embed(space.lexicon.bag([headings[concept] for concept in ambiguous]))
        meanings = _apart_from(space.embed(space.definitions[ambiguous]), names)
        papers = features.mentions[:, ambiguous].sign().T
        contexts = _apart_from(papers @ space.embed(features.words), names)
        count = papers.sum(axis=1)
        expected = _FIT_OF_ONE_PAPER + (_FIT_OF_MANY - _FIT_OF_ONE_PAPER) * count / (count + 8)
        misfit = np.where(count > 0, expected - np.einsum("ij,ij->i", contexts, meanings), 0)
        return cls(ambiguous, meanings, misfit, namesakes[ambiguous])

    def doubt(self, shard: Shard, pairs: Matrix, signals: Signals) -> Array:
        """Log odds against each pair."""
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
        return doubt


def _apart_from(vectors: Array, directions: Array) -> Array:
    return unit(vectors - np.einsum("ij,ij->i", vectors, directions)[:, None] * directions)
