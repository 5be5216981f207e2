"""Folds the words of any language: English by its own rules, and others by Snowball's stemmers."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from math import log10

import Stemmer

from kg.text.languages import ENGLISH, word_frequencies
from kg.text.tokens import fold, without_accents

# What may stand between the parts of a compound, in the languages that write them as one word.
_JOINTS = {"de": ("s", "es", "n", "en", "e", "er", ""), "nl": ("s", "en", "e", "")}
_JOINTS |= dict.fromkeys(("da", "no", "sv"), ("s", "e", ""))
# "Untersucht" is not about "Sucht".
_PARTICLE = re.compile(r"(?:unter|über|durch|nach|gegen|wider|wieder|zurück|onder|over|under)")
_SHORTEST_PART, _LONGEST_WORD = 4, 50
_RAREST_PART = -6.6  # the logarithm of its frequency
_LENIENCY = 0.3  # by which the parts may be rarer than the whole


@cache
def stemmer(language: str) -> Callable[[str], str]:
    if language == ENGLISH:
        return fold
    try:
        stem = Stemmer.Stemmer(language, 0).stemWord
    except KeyError:
        stem = str
    return lru_cache(maxsize=1 << 19)(lambda word: without_accents(stem(word.lower()).casefold()))


def has_compounds(language: str) -> bool:
    return language in _JOINTS


@lru_cache(maxsize=1 << 19)
def compound_parts(word: str, language: str) -> tuple[str, ...]:
    """Split "Jugendarbeitslosigkeit" into "jugend", "arbeitslosigkeit" and the parts of those.

    As in Koehn and Knight (2003), the cut is where the parts are the most frequent words.
    """
    word = word.casefold()
    if not (2 * _SHORTEST_PART <= len(word) <= _LONGEST_WORD and word.isalpha()):
        return ()
    frequencies = word_frequencies(language, "best")

    def commonness(part: str) -> float:
        is_word = len(part) >= _SHORTEST_PART and not _PARTICLE.fullmatch(part)
        return log10(frequencies.get(part, 1e-9)) if is_word else -9

    best, parts = max(commonness(word) - _LENIENCY, _RAREST_PART), tuple[str, ...]()
    for cut in range(_SHORTEST_PART, len(word) - _SHORTEST_PART + 1):
        if (last := commonness(head := word[cut:])) > _RAREST_PART:
            modifier = max((word[:cut].removesuffix(j) for j in _JOINTS[language]), key=commonness)
            first = commonness(modifier)
            if first <= _RAREST_PART and (inner := compound_parts(word[:cut], language)):
                first = min(map(commonness, inner[:2])) - 1
            if first > _RAREST_PART and (first + last) / 2 > best:
                best, parts = (first + last) / 2, (modifier, head)
    return (*parts, *(inner for part in parts for inner in compound_parts(part, language)))
