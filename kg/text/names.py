"""Finds the concepts that go by a name, however it is spelled."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from typing import Generic, Protocol, TypeVar

from kg.text.tokens import normalise

_SPELLINGS = files(__package__).joinpath("british.txt").read_text("utf-8").splitlines()
_AMERICAN = dict(line.split() for line in _SPELLINGS if not line.startswith("#"))


class Named(Protocol):
    """What an index needs to know of a concept."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def synonyms(self) -> Sequence[str]: ...
    @property
    def scheme(self) -> str: ...


N = TypeVar("N", bound=Named)


@cache
def key_of(name: str) -> str:
    """Return what the spellings of a name share, such as "Non-commutative" and its closed form.

    An acronym that would pass for a word or a plural keeps its capitals: AIDS is not "aid".
    """
    if is_lookalike(name):
        return name
    return "".join(_AMERICAN.get(word, word) for word in normalise(name).split())


def term_id(name: str) -> str:
    """Return the id of a mined or added concept."""
    return f"term:{name if is_lookalike(name) else normalise(name)}"


def is_lookalike(name: str) -> bool:
    if not (name.isupper() and name.isalpha() and len(name) <= 5):
        return False
    from lemminflect import getAllLemmas

    return name.endswith("S") or bool(getAllLemmas(name.lower()))


class NameIndex(Generic[N]):
    """Concepts by their names and synonyms."""

    def __init__(self, concepts: Iterable[N] = ()) -> None:
        self._by_name: defaultdict[str, list[N]] = defaultdict(list)
        self._by_synonym: defaultdict[str, list[N]] = defaultdict(list)
        for concept in concepts:
            self.add(concept)

    def add(self, concept: N) -> None:
        self._by_name[key_of(concept.name)].append(concept)
        for key in {*map(key_of, concept.synonyms)}:
            self._by_synonym[key].append(concept)

    def named(self, name: str, synonyms: Sequence[str] = ()) -> list[N]:
        """Return the concepts of that name, one a scheme. Failing that, try a unique synonym."""
        if found := self._by_name.get(key_of(name)):
            closest = sorted(found, key=lambda c: (c.name.casefold() != name.casefold(), c.id))
            return [*{concept.scheme: concept for concept in reversed(closest)}.values()]
        # Acronyms are too often shared to identify anything.
        others = [self._by_name.get(key_of(other)) for other in synonyms if not other.isupper()]
        for found in (self._by_synonym.get(key_of(name)), *others):
            if found and len({concept.scheme for concept in found}) == len(found):
                return [*found]
        return []


def without_brackets(keyword: str) -> str:
    """Return the long form of "Internet of Things (IoT)" or "IoT (Internet of Things)"."""
    found = re.fullmatch(r"\s*[A-Z]\w{0,4}[A-Z]s?\s*\(([^()]* [^()]*)\)\s*", keyword)
    return found[1] if found else re.sub(r" \(?L\.\)?(?: \w+\.?)?$|\s+\([^()]*\)", "", keyword)
