"""Cut texts into runs of content words, and count the phrases inside those runs."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from wordfreq import zipf_frequency

from kg.stages.discovery.acronyms import acronym_in, learn_acronyms, without_definitions
from kg.stages.discovery.words import Role, is_filler_modifier, parts_of_speech, role_of
from kg.text.names import key_of

MAX_WORDS = 5
NAME_ZIPF = 3.3
Run = tuple[str, ...]

_MARKUP = re.compile(
    r"</?[a-zA-Z][\w:]*/?>|\\(?:it|rm|bf|em|cal|emph|text\w\w)\b|\\['\"`^~]|[${}\\]"
)
_DASH = re.compile(r"(?<=\w)(?:--|[‐‑–]|- (?!and |or |to ))(?=\w)")
_NOTICE = re.compile(r"(?:©|\bCopyright\b|\([Cc]\) (?:19|20)\d\d).{0,200}$")
_LATIN = re.compile(r"\b([Ii]n) (?=(?i:vitro|vivo|situ|silico)\b)")
_GENUS = re.compile(r"\b([A-Z]\.) (?=[a-z])")  # E. coli
_TOKEN = re.compile(r"\w+(?:[-/'^=+*.]\w+|\([^\s()]*\)\w*)*|\S")
_DETERMINERS = frozenset({"the", "a", "an", "these", "this", "their", "its", "our", "some"})


@dataclass(frozen=True)
class Phrases:
    """Every phrase that recurs. The spellings of a phrase share its column."""

    columns: dict[str, int]  # by key
    spellings: list[Counter[Run]]
    in_titles: csr_array  # papers x phrases
    in_abstracts: csr_array
    ending: NDArray[np.float64]  # how often no noun follows
    whole: NDArray[np.float64]  # how often, besides, no modifier precedes
    bare: NDArray[np.float64]  # how often, besides, it is neither "the X" nor "X of"
    expansions: dict[str, str]

    def key(self, words: Iterable[str]) -> str:
        return _key(words, self.expansions)


def clean(text: str) -> str:
    """Drop TeX, HTML tags and a publisher's closing notice; join words that go together."""
    text = _DASH.sub("-", _MARKUP.sub("", _NOTICE.sub("", text))).replace("’", "'")
    return _LATIN.sub(r"\1-", _GENUS.sub(r"\1", text))


