"""Papers, venues and concepts as bags of words, bags of concepts and vectors."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from msgspec import Struct

from kg.stages.tagging.corpus import Records, TrainingData
from kg.stages.tagging.features import Lexicon, TextFeatures
from kg.support.arrays import Array, unit
from kg.support.sparse import Matrix, matrix, number_words, row_of, shares, top, with_values
from kg.text.tokens import split_qualifier, uninvert

_CONCEPTS_PER_VENUE = 300
_DEFINITION_CHARACTERS = 300


@dataclass(frozen=True)
class Shard:
    """Some papers with all that their scores depend on, apart from the model."""

    ids: list[str]
    titles: list[str]
    authors: list[list[str]]
    own: TextFeatures
    vectors: Array
    encoded: Array  # by the transformer; it has no columns unless that was asked for
    venue: Matrix  # 1 in the column of the paper's venue
    # Means over the papers that it cites or is cited by.
    linked_words: Matrix
    linked_mentions: Matrix
    linked_subjects: Matrix

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def kept(self) -> dict[object, Any]:
        """Hold what was worked out for these papers and is needed again."""
        return {}


class Venues(Struct, dict=True):
    """The extended text of each venue: its name and a sample of its papers."""

    ids: list[str]
    words: Matrix
    mentions: Matrix  # the share of its papers that mention each concept

    @classmethod
    def fit(
        cls, corpus: TrainingData, lexicon: Lexicon, features: TextFeatures, rows: Array
    ) -> Self:
        of_paper = [corpus.records.venues[row] for row in rows]
        ids = sorted(set(of_paper) - {""})
        venues = cls(ids, features.words, features.mentions)
        papers = venues.columns(of_paper).T.tocsr()
        # One paper says little about its venue.
        papers = with_values(papers, 1 / (np.diff(papers.indptr) + 3)[row_of(papers)])
        names = lexicon.bag([corpus.venue_names.get(venue, "") for venue in ids])
        venues.words = top(papers @ features.words + 0.2 * names, _CONCEPTS_PER_VENUE)
        venues.mentions = top(papers @ features.mentioned, _CONCEPTS_PER_VENUE)
        return venues

    @cached_property
    def position(self) -> dict[str, int]:
        return {venue: column for column, venue in enumerate(self.ids)}

    def columns(self, venues: list[str]) -> Matrix:
        return matrix(*number_words(([venue] for venue in venues), self.position))


class VectorSpace(Struct, dict=True):
    """The vocabulary and word vectors in which papers and concepts are compared."""

    lexicon: Lexicon
    word_vectors: Array
    venues: Venues
    names: Matrix  # the words of each concept's name
    synonyms: Matrix
    definitions: Matrix
    encoded: Array

    @classmethod
    def fit(
        cls,
        corpus: TrainingData,
        lexicon: Lexicon,
        word_vectors: Array,
        venues: Venues,
        encoded: Array,
    ) -> Self:
        concepts = corpus.concepts
        qualifiers = [split_qualifier(name)[1] for name in concepts.names]
        definitions = [
            f"{qualifier} {qualifier} {text[:_DEFINITION_CHARACTERS]}"
            for qualifier, text in zip(qualifiers, concepts.definitions, strict=True)
        ]
        names = lexicon.bag([uninvert(name) for name in concepts.names])
        return cls(
            lexicon,
            word_vectors,
            venues,
            names,
            lexicon.bag([" ".join(synonyms) for synonyms in concepts.synonyms]),
            lexicon.bag(definitions),
            encoded,
        )

    def embed(self, words: Matrix) -> Array:
        return unit(words @ self.word_vectors)

    def title_vectors(self, shard: Shard) -> Array:
        if "titles" not in shard.kept:
            shard.kept["titles"] = self.embed(shard.own.title_words)
        return shard.kept["titles"]

    @cached_property
    def concept_words(self) -> Matrix:
        return self.names + 0.4 * self.synonyms + 0.4 * self.definitions

    @cached_property
    def concept_vectors(self) -> Array:
        return self.embed(self.concept_words)

    def targets(self, members: Array) -> Array:
        """Return both sorts of vector of a scheme's concepts, which are kept for every shard."""
        if (key := members.tobytes()) not in self._targets:
            both = [self.concept_vectors, self.encoded]
            joined = np.hstack(both) if self.encoded.size else self.concept_vectors
            self._targets[key] = joined if len(members) == len(joined) else joined[members]
        return self._targets[key]

    @cached_property
    def _targets(self) -> dict[bytes, Array]:
        return {}

    @cached_property
    def name_shares(self) -> Matrix:
        """Return how much of each name each of its words makes up."""
        return self.names * self.names

    @cached_property
    def venue_vectors(self) -> Array:
        return self.embed(self.venues.words)

    def shard(self, records: Records, features: TextFeatures, encoded: Array, rows: Array) -> Shard:
        own = features[rows]
        links = shares(records.links[rows])
        return Shard(
            [records.ids[row] for row in rows],
            [records.texts[row].title for row in rows],
            [records.authors[row] for row in rows],
            own,
            self.embed(own.words),
            encoded[rows],
            self.venues.columns([records.venues[row] for row in rows]),
            links @ features.words,
            links @ features.mentioned,
            links @ records.subjects if links.nnz else matrix([], [], own.mentions.shape),
        )
