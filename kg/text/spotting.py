"""Find the names of concepts in running text."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count, repeat
from typing import NamedTuple

import numpy as np
from scipy import sparse

from kg.support.shipped import shipped
from kg.text.languages import ENGLISH
from kg.text.stems import compound_parts, has_compounds, stemmer
from kg.text.tokens import split, split_qualifier, tokenize, uninvert, words_in

_LISTS = shipped(__package__, "spotting.toml")
_FUNCTION_WORDS = frozenset(_LISTS["function_words"].split())
_PREFIX = re.compile(r"\b(non|anti|multi|semi|post|pre|micro|macro|inter|intra|co)(?=\w{5})", re.I)
_IDIOM = -1

Entry = tuple[str, int, int, bool | None, bool]  # a spelling's folded words, and its `_Name`


class Mention(NamedTuple):
    """`start` and `end` index `split(text)`. A `nested` mention lies inside a longer one."""

    concept: int
    label: int  # its place among the concept's labels
    start: int
    end: int
    nested: bool


Reading = tuple[list[str], list[str], list[Mention]]  # the words as written, and folded


class _Name(NamedTuple):
    """A label as the spotter holds it."""

    concept: int
    label: int
    capitals: bool | None  # whether the text must be in capitals, must not be, or may be either
    final_s: bool = False  # a capital S is no plural: SARS is not SAR


class _Node(dict[str, "_Node"]):
    """The words that can follow a phrase, and the names that it is."""

    __slots__ = ("names", "uncapitalised")

    def __init__(self) -> None:
        self.names: list[_Name] = []
        self.uncapitalised: list[_Name] = []  # those that fit a word in small letters


class Spotter:
    """Matches whole words, whatever their case, accents, hyphens, number or heading order.

    A label in capitals matches only capitals, so "WHO" is not "who". An acronym that a text
    defines, as in "rheumatoid arthritis (RA)", stands for that phrase in that text. Outside
    English, words match by their stems, and a name in a compound counts as a nested mention.
    """

    def __init__(
        self,
        labels: Iterable[Sequence[str]],
        language: str = ENGLISH,
        entries: Iterable[Entry] = (),
    ) -> None:
        """Take a list of `labels` for each concept, and any `entries` made of them before."""
        labels = list(labels)
        self.size, self._root, self._language = len(labels), _Node(), language
        # The names that begin with a word enter the tree when a text first has that word.
        self._waiting: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries or entries_of(labels, language):
            self._waiting[entry[0].partition(" ")[0]].append(entry)

    def find(self, text: str) -> list[Mention]:
        """Return every mention, in the order of the text."""
        return self.read(text)[-1]

    def read(self, text: str) -> Reading:
        """Return the words and punctuation with the mentions, to save splitting again."""
        written = split(text)
        words = list(map(stemmer(self._language), written))
        has_case = not (text.isupper() or text.islower())
        nouns_have_capitals = has_case and self._language == "de"
        mentions: list[Mention] = []
        defined: dict[str, list[_Name]] = {}
        covered = idiom_end = 0
        for start, node, following in zip(count(), self._nodes(words), [*words[1:], ""]):
            if following in node:
                matches = _matches(node, words, start)
            elif node.names or (defined and words[start] in defined):
                matches = [(start + 1, node.names)]
            else:
                continue
            for end, names in matches:
                if end == start + 1 and has_case and written[start].islower():
                    names = node.uncapitalised
                elif end == start + 1:
                    word, in_capitals = words[start], _is_acronym(written[start])
                    if in_capitals and word in defined:
                        names = defined[word]
                    elif has_case:
                        cases, final_s = (None, in_capitals), _has_final_s(written[start])
                        names = [n for n in names if n.capitals in cases and n.final_s == final_s]
                    elif word in _FUNCTION_WORDS or len(word) < 3:
                        continue
                if not names or end <= idiom_end:
                    continue
                if names[0].concept == _IDIOM:
                    idiom_end = end
                    continue
                nested = end <= covered
                if nouns_have_capitals and end == start + 1 and written[start].islower():
                    nested = True  # "leben" and "politisch" only hint at "Leben" and "Politik"
                for name in names:  # Mention's own constructor takes several times as long
                    mentions.append(tuple.__new__(Mention, (name[0], name[1], start, end, nested)))
                if not nested and end > start + 1 and _defines_acronym(written, start, end):
                    defined[words[end + 1]] = names
                covered = covered if end < covered else end
        if has_compounds(self._language):
            self._read_compounds(written, words, mentions)
        return written, words, mentions

    def _read_compounds(
        self, written: list[str], words: list[str], mentions: list[Mention]
    ) -> None:
        """Add the parts after the words, and their mentions in the order of the text."""
        fold, language = stemmer(self._language), self._language
        for start, word in enumerate(written):
            for part in map(fold, compound_parts(word, language)):
                words.append(part)
                names = (name for name in next(self._nodes([part])).names if not name.capitals)
                mentions += [Mention(n.concept, n.label, start, start + 1, True) for n in names]
        mentions.sort(key=lambda mention: mention.start)

    def count(self, texts: Iterable[str], *, nested: bool = False) -> sparse.csr_array:
        """Count mentions as texts by concepts. With `nested`, "knee pain" counts for "pain"."""
        concepts: list[int] = []
        bounds = [0]
        for text in texts:
            concepts += [m.concept for m in self.find(text) if nested or not m.nested]
            bounds.append(len(concepts))
        counts = sparse.csr_array(
            (np.ones(len(concepts), np.float32), concepts, bounds), (len(bounds) - 1, self.size)
        )
        counts.sum_duplicates()
        return counts

    def _nodes(self, words: list[str]) -> Iterator[_Node]:
        """Return the node of each word, empty if it begins no name. This is safe in threads."""
        for word in self._waiting.keys() & words:
            self._root |= _tree(self._waiting.get(word, ()))
            self._waiting.pop(word, None)
        return map(self._root.get, words, repeat(_Node()))


def _tree(entries: Iterable[Entry]) -> _Node:
    root = _Node()
    for entry in entries:
        node, name = root, _Name._make(entry[1:])
        for word in entry[0].split(" "):
            if word not in node:
                node[word] = _Node()
            node = node[word]
        names = node.names
        if name.concept == _IDIOM and names:
            continue  # a vocabulary that lists the phrase means it
        if not names or (names[-1].concept, names[-1].final_s) != (name.concept, name.final_s):
            names.append(name)
        elif names[-1].capitals != name.capitals:
            names[-1] = names[-1]._replace(capitals=None)
    for node in root.values():
        node.uncapitalised = [name for name in node.names if not (name.capitals or name.final_s)]
    return root


def entries_of(labels: Iterable[Sequence[str]], language: str) -> Iterator[Entry]:
    fold = stemmer(language)
    fillers = _FUNCTION_WORDS if language == ENGLISH else frozenset[str]()
    for concept, own in enumerate(labels):
        for place, spelling in ((p, s) for p, label in enumerate(own) for s in _spellings(label)):
            name = _Name(concept, place, _capitals(spelling), _has_final_s(spelling))
            has_stops = "." in spelling or "," in spelling
            for written in (words_in(spelling), split(spelling.rstrip(".")))[: 1 + has_stops]:
                words = list(map(fold, written))
                is_noise = len("".join(words)) < 2 or "".join(words).isdigit()
                if not is_noise and (name.capitals or not fillers.issuperset(words)):
                    yield " ".join(words), *name
    for idiom in _LISTS["idioms"].split(",") if language == ENGLISH else ():
        yield " ".join(tokenize(idiom)), *_Name(_IDIOM, 0, None)


def _matches(node: _Node, words: list[str], start: int) -> list[tuple[int, list[_Name]]]:
    """Return the names that begin at a word, with their ends, longest first."""
    found = [(start + 1, node.names)]
    for end in range(start + 1, len(words)):
        if words[end] not in node:
            break
        node = node[words[end]]
        if node.names:
            found.append((end + 1, node.names))
    return found[::-1]


def _spellings(label: str) -> Iterator[str]:
    heading, _ = split_qualifier(label)
    for order in dict.fromkeys([heading, uninvert(heading)]):
        yield from dict.fromkeys([order, order.replace("-", ""), _PREFIX.sub(r"\1-", order)])


def _capitals(label: str) -> bool | None:
    if not label.isalpha() or label.islower():
        return None
    if _is_acronym(label):
        return True
    return False if len(label) <= 4 and label.istitle() else None  # "Pets" is not "PET"


def _is_acronym(word: str) -> bool:
    return 2 <= len(word) <= 6 and word.removesuffix("s").isupper() and word[1] != "s"


def _has_final_s(word: str) -> bool:
    return word.endswith("S") and len(word) in (4, 5) and word.isupper()


def _defines_acronym(written: list[str], start: int, end: int) -> bool:
    after = written[end : end + 3]
    return (
        after[::2] == ["(", ")"]
        and _is_acronym(after[1])
        and after[1][0] == written[start][0].upper()
    )