class Casing:
    """Tells a name's capital from that of a title or of a sentence's first word."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._seen: Counter[str] = Counter()
        for text in texts:
            words = _TOKEN.findall(text)
            if not _is_headline(words):
                self._seen.update(word for before, word in pairwise(words) if before not in ".:?!")
        self._usual: dict[str, str] = {}
        for word, _ in self._seen.most_common():
            self._usual.setdefault(word.lower(), word)

    def words(self, text: str) -> list[str]:
        words = _TOKEN.findall(text)
        if _is_headline(words):
            shouted = text.isupper()
            return [self.restore(word, shouted) for word in words]
        return [
            self.restore(word) if before in ".:?!" or (word.isupper() and len(word) > 5) else word
            for before, word in pairwise([".", *words])
        ]

    def is_name(self, word: str) -> bool:
        """Where only headlines have the word, a rare one is likelier jargon than a name."""
        return word.istitle() and (word in self._seen or zipf_frequency(word, "en") >= NAME_ZIPF)

    def restore(self, word: str, shouted: bool = False) -> str:
        if word.isupper() and len(word) <= 5 and word != "A" and not shouted:
            return word
        if word != "A" and (usual := self._usual.get(word.lower())):
            return usual
        return "-".join(
            part.lower()
            if part == word == "A" or parts_of_speech(part) or _is_grammar(part)
            else part
            for part in word.split("-")
        )


def _is_grammar(word: str) -> bool:
    return role_of(word) in (Role.BREAK, Role.OF)


def _is_headline(words: list[str]) -> bool:
    long = [word for word in words[1:40] if len(word) > 3]
    return 2 * sum(word[0].isupper() for word in long) > len(long)


def runs_in(words: list[str]) -> Iterator[Run]:
    """The stretches between function words, verbs and punctuation. "the" marks any determiner."""
    run: list[str] = []
    for word, following in pairwise([*words, ".", "."]):
        if role_of(word) is not Role.BREAK and not (
            following in _DETERMINERS and "VERB" in parts_of_speech(word)
        ):
            run.append(word)
            continue
        if run and run != ["the"]:
            yield tuple(run)
        run = ["the"] if word in _DETERMINERS or is_filler_modifier(word) else []


def count_phrases(
    titles: list[list[str]], abstracts: list[list[str]], keywords: list[str]
) -> Phrases:
    """Count each distinct run's phrases once, and leave the rest to matrix products."""
    expansions = learn_acronyms(
        chain(
            ([*title, ".", *abstract] for title, abstract in zip(titles, abstracts, strict=True)),
            map(_TOKEN.findall, keywords),
        )
    )
    run_numbers: dict[Run, int] = {}
    numbered = [
        [
            run_numbers.setdefault(run, len(run_numbers))
            for run in runs_in(without_definitions(text))
        ]
        for text in (*titles, *abstracts)
    ]
    text_runs = sparse_counts(numbered, len(run_numbers))
    runs = list(zip(run_numbers, text_runs.sum(axis=0).tolist(), strict=True))

    seen: Counter[Run] = Counter()
    for run, count in runs:
        for start, stop in _spans(run):
            seen[run[start:stop]] += count
    by_key: defaultdict[str, dict[Run, int]] = defaultdict(dict)
    for phrase, count in seen.items():
        by_key[_key(phrase, expansions)][phrase] = count
    keys = sorted(key for key, group in by_key.items() if key and sum(group.values()) > 1)
    spellings = [Counter(by_key[key]) for key in keys]
    column_of = {phrase: column for column, group in enumerate(spellings) for phrase in group}

    ending, whole, bare = np.zeros((3, len(keys)))
    inside: list[list[int]] = []
    for run, count in runs:
        inside.append([])
        for start, stop in _spans(run):
            if (column := column_of.get(run[start:stop])) is None:
                continue
            inside[-1].append(column)
            if _ends_phrase(run[stop:]):
                ending[column] += count
                if start == 0 or run[start - 1] in ("of", "the"):
                    whole[column] += count
                    bare[column] += count * ("the" not in run[:start] and "of" not in run[stop:])
    counts = text_runs @ sparse_counts(inside, len(keys))
    return Phrases(
        {key: column for column, key in enumerate(keys)},
        spellings,
        counts[: len(titles)],
        counts[len(titles) :],
        ending,
        whole,
        bare,
        expansions,
    )


def _key(words: Iterable[str], expansions: dict[str, str]) -> str:
    return "".join(expansions.get(acronym_in(word)) or key_of(word) for word in words)


def _spans(run: Run) -> Iterator[tuple[int, int]]:
    for start, first in enumerate(run):
        if first not in ("of", "the"):
            for stop, last in enumerate(run[start : start + MAX_WORDS], start + 1):
                if role_of(last) is Role.SYMBOL:
                    break
                if last != "of":
                    yield start, stop


def _ends_phrase(rest: Run) -> bool:
    for word in rest:
        if word == "of" or word.endswith("ed"):
            return True
        if role_of(word) is not Role.MODIFIER:
            return False
    return True


def sparse_counts(rows: Sequence[list[int]], width: int) -> csr_array:
    columns = np.fromiter((column for row in rows for column in row), dtype=np.int64)
    starts = np.cumsum([0, *map(len, rows)])
    matrix = csr_array((np.ones(len(columns), np.int32), columns, starts), (len(rows), width))
    matrix.sum_duplicates()
    return matrix
