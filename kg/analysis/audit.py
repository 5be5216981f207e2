"""The checks. Each yields findings with a score from 0 to 1, the higher the likelier."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.stages.hierarchy.broader import broader_edges
from kg.stages.hierarchy.entity_types import clash
from kg.stages.hierarchy.features import PERHAPS_THE_SAME, ConceptFeatures
from kg.stages.hierarchy.names import SERIAL, Words, words_of
from kg.support.dag import Dag, Pair, reachable
from kg.text.tokens import tokenize

_FEW_PAPERS = 5
_UNRELATED = 0.25
_NEARLY_THE_SAME = 0.9
_BLOCK = 512
_HABIT = 10
_CLASS_MARK = re.compile(r"\S*[\d.]\S* |[A-Z] ")  # "V.11 Regional science" is a class, not a kind


class Finding(NamedTuple):
    """One row of the audit, with concepts as their places in the lists."""

    concept: int
    other: int | None
    score: float
    evidence: str


@dataclass
class Thesaurus:
    """The imported concepts, among all that the graph holds."""

    features: ConceptFeatures
    given: Sequence[Pair]
    subjects: NDArray[np.int64]  # how many papers people have given each concept
    dismissed: Set[Pair] = frozenset()  # edges that a correction has ruled on

    @cached_property
    def members(self) -> list[int]:
        return [concept for concept, scheme in enumerate(self.features.vocabularies) if scheme]

    @cached_property
    def dag(self) -> Dag:
        return Dag(self.given)

    def is_pair(self, first: int, second: int) -> bool:
        """Whether both are of one vocabulary, and neither is above the other."""
        schemes = self.features.vocabularies
        return (
            schemes[first] == schemes[second] != ""
            and not self.dag.closes_cycle(first, second)
            and not self.dag.closes_cycle(second, first)
        )


class Proposal(NamedTuple):
    """A term of the corpus that no label of the thesaurus matches."""

    name: str
    papers: int
    confidence: float


def missing_concepts(thesaurus: Thesaurus, terms: Sequence[Proposal]) -> Iterator[Finding]:
    """Here a finding's `concept` is a place in `terms`, and `other` the concept nearest to it."""
    features, members = thesaurus.features, thesaurus.members
    vectors, encoded = features.vectors[members], features.encode([term.name for term in terms])
    for place, (term, vector) in enumerate(zip(terms, encoded, strict=True)):
        similarity = vectors @ vector
        if (nearest := float(similarity.max())) < _NEARLY_THE_SAME:
            told = (
                f"{term.papers:,} papers use the term, and no label matches it; the nearest "
                f"concept has a cosine of {nearest:.2f}"
            )
            attested = term.papers / (term.papers + 10)
            # One close to a concept is more likely a missing synonym.
            novelty = min(1.0, 0.5 + 2.5 * (_NEARLY_THE_SAME - nearest))
            score = term.confidence * attested * novelty
            yield Finding(place, members[int(similarity.argmax())], score, told)


def missing_parents(thesaurus: Thesaurus) -> Iterator[Finding]:
    features = thesaurus.features
    for child, parent, _, score, evidence in broader_edges(features):
        if thesaurus.is_pair(child, parent) and (child, parent) not in thesaurus.dismissed:
            now = "; ".join(sorted(features.names[each] for each in thesaurus.dag.parents[child]))
            # What indexers use matters more than what they never have.
            use = 1 if min(features.papers[[child, parent]]) >= _FEW_PAPERS else 0.8
            told = [*evidence, f"now under {now}" if now else "it has no parent now"]
            yield Finding(child, parent, score * use, "; ".join(told))


def doubtful_parents(thesaurus: Thesaurus) -> Iterator[Finding]:
    features = thesaurus.features
    for child, parent in thesaurus.given:
        similarity, in_context = (
            features.name_similarity(child, parent),
            features.context_similarity(child, parent),
        )
        types = features.types[child], features.types[parent]
        is_counted = min(features.papers[[child, parent]]) >= _FEW_PAPERS
        if parent not in thesaurus.dag.parents[child]:
            yield Finding(child, parent, 1.0, "the edge closes a cycle")
        elif child in features.index.generalisations(parent) and not _CLASS_MARK.match(
            features.names[parent]
        ):
            yield Finding(child, parent, 0.9 * similarity, "the parent's name is the narrower one")
        elif is_counted and max(similarity, in_context) < _UNRELATED:
            told = (
                f"the names are unlike (cosine {similarity:.2f}), and so are the subjects of their "
                f"{features.papers[child]:,} and {features.papers[parent]:,} papers "
                f"(cosine {in_context:.2f})"
            )
            score = 0.7 - max(similarity, in_context, 0)
            if clash(*types):
                score, told = score + 0.1, f"{told}; types differ: {types[0]}, {types[1]}"
            yield Finding(child, parent, score, told)


