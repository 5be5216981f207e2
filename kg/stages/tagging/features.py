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

from kg.graph.subgraph import Concepts
from kg.importers.records import Paper
from kg.support.arrays import Array, blocks
from kg.support.progress import track
from kg.support.sparse import Matrix, matrix, number_words, unit_rows, with_values
from kg.text.languages import ENGLISH, language_of, likeliest
from kg.text.names import key_of, without_brackets
from kg.text.spotting import Entry, Mention, Reading, Spotter, entries_of
from kg.text.stems import compound_parts, has_compounds, stemmer
from kg.text.tokens import title_and_rest, words_in

PAPERS_PER_SHARD = 2048
_FEW_WORDS = 2000  # in a small vocabulary's definitions, every word counts
_MOST_WORDS = 200_000
_TITLE_WEIGHT = 2
_SHORT = 150  # characters, in which the detector is often wrong

Spotted = list[Reading]


class Text(Struct, frozen=True):
    """`body` holds the keywords and the abstract."""

    title: str
    body: str = ""
    keywords: tuple[str, ...] = ()
    language: str = ""

    @classmethod
    def of(cls, title: str, abstract: str, keywords: Sequence[str], language: str = "") -> Self:
        return cls(title, "\n".join([*keywords, abstract]), tuple(keywords), language)

    @classmethod
    def of_record(cls, paper: Paper, detect: bool = True) -> Self:
        language = language_of(paper.title, paper.abstract, paper.language) if detect else ""
        return cls.of(paper.title, paper.abstract, paper.keywords, language)

    @classmethod
    def pasted(cls, text: str) -> Self:
        return cls(*title_and_rest(text), language=language_of(text, ""))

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
    foreign: Matrix  # one column: 1 if it is read in another language than the lexicon's
    doubt: Matrix  # one column: how far its meaning speaks against its being of the field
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
    """The words, word pairs and names that a tagger knows.

    A text in another language than the main one is read with that language's labels, and gains
    the words of their concepts' main names. So what was learned in one language serves the others.
    """

    labels: list[list[str]]  # of each concept, its name first
    words: list[str]
    word_weights: Array  # inverse document frequency
    pairs: Array  # sorted codes of two word numbers
    pair_weights: Array
    language: str = ENGLISH
    translations: dict[str, dict[int, list[str]]] = {}
    entries: list[Entry] = []  # the spotter's, which take a second to work out

    @classmethod
    def fit(
        cls, texts: Sequence[Text], concepts: Concepts, language: str, with_pairs: bool
    ) -> Self:
        labels = [
            [name, *more] for name, more in zip(concepts.names, concepts.synonyms, strict=True)
        ]
        none = np.zeros(0, np.float32)
        lexicon = cls(
            labels, [], none, none.astype(np.int64), none, language, concepts.translations
        )
        lexicon.entries = list(entries_of(labels, language))
        documents = [
            lexicon.tokenize(f"{text.title} {text.body}")
            if lexicon.language_of(text) == language
            else [word for _, own, _ in lexicon.spot(text) for word in own if word[-1].isalnum()]
            for text in texts
        ]
        frequency = Counter(chain.from_iterable(map(dict.fromkeys, documents)))
        known = {word for word, _ in frequency.most_common(_MOST_WORDS)}
        known.update(lexicon.tokenize(" ".join(chain.from_iterable(labels))))
        defining = Counter(word for d in concepts.definitions for word in {*lexicon.tokenize(d)})
        fewest = 1 if len(defining) < _FEW_WORDS else 2
        words = sorted(known.union(word for word, count in defining.items() if count >= fewest))
        lexicon.words = words
        lexicon.word_weights = _rarity(np.array([frequency[word] for word in words]), len(texts))
        if with_pairs:
            _, codes = lexicon._pair_codes(*number_words(documents, lexicon.position)[:2])
            pairs, counts = np.unique(codes, return_counts=True)
            lexicon.pairs = pairs[counts > 2]
            lexicon.pair_weights = _rarity(counts[counts > 2].clip(max=len(texts)), len(texts))
        return lexicon

    @cached_property
    def spotter(self) -> Spotter:
        return Spotter(self.labels, self.language, self.entries)

    @cached_property
    def _spotters(self) -> dict[str, Spotter]:
        return {}

    def language_of(self, text: Text) -> str:
        """Return the text's language if the concepts have labels in it, and else the main one."""
        if not self.translations:
            return self.language
        language = text.language if text.language in self.translations else self.language
        if len(text.title) + len(text.body) > _SHORT:
            return language
        return likeliest(f"{text.title} {text.body}", [self.language, *self.translations], language)

    def tokenize(self, text: str) -> list[str]:
        """Return the folded words of a text in the main language."""
        words = words_in(text)
        if has_compounds(self.language):
            words += [part for word in words for part in compound_parts(word, self.language)]
        return list(map(stemmer(self.language), words))

    def spot(self, text: Text) -> Spotted:
        """Return the words and the mentions of its title, and those of its body."""
        if (language := self.language_of(text)) == self.language:
            return [self.spotter.read(text.title), self.spotter.read(text.body)]
        if language not in self._spotters:
            own = self.translations[language]
            labels = (own.get(concept, others) for concept, others in enumerate(self.labels))
            self._spotters[language] = Spotter(labels, language)
        pieces = []
        for written, words, mentions in map(self._spotters[language].read, (text.title, text.body)):
            whole = {mention.start for mention in mentions if not mention.nested}
            names = (
                self.labels[m.concept][0] for m in mentions if not m.nested or m.start not in whole
            )
            marked = [f"{language}:{word}" for word in words]
            pieces.append((written, marked + self.tokenize(" ".join(names)), mentions))
        return pieces

    @cached_property
    def position(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    @cached_property
    def concepts_by_key(self) -> dict[str, list[int]]:
        """Index the concepts by their labels. A name comes before another concept's synonym."""
        named, also_named = defaultdict(list), defaultdict(list)
        for concept, (name, *synonyms) in enumerate(self.labels):
            named[key_of(name)].append(concept)
            for key in {*map(key_of, synonyms)}:
                also_named[key].append(concept)
        for translations in self.translations.values():
            for concept, (name, *_) in translations.items():
                also_named.setdefault(key_of(name), [concept])
        return also_named | named

    def bag(self, texts: Sequence[str]) -> Matrix:
        """Return each text's TF-IDF vector, at unit length."""
        return _weigh(
            matrix(*number_words(map(self.tokenize, texts), self.position)), self.word_weights
        )

    def read(self, texts: Sequence[Text]) -> TextFeatures:
        shards = track(blocks(len(texts), PAPERS_PER_SHARD), "Reading")
        return TextFeatures.stack(
            [self.read_shard([texts[row] for row in rows]) for rows in shards]
        )

    def read_shard(
        self, texts: Sequence[Text], spotted: Sequence[Spotted] | None = None
    ) -> TextFeatures:
        pieces = chain.from_iterable(spotted or map(self.spot, texts))
        _, documents, mentions = zip(*pieces, strict=True)
        is_foreign = [self.language_of(text) != self.language for text in texts]
        piece, words, _ = number_words(documents, self.position)
        rows, in_title = piece // 2, piece % 2 == 0
        shape = (len(texts), len(self.words))
        counts = matrix(rows, words, shape, np.where(in_title, _TITLE_WEIGHT, 1))
        unknown = [
            sum(map(str.isalpha, {*title, *body}.difference(self.position)))
            for title, body in zip(documents[::2], documents[1::2], strict=True)
        ]
        return TextFeatures(
            _weigh(counts, self.word_weights),
            _weigh(matrix(rows[in_title], words[in_title], shape), self.word_weights),
            self._word_pairs(piece, words, len(texts)),
            Matrix(np.array(unknown, np.float32)[:, None]),
            Matrix(np.array(is_foreign, np.float32)[:, None]),
            matrix([], [], (len(texts), 1)),
            self._keywords(texts),
            *self._mentions(mentions),
        )

    def spellings(self, texts: Sequence[Text]) -> list[str]:
        """Spell each word so that an encoder can read it, or as "" if it is of another language."""
        if self.language == ENGLISH:
            return [word * (":" not in word) for word in self.words]
        pieces = chain(*self.labels, *((text.title, text.body) for text in texts))
        written = [word for word, _ in Counter(words_in(" ".join(pieces))).most_common()]
        if has_compounds(self.language):
            written += [part for word in written for part in compound_parts(word, self.language)]
        commonest = {stemmer(self.language)(word): word for word in reversed(written)}
        return [commonest.get(word, "") for word in self.words]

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
