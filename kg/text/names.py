"""Finds the concepts that go by a name, however it is spelled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Generic, Protocol, TypeVar

from breame.spelling import get_american_spelling

from kg.text.tokens import normalise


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
    """What the spellings of a name share: "Non-commutative geometries" and its closed form."""
    return "".join(map(get_american_spelling, normalise(name).split()))


def label_key(name: str) -> str:
    """A name's key. A short acronym keeps its capitals, so that "AIDS" is not "Aid"."""
    return name if name.isupper() and name.isalpha() and len(name) <= 4 else key_of(name) or name


class NameIndex(Generic[N]):
    """Concepts by their names and synonyms."""

    def __init__(self, concepts: Iterable[N] = ()) -> None:
        self._by_name: defaultdict[str, list[N]] = defaultdict(list)
        self._by_synonym: defaultdict[str, list[N]] = defaultdict(list)
        for concept in concepts:
            self.add(concept)

    def add(self, concept: N) -> None:
        self._by_name[label_key(concept.name)].append(concept)
        for key in {*map(label_key, concept.synonyms)}:
            self._by_synonym[key].append(concept)

    def named(self, name: str, synonyms: Sequence[str] = ()) -> list[N]:
        """The concepts that go by a name, one a scheme. Failing that, a synonym must be unique."""
        if found := self._by_name.get(label_key(name)):
            closest = sorted(found, key=lambda c: (c.name.casefold() != name.casefold(), c.id))
            return [*{concept.scheme: concept for concept in reversed(closest)}.values()]
        # Acronyms are too often shared to identify anything.
        others = [self._by_name.get(label_key(other)) for other in synonyms if not other.isupper()]
        for found in (self._by_synonym.get(label_key(name)), *others):
            if found and len({concept.scheme for concept in found}) == len(found):
                return [*found]
        return []