def near_duplicates(thesaurus: Thesaurus) -> Iterator[Finding]:
    features = thesaurus.features
    found: dict[Pair, Finding] = {}
    for first, second in _alike(features.vectors, thesaurus.members, _NEARLY_THE_SAME):
        words = [set(tokenize(features.names[each])) for each in (first, second)]
        differing = words[0] ^ words[1]
        is_variant = (
            differing
            and len(words[0]) == len(words[1])
            and not any(map(SERIAL.fullmatch, differing))
        )
        if is_variant and features.index.heads[first] == features.index.heads[second]:
            similarity = features.name_similarity(first, second)
            told = f"the names mean nearly the same (cosine {similarity:.2f})"
            found[first, second] = Finding(first, second, 0.9 * similarity, told)
    labelled: defaultdict[Words, dict[int, str]] = defaultdict(dict)
    for concept in thesaurus.members:
        for label in (*features.synonyms[concept], features.names[concept]):
            # A qualifier is there to tell namesakes apart.
            key = tuple(tokenize(label)) if "(" in label else words_of(label)
            labelled[key][concept] = label
    for labels in labelled.values():
        for first, second in combinations(labels, 2) if len(labels) <= _FEW_PAPERS else ():
            told = f'their labels "{labels[first]}" and "{labels[second]}" are spellings of one'
            score = (1 + features.name_similarity(first, second)) / 2
            found[first, second] = Finding(first, second, min(score, 1.0), told)
    pairs = [pair for pair in found if thesaurus.is_pair(*pair)]
    # A thesaurus with many pairs such as "Czech" and "Czechs" means them to differ.
    plurals = {
        pair
        for pair in pairs
        for short, long in [sorted(features.names[each] for each in pair)]
        if f"{short}s" == long
    }
    yield from (found[pair] for pair in pairs if len(plurals) < _HABIT or pair not in plurals)
    yield from _doubtful_synonyms(thesaurus)


def _doubtful_synonyms(thesaurus: Thesaurus) -> Iterator[Finding]:
    """Discovered concepts that may be one, though discovery was not sure enough to join them.

    `concept` is the less used of the two.
    """
    features = thesaurus.features
    discovered = [concept for concept, scheme in enumerate(features.vocabularies) if not scheme]
    for pair in _alike(features.vectors, discovered, PERHAPS_THE_SAME):
        one, other = sorted(pair, key=lambda concept: (features.papers[concept], -concept))
        if features.seem_one(one, other):
            similarity = features.name_similarity(one, other)
            in_context = features.context_similarity(one, other)
            told = (
                f"on a scale to 1, the names are {similarity:.2f} alike, and the other concepts on "
                f"their {features.papers[one]:,} and {features.papers[other]:,} papers "
                f"{in_context:.2f}"
            )
            yield Finding(one, other, (3 * min(similarity, 1) + max(in_context, 0)) / 4, told)


def unused_concepts(thesaurus: Thesaurus) -> Iterator[Finding]:
    """Neither it nor anything below it is a subject. Without any indexed paper, tags count."""
    features = thesaurus.features
    is_indexed = thesaurus.subjects[thesaurus.members].any()
    uses, use = (thesaurus.subjects, "subject") if is_indexed else (features.papers, "tag")
    if not uses[thesaurus.members].any():
        return
    for concept in thesaurus.members:
        below = list(reachable(concept, thesaurus.dag.children))
        if not uses[[concept, *below]].any():
            told = f"it is no paper's {use}"
            if below:
                told += f", and neither is any of the {len(below):,} below it"
            if tagged := features.papers[concept]:
                told += f"; kg tags {tagged:,} with it, so indexers may be overlooking it"
            yield Finding(concept, None, 1 - 1 / (2 + len(below) + tagged), told)


def _alike(vectors: NDArray[np.float32], members: list[int], least: float) -> Iterator[Pair]:
    own = vectors[members]
    for start in range(0, len(members), _BLOCK):
        rows, columns = np.nonzero(own[start : start + _BLOCK] @ own[start:].T >= least)
        for row, column in zip(rows, columns, strict=True):
            if row < column:
                yield members[start + row], members[start + column]
