"""What one name says about another: "knee pain" is a kind of "pain", and mentions "knee"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

from rapidfuzz.distance import Prefix

from kg.text.tokens import split_qualifier, tokenize, uninvert

Words = tuple[str, ...]

PREPOSITIONS = frozenset(
    "of for in on to from under with without as by at against between among".split()  # noqa: SIM905
)
# A "non-abelian group" is no "abelian group", and an "antibody" is no "body".
_DENIALS = frozenset("non anti un dis pseudo quasi semi counter para post pre".split())  # noqa: SIM905
_EMPTY_HEADS = ("model", "theory", "system", "method", "problem")
_LONGEST_NAME = 8
_SHORTEST_STEM = 5
_SHORTEST_PREFIX = 3


def words_of(name: str) -> Words:
    return tuple(tokenize(uninvert(split_qualifier(name)[0])))


def core_of(words: Words) -> Words:
    """The part that ends in the head noun: "marginal cost" of "marginal cost of capital"."""
    for place in range(1, len(words) - 1):
        if words[place] in PREPOSITIONS:
            return words[:place]
    return words


class Names:
    """The concepts by the words of their names and synonyms."""

    def __init__(self, names: Sequence[str], synonyms: Sequence[Sequence[str]]) -> None:
        self.words = [words_of(name) for name in names]
        self.heads = [core_of(words)[-1] if words else "" for words in self.words]
        named: defaultdict[Words, list[int]] = defaultdict(list)
        for concept, words in enumerate(self.words):
            named[words].append(concept)
        also_named: defaultdict[Words, list[int]] = defaultdict(list)
        for concept, labels in enumerate(synonyms):
            for words in {words_of(label) for label in labels}:
                also_named[words].append(concept)
        self._concepts = also_named | named
        self._concepts.pop((), None)

    def called(self, words: Words) -> list[int]:
        return self._concepts.get(words, [])

    def ending(self, words: Words) -> list[int]:
        """The concepts with the longest name that ends a phrase."""
        return next(filter(None, (self.called(words[cut:]) for cut in range(len(words)))), [])

    def generalisations(self, concept: int) -> set[int]:
        """The concepts named by this one's head noun and only some of its modifiers."""
        words = self.words[concept]
        core = core_of(words)
        if not words or len(core) > _LONGEST_NAME or {"and", "or"} & set(core[-2:]):
            return set()
        phrases = {kept + rest for kept in _shortenings(core) for rest in ((), words[len(core) :])}
        return {other for phrase in phrases - {words} for other in self.called(phrase)} - {concept}

    def mentions(self, concept: int) -> set[int]:
        """The concepts whose names stand anywhere inside this one's."""
        words = self.words[concept][: 2 * _LONGEST_NAME]
        spans = {
            words[start:end]
            for start, end in combinations(range(len(words) + 1), 2)
            if not start or words[start - 1] not in _DENIALS
        }
        return {other for span in spans - {words} for other in self.called(span)} - {concept}


def denies(first: Words, second: Words) -> bool:
    """Whether the first name holds the second behind a prefix such as "non-" or "anti-"."""
    return any(denial + "".join(second) in "".join(first) for denial in _DENIALS)


def are_twins(first: Words, second: Words) -> bool:
    """Whether two names differ only in endings: "Toda models" and "Toda theory"."""
    stems = [sorted(w for w in words if w not in _EMPTY_HEADS) for words in (first, second)]
    if len(stems[0]) != len(stems[1]) or len(second) == 1 < len(first):
        return False  # "string theory" says more than "string"
    return all(
        Prefix.similarity(*pair) >= max(0.8 * min(map(len, pair)), 0.5 * max(map(len, pair)))
        for pair in zip(*stems, strict=True)
    )


def _shortenings(core: Words) -> Iterator[Words]:
    """The phrase without any choice of its modifiers, and without a prefix such as "osteo-"."""
    head = len(core) - 1
    for size in range(head + 1):
        for modifiers in combinations(range(head), size):
            places = (*modifiers, head)
            if any(p and p - 1 not in places and core[p - 1] in _DENIALS for p in places):
                continue
            first, *rest = (core[place] for place in places)
            yield (first, *rest)
            if not first.startswith(("non", "anti", "un", "dis", "pseudo", "quasi", "counter")):
                for cut in range(_SHORTEST_PREFIX, len(first) - _SHORTEST_STEM + 1):
                    yield (first[cut:], *rest)
