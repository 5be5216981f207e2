"""The broad fields, which papers belong to without naming them: the seeds' top two levels.

Sums of word vectors are too crude to tell that a knee operation is medicine, and the transformer
is too slow for every paper. So it reads a sample, and a linear map learns to imitate it.
"""

from collections.abc import Callable
from typing import Self

import numpy as np
from msgspec import Struct
from scipy.special import expit, softmax

from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.space import Shard, VectorSpace
from kg.support.arrays import Array, sample, unit
from kg.support.sparse import Matrix, matrix, shares
from kg.text.encoder import Encoder

_SAMPLE = 1200
_CHARACTERS = 220
_NEIGHBOUR_WEIGHT = 0.3
_COSINE_PER_VENUE_PAIR = 0.05
_LOG_ODDS_PER_COSINE = 25
# The best field is no field at all when its cosine is below these.
_LEAST_FOR_DISCIPLINE = 0.08
_LEAST_FOR_SUBFIELD = 0.28
_MOST_SCORE = 0.9


class Fields(Struct):
    """A classifier for the seeds' disciplines and subfields."""

    members: Array
    is_discipline: Array  # level 0; the others are subfields
    parents: Array  # subfields by disciplines
    venues: Matrix  # venues by fields
    imitation: Array
    vectors: Array
    prior: Array  # the logarithm of each discipline's share of the corpus
    threshold: float = 0.5

    @classmethod
    def fit(
        cls,
        corpus: TrainingData,
        members: Array,
        space: VectorSpace,
        encoder: Encoder,
        shard_of: Callable[[Array], Shard],
    ) -> Self:
        concepts = corpus.concepts
        rows = sample(np.arange(len(corpus.records)), _SAMPLE)
        names = [concepts.names[member] for member in members]
        texts = [f"{concepts.names[member]}. {concepts.definitions[member]}" for member in members]
        texts += [f"{t.title}. {t.body.strip()}" for t in (corpus.records.texts[r] for r in rows)]
        texts = [text[:_CHARACTERS] for text in texts]
        encoded, plain = encoder.encode(texts), _with_one(space.embed(space.lexicon.bag(texts)))
        imitation = np.linalg.solve(plain.T @ plain + np.eye(plain.shape[1]), plain.T @ encoded)
        imitation = imitation.astype(np.float32)

        venues = field_venues(corpus, space, members)
        of_venues = shares(venues) @ unit(_with_one(space.venue_vectors) @ imitation)
        own = encoder.encode(names) + encoded[: len(members)]
        is_discipline = np.array([concepts.seed_levels[member] == 0 for member in members])
        disciplines = np.array([concepts.ids[member] for member in members[is_discipline]], object)
        parents = [np.isin(disciplines, concepts.seed_parents[m]) for m in members[~is_discipline]]
        fields = cls(
            members,
            is_discipline,
            np.array(parents, bool).reshape(len(parents), len(disciplines)),
            venues.T.tocsr(),
            imitation,
            unit(own + _NEIGHBOUR_WEIGHT * of_venues),
            np.zeros(len(disciplines), np.float32),
        )
        cosines, _ = fields._cosines(space, shard_of(rows))
        for _ in range(3):
            fields.prior = np.log(fields._chances(cosines).mean(axis=0) + 0.01)
        return fields

    def score(self, space: VectorSpace, shard: Shard) -> Matrix:
        of_disciplines, of_subfields = self._cosines(space, shard)
        chances = self._chances(of_disciplines)
        disciplines = chances * _near_enough(of_disciplines, _LEAST_FOR_DISCIPLINE)

        under = np.where(self.parents.any(axis=1), chances @ self.parents.T, 0.3)
        log_odds = _LOG_ODDS_PER_COSINE * of_subfields + np.log(under + 0.01)
        subfields = np.exp(log_odds - log_odds.max(axis=1, keepdims=True, initial=-np.inf))
        subfields *= _near_enough(of_subfields, _LEAST_FOR_SUBFIELD)
        # A paper in a subfield is in the likeliest of its disciplines too.
        papers = np.arange(len(shard))
        for subfield in np.flatnonzero(self.parents.any(axis=1)):
            parent = np.where(self.parents[subfield], chances, -1).argmax(axis=1)
            np.maximum.at(disciplines, (papers, parent), subfields[:, subfield])

        scores = np.zeros((len(shard), len(self.members)), np.float32)
        scores[:, self.is_discipline], scores[:, ~self.is_discipline] = disciplines, subfields
        scores[np.diff(shard.own.words.indptr) == 0] = 0
        rows, columns = np.nonzero(scores > 0.05)
        values = _MOST_SCORE * scores[rows, columns]
        return matrix(rows, self.members[columns], shard.own.mentions.shape, values)

    def _cosines(self, space: VectorSpace, shard: Shard) -> tuple[Array, Array]:
        """Return the cosines to disciplines, drawn to their nearest subfield, and to subfields."""
        around = space.embed(shard.linked_words) + shard.venue @ space.venue_vectors
        extended = unit(shard.vectors + _NEIGHBOUR_WEIGHT * around)
        cosines = unit(_with_one(extended) @ self.imitation) @ self.vectors.T
        cosines += _COSINE_PER_VENUE_PAIR * (shard.venue @ self.venues).toarray()
        disciplines, subfields = cosines[:, self.is_discipline], cosines[:, ~self.is_discipline]
        for column, children in enumerate(self.parents.T):
            nearest = subfields[:, children].max(axis=1, initial=-1)
            disciplines[:, column] += (nearest - disciplines[:, column]).clip(0) / 2
        return disciplines, subfields

    def _chances(self, cosines: Array) -> Array:
        log_odds = _LOG_ODDS_PER_COSINE * cosines + self.prior
        return softmax(log_odds, axis=1) if log_odds.size else log_odds


def field_venues(corpus: TrainingData, space: VectorSpace, members: Array) -> Matrix:
    """Return fields by venues: 1 where a venue is named after a field, more for a given pair."""
    names = [corpus.venue_names.get(venue, "") for venue in space.venues.ids]
    named = Matrix(space.lexicon.spotter.count(names).T)
    concepts = [concept for concept, _ in corpus.concept_venues]
    given = matrix(concepts, range(len(concepts)), (named.shape[0], len(concepts)))
    venues = space.venues.columns([venue for _, venue in corpus.concept_venues])
    return (named.sign() + 4 * given @ venues)[members]


def _near_enough(cosines: Array, least: float) -> Array:
    return expit(_LOG_ODDS_PER_COSINE * (cosines - least))


def _with_one(vectors: Array) -> Array:
    return np.hstack([vectors, np.ones((len(vectors), 1), np.float32)])
