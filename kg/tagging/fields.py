"""The seeds' top two levels, which papers belong to without naming them.

Sums of word vectors are too crude to tell that a knee operation is medicine, and the transformer
is too slow for every paper. So it reads a sample, and a linear map learns to imitate it.
"""

from collections.abc import Callable
from typing import Self

import numpy as np
from msgspec import Struct
from scipy.special import expit, softmax

from kg.tagging.algebra import Array, Matrix, matrix, sample, shares
from kg.tagging.corpus import Corpus
from kg.tagging.space import Shard, Space
from kg.text.encoder import Encoder
from kg.text.vectors import unit

_SAMPLE = 1200
_CHARACTERS = 220
_LINK_WEIGHT = 0.3
_VENUE_WEIGHT = 0.3
_SHARPNESS = 25
_LEAST_COSINE = 0.2
_MOST_SCORE = 0.9


class Fields(Struct):
    members: Array
    is_top: Array
    parents: Array  # fields by fields
    imitation: Array
    vectors: Array
    prior: Array  # log odds, from how common each top field is in the corpus
    threshold: float = 0.5

    @classmethod
    def fit(
        cls,
        corpus: Corpus,
        members: Array,
        space: Space,
        encoder: Encoder,
        shard_of: Callable[[Array], Shard],
    ) -> Self:
        concepts = corpus.concepts
        names = [concepts.names[member] for member in members]
        described = [
            f"{concepts.names[m]}. {concepts.definitions[m]}"[:_CHARACTERS] for m in members
        ]
        rows = sample(np.arange(len(corpus.records)), _SAMPLE)
        papers = [corpus.records.texts[row] for row in rows]
        texts = [*described, *(f"{text.title}. {text.body}"[:_CHARACTERS] for text in papers)]
        encoded, plain = encoder.encode(texts), _with_one(space.embed(space.lexicon.bag(texts)))
        imitation = np.linalg.solve(plain.T @ plain + np.eye(plain.shape[1]), plain.T @ encoded)
        venues = unit(_with_one(space.venue_vectors) @ imitation)
        of_venues = shares(field_venues(corpus, space, members)) @ venues
        vectors = unit(encoder.encode(names) + encoded[: len(members)] + 0.3 * of_venues)
        ids = [concepts.ids[member] for member in members]
        parents = np.array([[id in concepts.seed_parents[m] for id in ids] for m in members])
        is_top = np.array([concepts.seed_levels[member] == 0 for member in members])
        fields = cls(members, is_top, parents, imitation, vectors, np.zeros(is_top.sum()))
        cosines = fields._cosines(space, shard_of(rows))
        for _ in range(3):
            fields.prior = np.log(fields._top_chances(cosines).mean(axis=0) + 0.01)
        return fields

    def score(self, space: Space, shard: Shard) -> Matrix:
        cosines = self._cosines(space, shard)
        top, lower = self.is_top, ~self.is_top
        scores = np.zeros_like(cosines)
        scores[:, top] = chances = self._top_chances(cosines)
        parents = self.parents[lower][:, top]
        has_parent = parents.any(axis=1)
        under = np.where(has_parent, chances @ parents.T, 0.3)
        log_odds = _SHARPNESS * cosines[:, lower] + np.log(under + 0.01)
        scores[:, lower] = np.exp(log_odds - log_odds.max(axis=1, keepdims=True, initial=-np.inf))
        scores[:, lower] *= expit(_SHARPNESS * (cosines[:, lower] - _LEAST_COSINE - 0.08))
        # The best of the fields is no field at all when all are far away.
        scores[:, top] *= expit(_SHARPNESS * (self._reach(cosines) - _LEAST_COSINE + 0.05))
        scores[np.diff(shard.own.words.indptr) == 0] = 0
        rows, columns = np.nonzero(scores > 0.05)
        values = _MOST_SCORE * scores[rows, columns]
        return matrix(rows, self.members[columns], shard.own.mentions.shape, values)

    def _cosines(self, space: Space, shard: Shard) -> Array:
        linked, venue = space.embed(shard.linked_words), shard.venue @ space.venue_vectors
        extended = unit(shard.vectors + _LINK_WEIGHT * linked + _VENUE_WEIGHT * venue)
        return unit(_with_one(extended) @ self.imitation) @ self.vectors.T

    def _reach(self, cosines: Array) -> Array:
        """For each top field, the mean of its own cosine and the best among it and its children."""
        reach = cosines[:, self.is_top]
        for column, field in enumerate(np.flatnonzero(self.is_top)):
            family = [field, *np.flatnonzero(self.parents[:, field])]
            reach[:, column] = (reach[:, column] + cosines[:, family].max(axis=1)) / 2
        return reach

    def _top_chances(self, cosines: Array) -> Array:
        log_odds = _SHARPNESS * self._reach(cosines) + self.prior
        return softmax(log_odds, axis=1) if log_odds.size else log_odds


def field_venues(corpus: Corpus, space: Space, members: Array) -> Matrix:
    """Fields by venues: the pairs that the user gave, and the venues named after a field."""
    names = [corpus.venue_names.get(venue, "") for venue in space.venues.ids]
    named = Matrix(space.lexicon.spotter.count(names).T)
    concepts, venues = ([pair[side] for pair in corpus.concept_venues] for side in (0, 1))
    given = matrix(concepts, range(len(concepts)), (named.shape[0], len(concepts)))
    return (named + 3 * given @ space.venues.columns(venues))[members]


def _with_one(vectors: Array) -> Array:
    return np.hstack([vectors, np.ones((len(vectors), 1), np.float32)])
