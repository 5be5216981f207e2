"""Terms of the corpus for which the thesaurus has no label."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np

from kg.audit.findings import Thesaurus
from kg.discovery.terms import Term
from kg.hierarchy.names import words_of

_COVERED = 0.9  # from this likeness on, an existing concept is the term in other words


class Missing(NamedTuple):
    term: Term
    nearest: int
    score: float
    evidence: str


def missing_concepts(
    thesaurus: Thesaurus, terms: Sequence[Term], rejected: Set[str]
) -> Iterator[Missing]:
    material, members = thesaurus.material, thesaurus.members
    labels = {
        words_of(label)
        for concept in members
        for label in (material.names[concept], *material.synonyms[concept])
    }
    new = [
        term
        for term in terms
        if term.id not in rejected and labels.isdisjoint(map(words_of, (term.name, *term.synonyms)))
    ]
    vectors = material.vectors[members]
    for term, vector in zip(new, material.encode([term.name for term in new]), strict=True):
        likeness = vectors @ vector
        if likeness.max() < _COVERED:
            nearest = members[int(np.argmax(likeness))]
            told = (
                f"{term.papers:,} papers use the term, and no label matches it; the nearest "
                f"concept has a cosine of {likeness.max():.2f}"
            )
            attested = term.papers / (term.papers + 10)
            novelty = min(1.0, 0.5 + 2.5 * (_COVERED - float(likeness.max())))
            yield Missing(term, nearest, term.confidence * attested * novelty, told)
