"""Learn what a corpus's acronyms stand for."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from kg.text.names import key_of
from kg.text.variants import have_same_stems
from kg.text.words import Role, role_of

DOMINANT_SHARE = 0.6
_DEFINING_SHARE = 0.15


@cache
def acronym_in(word: str) -> str:
    """Return the singular of an acronym such as "CFTs", or "" if the word is no acronym."""
    stem = word.removesuffix("s").removesuffix("'")
    capitals = sum(map(str.isupper, stem))
    return stem if stem.isalpha() and len(stem) <= 8 and 2 <= capitals >= len(stem) / 2 else ""


def learn_acronyms(papers: Iterable[list[str]]) -> dict[str, str]:
    """Map each acronym with one dominant sense to its long form.

    A definition in brackets is enough. Matching initials elsewhere in a paper can be chance, and
    count half. Two letters stand for many things, so a good share of their papers must define them.
    """
    senses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    users: Counter[str] = Counter()
    for words in papers:
        defined, used = dict(_definitions(words)), {acronym_in(word) for word in words}
        users.update(used)
        for acronym, long_form in defined.items():
            senses[acronym][long_form] += 2 if len(acronym) > 2 else 1
        for acronym in sorted(used - defined.keys()):
            if len(acronym) > 2 and (long_form := _by_initials(acronym, words)):
                senses[acronym][long_form] += 1
    long_forms = {}
    for acronym, votes in senses.items():
        by_key: Counter[str] = Counter()
        for long_form, count in votes.items():
            by_key[key_of(long_form)] += count
        [(key, _)] = by_key.most_common(1)
        best = next(form for form, _ in votes.most_common() if key_of(form) == key)
        support = sum(count for form, count in votes.items() if have_same_stems(form, best))
        needed = users[acronym] * (_DEFINING_SHARE if len(acronym) == 2 else 0)
        if support >= max(2, DOMINANT_SHARE * votes.total(), needed):
            long_forms[acronym] = best
    return long_forms


def without_definitions(words: list[str]) -> list[str]:
    """Drop bracketed acronyms, so that "nitric oxide (NO) synthase" is one phrase."""
    brackets = {place + step for place in _bracketed(words) for step in (-1, 0, 1)}
    return [word for place, word in enumerate(words) if place not in brackets]


def _bracketed(words: list[str]) -> list[int]:
    return [
        place
        for place in range(2, len(words) - 1)
        if words[place - 1] == "(" and words[place + 1] == ")" and acronym_in(words[place])
    ]


def _definitions(words: list[str]) -> Iterator[tuple[str, str]]:
    for place in _bracketed(words):
        acronym = acronym_in(words[place])
        before = words[max(0, place - len(acronym) - 4) : place - 1]
        if long_form := _by_initials(acronym, before, at_end=True) or _by_letters(acronym, before):
            yield acronym, long_form


def _by_initials(acronym: str, words: list[str], at_end: bool = False) -> str:
    pattern = r"[^\W\d_]+(?:[ -]| , )(?:(?:of|and) )?".join(acronym) + r"[^\W\d_]+"
    text = " ".join(words)
    for match in re.finditer(rf"(?<!\S){pattern}{'$' if at_end else r'(?![^ ])'}", text, re.I):
        found = match[0].split()
        if at_end or all(role_of(word) is not Role.BREAK for word in found):
            return match[0].replace(" ,", ",")
    return ""


def _by_letters(acronym: str, before: list[str]) -> str:
    """Return the shortest ending that has the letters in order (Schwartz and Hearst's rule)."""
    pattern = re.compile(acronym[0] + "".join(f"[^{c}]*{c}" for c in acronym[1:]), re.IGNORECASE)
    for start in reversed(range(len(before))):
        if not before[start][0].isalnum() or acronym_in(before[start]) == acronym:
            break
        if pattern.match(ending := " ".join(before[start:])):
            return "" if role_of(before[start]) is Role.BREAK else ending
    return ""
