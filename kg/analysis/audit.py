"""The checks. Each yields findings with a score from 0 to 1, the higher the likelier."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kg.stages.hierarchy.broader import broader_edges
from kg.stages.hierarchy.features import ConceptFeatures
from kg.support.dag import Dag, Pair, reachable
from kg.text.names import key_of
from kg.text.tokens import has_rare_word
from kg.text.variants import have_one_stem, stem_words

_FEW_PAPERS = 5
_NEARLY_THE_SAME = 0.9
_BLOCK = 512
_MARKED = re.compile(r"\(|^(?:\S*[\d.]\S*|[A-Z]) ", re.M)
_ADJECTIVAL = re.compile(r"[eyx]?|xy|c?t?ic|i?al|ar")
_HABIT = {"": 5, "s": 10}
_PERHAPS = 0.25  # the chance that two names are one
_NEAR = 0.6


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
    dismissed: Set[Pair] = frozenset()  # edges that a correction has rejected

    @cached_property
    def members(self) -> list[int]:
        return [concept for concept, scheme in enumerate(self.features.vocabularies) if scheme]

    @cached_property
    def dag(self) -> Dag:
        return Dag(self.given)

    def is_pair(self, first: int, second: int) -> bool:
        """Say whether both are of one vocabulary, and neither is above the other."""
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
    """Find the terms that lack a concept: `concept` is a place in `terms`, `other` a near one."""
    features, members = thesaurus.features, thesaurus.members
    vectors, encoded = features.vectors[members], features.encode([term.name for term in terms])
    for place, (term, vector) in enumerate(zip(terms, encoded, strict=True)):
        similarity = vectors @ vector
        if (nearest := float(similarity.max())) < _NEARLY_THE_SAME:
            told = f"{term.papers:,} papers use the term, and no label matches it"
            other = members[int(similarity.argmax())]
            # The encoder knows a rare word only by its spelling: "orbifold" is no kind of orbit.
            shares_a_word = bool({*stem_words(term.name)} & {*stem_words(features.names[other])})
            is_near = nearest >= _NEAR and (shares_a_word or not has_rare_word(term.name))
            attested = term.papers / (term.papers + 10)
            # One close to a concept is more likely a missing synonym.
            novelty = min(1.0, 0.5 + 2.5 * (_NEARLY_THE_SAME - nearest))
            score = term.confidence * attested * novelty
            yield Finding(place, other if is_near else None, score, told)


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
    """Find only cycles. Editors had their reasons for nearly every edge that looked wrong."""
    for child, parent in thesaurus.given:
        if parent not in thesaurus.dag.parents[child]:
            yield Finding(child, parent, 1.0, "the edge closes a cycle")


def near_duplicates(thesaurus: Thesaurus) -> Iterator[Finding]:
    """Find names that are one. In a thesaurus, those that are merely alike are meant to differ."""
    features = thesaurus.features
    names = Counter(features.names[concept] for concept in thesaurus.members)
    # A thesaurus that repeats many names, or has many such as "Czech" and "Czechs", means to.
    counts = {"": names.total() - len(names), "s": sum(f"{name}s" in names for name in names)}
    habits = {ending for ending, count in counts.items() if count >= _HABIT[ending]}
    for one, other in _alike(features.vectors, thesaurus.members, _NEARLY_THE_SAME):
        short, long = sorted((features.names[one], features.names[other]))
        is_meant = long.removeprefix(short) in habits
        if is_meant or features.foreign & {one, other} or not thesaurus.is_pair(one, other):
            continue
        if told := _why_one(features, one, other):
            yield Finding(one, other, min(1, features.name_similarity(one, other)), told)
    yield from _doubtful_synonyms(thesaurus)


def _why_one(features: ConceptFeatures, first: int, second: int) -> str:
    short, long = sorted((features.names[first], features.names[second]), key=len)
    # A qualifier or a class mark is there to tell namesakes apart, and so is a Latin ending.
    if (
        _MARKED.search(f"{short}\n{long}")
        or long == f"{short}e"
        or (" and " in short) != (" and " in long)
    ):
        return ""
    if key_of(short) == key_of(long):
        # "Drawing" is done, and "Drawings" are hung.
        is_plain = " " not in long and not has_rare_word(long) and short.lower() != long.lower()
        return "" if is_plain else "their names are spellings of one"
    if (mine := stem_words(short))[1:] and len(mine) == len(theirs := stem_words(long)):
        differing = [pair for pair in zip(mine, theirs, strict=True) if pair[0] != pair[1]]
        if mine[-1] == theirs[-1] and all(have_one_stem(*pair, _ADJECTIVAL) for pair in differing):
            return "their names differ only in a word's ending"
    labels = [{*map(key_of, (features.names[c], *features.synonyms[c]))} for c in (first, second)]
    if labels[0] & labels[1] and features.meanings.same(*np.array([[first], [second]])) >= _PERHAPS:
        return "they share a label, and their names mean nearly the same"
    return ""


def _doubtful_synonyms(thesaurus: Thesaurus) -> Iterator[Finding]:
    """Find discovered concepts that may be one, though discovery was too unsure to join them.

    `concept` is the less used of the two. Those that would move the most papers score highest.
    """
    features = thesaurus.features
    discovered = np.flatnonzero([not scheme for scheme in features.vocabularies])
    for pair, chance in features.meanings.synonyms(discovered, _PERHAPS).items():
        one, other = sorted(pair, key=lambda concept: (features.papers[concept], -concept))
        told = (
            f"from the names alone the chance is {chance:.2f}, and on a scale to 1 the other "
            f"concepts on their {features.papers[one]:,} and {features.papers[other]:,} papers "
            f"are {features.context_similarity(one, other):.2f} alike"
        )
        moved = chance * features.papers[one]
        yield Finding(one, other, moved / (moved + _FEW_PAPERS), told)


def unused_concepts(thesaurus: Thesaurus) -> Iterator[Finding]:
    """Find the branches that are no paper's subject. Without any indexed paper, tags count."""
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
