"""Reduces an institution's name to words that its abbreviations and translations share."""

import re
from functools import lru_cache

from kg.support.shipped import shipped
from kg.text.people import latin_words

_WORDS = shipped(__package__, "institutions.toml")
FUNCTION_WORDS, UNITS, NATIONAL = (
    frozenset(_WORDS[name].split()) for name in ("function_words", "units", "national")
)
COMMON = frozenset([*_WORDS["stems"], *_WORDS["common"].split()])
_STEMS = [(re.compile("|".join(starts.split())), stem) for stem, starts in _WORDS["stems"].items()]
_ENGLISH = {name: english for english, own in _WORDS["exonyms"].items() for name in own.split()}
# The stops of "U.S.", and the number of a footnote with all that follows it.
_NOISE = re.compile(r"(?<=\b[A-Z])\.(?=[A-Z]\b)| \d\d? (?=Dep|Div|Sch|Inst|Cent|Fac).*")


@lru_cache(maxsize=100_000)
def institution_key(name: str) -> tuple[str, ...]:
    """Return the stems of a name in their order, less an acronym that only repeats the rest."""
    words = name_words(name)
    for acronym in acronyms_in(name):
        rest = [word for word in words if word != acronym]
        if len(rest) > 1 and spells(acronym, tuple(rest)):
            words = rest
    stems = " ".join(_stem(word) for word in words if word not in FUNCTION_WORDS)
    return tuple(stems.split()) or (name,)


def name_words(name: str) -> list[str]:
    return latin_words(_NOISE.sub("", name))


@lru_cache(maxsize=100_000)
def acronyms_in(name: str) -> list[str]:
    """Return the words in capitals, in lower case, unless the name is a phrase in capitals."""
    if name.isupper() and (name.count(" ") > 2 or COMMON & {*map(_stem, name_words(name))}):
        return []
    found = re.findall(r"\b[A-Z][a-z]?[A-Z]\w*", _NOISE.sub("", name))
    return [w for w in map(str.lower, found) if w not in FUNCTION_WORDS and not w.startswith("mc")]


@lru_cache(maxsize=100_000)
def spells(acronym: str, words: tuple[str, ...]) -> bool:
    """Tell whether the starts of the words make the acronym. Function words may be left out."""
    if not words:
        return not acronym
    starts = range(words[0] not in FUNCTION_WORDS, min(len(acronym), 4) + 1)
    return any(words[0].startswith(acronym[:n]) and spells(acronym[n:], words[1:]) for n in starts)


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    stem = _ENGLISH.get(word) or next((stem for starts, stem in _STEMS if starts.match(word)), word)
    return stem if stem in COMMON else re.sub(r"(?<=[aou])e(?=\w)", "", stem)  # Goettingen
