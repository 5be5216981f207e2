"""The scoring of Shen et al. (2018), section 2.2: the cosine of extended texts."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.features import Lexicon, Text, TextFeatures
from kg.stages.tagging.fields import field_venues
from kg.stages.tagging.space import Shard, VectorSpace
from kg.support.arrays import Array, unit
from kg.support.optional import library
from kg.support.sparse import Matrix, matrix, only_columns, products_at, top, unit_rows, with_values
from kg.text.stems import stemmer
from kg.text.tokens import split

_DIMENSIONS = 100
_MOST_CANDIDATES = 400
_LINK_WEIGHT = 0.5
_VENUE_WEIGHT = 0.2


class Features(NamedTuple):
    """Shen et al.'s four feature types, a row a text."""

    words: Matrix
    entities: Matrix
    word_vectors: Array
    entity_vectors: Array


class Shen(Struct, dict=True):
    """The published tagger."""

    members: Array
    fields: Array  # the top two levels, which are candidates for every paper
    entity_weights: Array
    entity_vectors: Array
    concept_words: Matrix
    concept_entities: Matrix
    threshold: float = 0.35

    @classmethod
    def fit(
        cls,
        corpus: TrainingData,
        members: Array,
        fields: Array,
        space: VectorSpace,
        features: TextFeatures,
        entity_vectors: Array,
    ) -> Self:
        size = len(corpus.concepts)
        weights = np.log((features.words.shape[0] + 2) / (features.mentioned.sum(axis=0) + 1))
        spread = matrix(fields, range(len(fields)), (size, len(fields)))
        venues = _VENUE_WEIGHT * spread @ unit_rows(field_venues(corpus, space, fields))
        defining = unit_rows(space.lexicon.spotter.count(corpus.concepts.definitions))
        itself = matrix(range(size), range(size), (size, size))
        words = space.concept_words + venues @ unit_rows(space.venues.words)
        entities = itself + 0.4 * defining + venues @ unit_rows(space.venues.mentions)
        return cls(members, fields, weights, entity_vectors, words, entities)

    def score(self, space: VectorSpace, shard: Shard) -> Matrix:
        pairs, cosines = self.cosines(space, shard)
        # Each of the four parts has unit length, so this is the cosine of their concatenation.
        return with_values(pairs, np.mean(cosines, axis=0).clip(0, 1))

    def cosines(self, space: VectorSpace, shard: Shard) -> tuple[Matrix, list[Array]]:
        """Return the candidates, and their cosine by each of the four types of feature."""
        words = shard.own.words + _LINK_WEIGHT * unit_rows(shard.linked_words)
        words += _VENUE_WEIGHT * unit_rows(shard.venue @ space.venues.words)
        entities = unit_rows(shard.own.mentions + shard.own.in_title)
        entities += _LINK_WEIGHT * unit_rows(shard.linked_mentions)
        entities += _VENUE_WEIGHT * unit_rows(shard.venue @ space.venues.mentions)
        rows = np.repeat(np.arange(len(shard)), len(self.fields))
        pairs = top(only_columns(entities, self.members), _MOST_CANDIDATES)
        pairs += matrix(rows, np.tile(self.fields, len(shard)), pairs.shape)
        papers = self._features(space, words, entities)
        concepts = self._features(space, self.concept_words, self.concept_entities)
        return pairs, [products_at(pairs, *sides) for sides in zip(papers, concepts, strict=True)]

    def _features(self, space: VectorSpace, words: Matrix, entities: Matrix) -> Features:
        entities = with_values(entities, entities.data * self.entity_weights[entities.indices])
        return Features(
            unit_rows(words),
            unit_rows(entities),
            space.embed(words),
            unit(entities @ self.entity_vectors),
        )


def skip_gram(lexicon: Lexicon, texts: Sequence[Text]) -> tuple[Array, Array]:
    """Train vectors for the lexicon's words and for the concepts together, on the texts."""
    word2vec = library("gensim", "Shen et al.'s tagger").models.Word2Vec
    sentences = []
    for text in (f"{text.title}\n{text.body}" for text in texts):
        places = [
            [stemmer(lexicon.language)(word)] if word[0].isalnum() else [] for word in split(text)
        ]
        for mention in lexicon.spotter.find(text):
            if not mention.nested:
                places[mention.start].append(f"#{mention.concept}")
        sentences.append([token for place in places for token in place])
    keys = [*lexicon.words, *(f"#{concept}" for concept in range(len(lexicon.labels)))]
    table = np.zeros((len(keys), _DIMENSIONS), np.float32)
    if any(sentences):
        # One worker, because several give different vectors each time.
        model = word2vec(sentences, vector_size=_DIMENSIONS, sg=1, min_count=1, workers=1, seed=0)
        known = [row for row, key in enumerate(keys) if key in model.wv]
        table[known] = model.wv[[keys[row] for row in known]] - model.wv.vectors.mean(axis=0)
    return unit(table[: len(lexicon.words)]), unit(table[len(lexicon.words) :])
