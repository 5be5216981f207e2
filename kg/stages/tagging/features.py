"""Turns the text of papers into sparse rows: their words, word pairs and mentions of concepts."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import chain
from typing import Self

import numpy as np
from msgspec import Struct
from scipy import sparse

from kg.support.arrays import Array, blocks
from kg.support.progress import track
from kg.support.sparse import Matrix, matrix, number_words, unit_rows, with_values
from kg.text.names import key_of, without_brackets
from kg.text.spotting import Mention, Spotter
from kg.text.tokens import title_and_rest, tokenize

PAPERS_PER_SHARD = 2048
_FEW_WORDS = 2000  # in a small vocabulary's definitions, every word counts
_MOST_WORDS = 200_000
_TITLE_WEIGHT = 2


class Text(Struct, frozen=True):
    """`body` holds the keywords and the abstract."""

    title: str
    body: str = ""
    keywords: tuple[str, ...] = ()

    @classmethod
    def of(cls, title: str, abstract: str, keywords: Sequence[str]) -> Self:
        return cls(title, "\n".join([*keywords, abstract]), tuple(keywords))

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls(*title_and_rest(text))

    @property
    def abstract(self) -> str:
        return self.body.split("\n", len(self.keywords))[-1]


@dataclass(frozen=True)
class TextFeatures:
    """One row a text. Words have the lexicon's columns, and the rest a column a concept."""

    words: Matrix  # tf-idf at unit length
    title_words: Matrix
    word_pairs: Matrix
    unknown: Matrix  # one column: how many of its words the lexicon lacks
    keywords: Matrix  # 1 if one of its keywords is a name of the concept
    mentions: Matrix  # counts, not of those inside a longer name
    nested: Matrix  # counts of those
    in_title: Matrix
    by_name: Matrix  # 1 if the preferred name is used, not only a synonym
    earliness: Matrix  # 1 at the first word, falling towards 0
    length: Matrix  # words in the first mention

    def __getitem__(self, rows: Array) -> "TextFeatures":
        return TextFeatures(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def stack(cls, parts: Sequence[Self]) -> Self:
        return cls(*(sparse.vstack([getattr(p, f.name) for p in parts]) for f in fields(cls)))

    @cached_property
    def has_abstract(self) -> Array:
        return np.diff(self.words.indptr) > np.diff(self.title_words.indptr) + 10

    @cached_property
    def mentioned(self) -> Matrix:
        return with_values(spotted := self.mentions + self.nested, spotted.data > 0)


class Lexicon(Struct, dict=True):
    """The words, word pairs and names that a tagger knows."""

    labels: list[list[str]]  # of each concept, its name first
    words: list[str]
    word_weights: Array  # inverse document frequency
    pairs: Array  # sorted codes of two word numbers
    pair_weights: Array

    @classmethod
    def fit(
        cls,
        texts: Sequence[Text],
        labels: list[list[str]],
        definitions: Sequence[str],
        with_pairs: bool,
    ) -> Self:
        documents = [tokenize(f"{text.title} {text.body}") for text in texts]
        frequency = Counter(chain.from_iterable(map(dict.fromkeys, documents)))
        known = {word for word, _ in frequency.most_common(_MOST_WORDS)}
        known.update(tokenize(" ".join(chain.from_iterable(labels))))
        defining = Counter(chain.from_iterable(set(tokenize(text)) for text in definitions))
        fewest = 1 if len(defining) < _FEW_WORDS else 2
        words = sorted(known.union(word for word, count in defining.items() if count >= fewest))
        weights = _rarity(np.array([frequency[word] for word in words]), len(texts))
        lexicon = cls(labels, words, weights, np.zeros(0, np.int64), np.zeros(0, np.float32))
        if with_pairs:
            _, codes = lexicon._pair_codes(*number_words(documents, lexicon.position)[:2])
            pairs, counts = np.unique(codes, return_counts=True)
            lexicon.pairs = pairs[counts > 2]
            lexicon.pair_weights = _rarity(counts[counts > 2].clip(max=len(texts)), len(texts))
        return lexicon

    @cached_property
    def spotter(self) -> Spotter:
        return Spotter(self.labels)

    @cached_property
    def position(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def concepts_by_key(self) -> dict[str, list[int]]:
        """A name comes before another concept's synonym."""
        named, also_named = defaultdict(list), defaultdict(list)
        for concept, (name, *synonyms) in enumerate(self.labels):
            named[key_of(name)].append(concept)
            for key in {*map(key_of, synonyms)}:
                also_named[key].append(concept)
        return also_named | named

    def bag(self, texts: Sequence[str]) -> Matrix:
        """Tf-idf at unit length."""
        return _weigh(matrix(*number_words(map(tokenize, texts), self.position)), self.word_weights)

    def read(self, texts: Sequence[Text]) -> TextFeatures:
        shards = track(blocks(len(texts), PAPERS_PER_SHARD), "Reading")
        return TextFeatures.stack(
            [self.read_shard([texts[row] for row in rows]) for rows in shards]
        )

    def read_shard(self, texts: Sequence[Text]) -> TextFeatures:
        pieces = [piece for text in texts for piece in (text.title, text.body)]
        documents, mentions = zip(*map(self.spotter.read, pieces), strict=True)
        piece, words, _ = number_words(documents, self.position)
        rows, in_title = piece // 2, piece % 2 == 0
        shape = (len(texts), len(self.words))
        counts = matrix(rows, words, shape, np.where(in_title, _TITLE_WEIGHT, 1))
        unknown = [
            sum(word.isalpha() for word in {*title, *body}.difference(self.position))
            for title, body in zip(documents[::2], documents[1::2], strict=True)
        ]
        return TextFeatures(
            _weigh(counts, self.word_weights),
            _weigh(matrix(rows[in_title], words[in_title], shape), self.word_weights),
            self._word_pairs(piece, words, len(texts)),
            matrix(np.arange(len(texts)), np.zeros(len(texts)), (len(texts), 1), unknown),
            self._keywords(texts),
            *self._mentions(mentions),
        )

    def _keywords(self, texts: Sequence[Text]) -> Matrix:
        def named(keyword: str) -> list[int]:
            forms = (keyword, without_brackets(keyword), without_brackets(keyword).lower())
            return next(filter(None, (self.concepts_by_key.get(key_of(f)) for f in forms)), [])

        pairs = {
            (row, c) for row, text in enumerate(texts) for k in text.keywords for c in named(k)
        }
        rows, concepts = np.reshape(sorted(pairs), (-1, 2)).T
        return matrix(rows, concepts, (len(texts), len(self.labels)))

    def _pair_codes(self, rows: Array, words: Array) -> tuple[Array, Array]:
        together = rows[1:] == rows[:-1]
        codes = words[:-1].astype(np.int64) * len(self.words) + words[1:]
        return rows[1:][together], codes[together]

    def _word_pairs(self, pieces: Array, words: Array, size: int) -> Matrix:
        if not len(self.pairs):
            return matrix([], [], (size, 0))
        pieces, codes = self._pair_codes(pieces, words)
        places = np.searchsorted(self.pairs, codes).clip(max=len(self.pairs) - 1)
        known = self.pairs[places] == codes
        pieces, places = pieces[known], places[known]
        counts = np.where(pieces % 2 == 0, _TITLE_WEIGHT, 1)
        return _weigh(
            matrix(pieces // 2, places, (size, len(self.pairs)), counts), self.pair_weights
        )

    def _mentions(self, pieces: Sequence[list[Mention]]) -> list[Matrix]:
        found = np.fromiter(chain.from_iterable(chain.from_iterable(pieces)), np.int32)
        concept, label, start, end, nested = found.reshape(-1, len(Mention._fields)).T
        piece = np.repeat(np.arange(len(pieces)), [len(mentions) for mentions in pieces])
        row, in_title = piece // 2, piece % 2 == 0
        shape = (len(pieces) // 2, len(self.labels))
        first = np.unique(row * shape[1] + concept, return_index=True)[1]

        def table(chosen: Array, values: Array | int = 1) -> Matrix:
            return matrix(row[chosen], concept[chosen], shape, values)

        return [
            table(nested == 0),
            table(nested == 1),
            table(in_title & (nested == 0)).minimum(1),
            table(label == 0).minimum(1),
            table(first, 20 / (20 + start[first] + np.where(in_title[first], 0, 15))),
            table(first, end[first] - start[first]),
        ]


def _rarity(frequency: Array, total: int) -> Array:
    # In a handful of papers every word is frequent, and none may weigh nothing.
    return (np.log((total + 1) / (frequency + 1)) + 0.3).astype(np.float32)


def _weigh(counts: Matrix, weights: Array) -> Matrix:
    return unit_rows(with_values(counts, (1 + np.log(counts.data)) * weights[counts.indices]))
