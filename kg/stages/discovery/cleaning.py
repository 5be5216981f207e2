"""Takes markup and headings out of a text, and gives its words the case that they have in prose."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from kg.text.words import Role, parts_of_speech, role_of

_MARKUP = re.compile(
    r"</?[a-zA-Z][\w:]*/?>|\\(?:it|rm|bf|em|cal|emph|text\w\w)\b|\\['\"`^~]|[${}\\]"
)
_FORMULA = re.compile(r"\\(?!(?:it|rm|bf|em|cal|emph|text\w\w)\b)[a-zA-Z]{2,}\b(?![$}]?-)")
# "Bluetooth Low Energy(BLE)", but not "uranium(VI)".
_TIGHT_BRACKET = re.compile(r"(?<=[a-z]{3})(?=\((?![IVX]+\))[A-Z]\w*[A-Z]s?\))")
_DASH = re.compile(r"(?<=\w)(?:--|[‐‑–]|- (?!and |or |to ))(?=\w)")
_LATIN = re.compile(r"\b([Ii]n) (?=(?i:vitro|vivo|situ|silico)\b)")
_GENUS = re.compile(r"\b([A-Z]\.) (?=[a-z])")  # E. coli
_TOKEN = re.compile(r"\w+(?:[-/'^=+*.&]\w+|\([^\s()]*\)\w*)*|\S")
# Vendors run a structured abstract's headings into its text: "Background Sickle cell disease is".
_HEADING = re.compile(
    r"(?:^|(?<=[.!?] ))(?:(?i:background|context|introduction|objectives?|aims?|purpose|scope"
    r"|design|materials?|methods?|methodology|approach|setting|participants|results?|findings"
    r"|discussion|conclusions?|significance|originality|value|implications|limitations|abstract"
    r"|summary|practical|social|research|main|key|principal|and)(?:[ /&]+|(?=[:.]))){1,4}"
    r"(?:[:.–—-] ?|(?=[A-Z][a-z]* [a-z]|[A-Z]{2}))"
)


def without_headings(abstract: str) -> str:
    return _HEADING.sub("", abstract)


def clean(text: str) -> str:
    """Drop TeX and HTML tags, and join words that go together."""
    text = _FORMULA.sub("0", text)  # like a number, it is part of no term
    text = _TIGHT_BRACKET.sub(" ", _DASH.sub("-", _MARKUP.sub("", text))).replace("’", "'")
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

    def keyword(self, text: str, shouted: bool) -> tuple[str, ...]:
        """Return a keyword's words in the case that they have in the papers' own prose."""
        words = [self.restore(word, shouted) for word in text.split()]
        # "Low power design" owes its capital to "Bluetooth Low Energy".
        if words[1:] and all(map(str.islower, words[1:])) and self._seen[words[0].lower()] > 2:
            words[0] = words[0].lower() if words[0].istitle() else words[0]
        return tuple(words)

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
