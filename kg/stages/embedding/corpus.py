"""The part of the graph that vectors are made from, as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from kg.support.arrays import Array, Rows

DIMENSIONS = 128
TRAINING_PAPERS = 150_000  # at most
PAPERS_AT_ONCE = 50_000  # so that a large corpus needs no large temporary arrays


@dataclass(frozen=True)
class Corpus:
    """Papers with their texts, authors and concepts."""

    titles: Sequence[str]
    abstracts: Sequence[str]
    authors: csr_array  # papers x authors
    concepts: csr_array  # papers x concepts, ones where a paper is about a concept

    def __len__(self) -> int:
        return len(self.titles)

    def only(self, papers: Rows) -> "Corpus":
        return Corpus(
            [self.titles[paper] for paper in papers],
            [self.abstracts[paper] for paper in papers],
            self.authors[papers],
            self.concepts[papers],
        )

    def about(self, concepts: Rows) -> "Corpus":
        return replace(self, concepts=self.concepts[:, concepts])

    def concepts_in_use(self) -> Rows:
        return np.flatnonzero(self.concepts.sum(axis=0))

    def sample(self, size: int, rng: np.random.Generator) -> "Corpus":
        """Draw at most `size` papers that have concepts, preferring those of rare concepts."""
        rarity = self.concepts @ (1 / np.maximum(self.concepts.sum(axis=0), 1)).astype(np.float64)
        papers = np.flatnonzero(rarity)
        if len(papers) > size:
            papers = np.sort(rng.choice(len(self), size, replace=False, p=rarity / rarity.sum()))
        sample = self.only(papers)
        return sample.about(sample.concepts_in_use())


def loose_texts(texts: Sequence[str]) -> Corpus:
    """Make a corpus of texts that have no author and no concept."""
    nothing = csr_array((len(texts), 0), dtype=np.float32)
    return Corpus(texts, [""] * len(texts), nothing, nothing)


def subjects_else_tags(
    subjects: csr_array, tags: csr_array, is_subject: Array | None = None
) -> csr_array:
    """Return the subjects, and the tags of the papers and concepts that have no subject at all.

    For a part of the papers, `is_subject` says which concepts are subjects anywhere.
    """
    is_subject = subjects.sum(axis=0) > 0 if is_subject is None else is_subject
    cells = tags.tocoo()
    wanted = (subjects.sum(axis=1) == 0)[cells.row] | ~is_subject[cells.col]
    kept = csr_array((np.ones(wanted.sum()), (cells.row[wanted], cells.col[wanted])), tags.shape)
    return csr_array(subjects + kept > 0, dtype=np.float32)
