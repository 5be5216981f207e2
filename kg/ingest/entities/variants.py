"""Finds names that are spelled too differently to fit, and may still be one person's."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations, permutations

from rapidfuzz.distance import OSA

from kg.ingest.entities.mentions import Name, can_be_one

# So many names under one key are those of different people.
_MOST_UNDER_A_KEY = 40
# Transliterations differ in these, and in doubled letters.
_SOUNDS = {"x": "ks", "w": "v", "f": "v", "y": "i", "j": "i", "q": "k", "c": "k", "h": ""}
_SOUND_TABLE = str.maketrans(_SOUNDS)


def variant_pairs(names: Iterable[Name]) -> list[tuple[Name, Name]]:
    """Return the pairs that differ by a second surname, their order or their spelling."""
    holders = defaultdict(list)
    for name in sorted({name for name in names if name.given}):
        words = [_sound(word) or word for word in name.words]
        keys = {(one[:4], other[0]) for one, other in permutations(words, 2) if len(one) > 2}
        for key in (*keys, tuple(sorted(words))):
            holders[key].append(name)
    small = (same for same in holders.values() if len(same) <= _MOST_UNDER_A_KEY)
    pairs = {pair for same in small for pair in combinations(same, 2)}
    return sorted(p for p in pairs if (_holds(*p) or _holds(*p[::-1])) and not can_be_one(*p))


def are_related(one: Name, other: Name) -> bool:
    """Tell whether two names that a file gives one id have anything in common."""
    if not (one.given and other.given and one.family.isascii() and other.family.isascii()):
        return True
    initials = [sorted((name.given[0][0], name.family[0])) for name in (one, other)]
    pairs = ((a, b) for a in one.words for b in other.words if len(a) > 1 and len(b) > 1)
    return initials[0] == initials[1] or any(a == b or _is_near(a, b) for a, b in pairs)


def _holds(long: Name, short: Name) -> bool:
    """Tell whether each word of one name is in the other, with one other spelling at most."""
    rest, slips = [*long.words], 0.0
    for word in sorted(short.words, key=len, reverse=True):
        same = [
            w for w in rest if w == word or (len(word) == 1 and w[0] == word and w != long.family)
        ]
        if not same and word != short.family and short.family == long.family:
            same = [w for w in rest if w == word[0]]
        if not same and not (long.is_one_syllable or short.is_one_syllable):
            same = [w for w in rest if _is_near(word, w)]
            slips += 0.5 if _sound(word) in map(_sound, same) else 1
        if not same:
            return False
        rest.remove(same[0])
    # Brothers and sisters share all but their first given name.
    has_first = long.given[0][0] == short.given[0][0] or short.is_spelled_out
    has_first &= long.given[0] not in rest or not long.is_one_syllable
    return slips < 2 and has_first and (not slips or short.is_spelled_out or len(short.family) > 6)


@lru_cache(maxsize=100_000)
def _is_near(one: str, other: str) -> bool:
    """Allow a transliteration, a short form or a slip, but not Mario for Maria."""
    short, long = sorted((one, other), key=len)
    if len(short) < 3:
        return False
    if _sound(short) == _sound(long) or (long.startswith(short) and len(long) > len(short) + 2):
        return True
    return len(short) > 4 and short[-1] == long[-1] and OSA.distance(short, long) == 1


@lru_cache(maxsize=100_000)
def _sound(word: str) -> str:
    return re.sub(r"(.)\1+|(?<=[aou])e", r"\1", word.replace("ph", "f").translate(_SOUND_TABLE))
