"""What a tagger works from, as plain lists and matrices."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np

from kg.graph.subgraph import Concepts
from kg.stages.tagging.features import Text
from kg.support.arrays import Array
from kg.support.sparse import Matrix, matrix, row_of, where


@dataclass(frozen=True)
class Records:
    """Papers to tag: parallel lists, and matrices with a row a paper."""

    ids: list[str]
    texts: list[Text]
    venues: list[str]
    authors: list[list[str]]
    links: Matrix  # to the papers that it cites or is cited by
    subjects: Matrix
    are_stored: bool = False  # read from the graph by their ids

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def of_texts(cls, texts: Sequence[Text]) -> Self:
        size = len(texts)
        links, subjects = matrix([], [], (size, size)), matrix([], [], (size, 0))
        return cls([""] * size, list(texts), [""] * size, [[]] * size, links, subjects)

    def only(self, rows: Array) -> Self:
        """Return some of the records, without their links to the others."""
        lists: list[Any] = [
            [own[row] for row in rows] for own in (self.ids, self.texts, self.venues, self.authors)
        ]
        return type(self)(*lists, self.links[rows][:, rows], self.subjects[rows])  # type: ignore[call-arg]

    def without_subjects(self, rows: Array) -> Self:
        hidden = matrix(rows, rows, (len(self), len(self)))
        return replace(self, subjects=self.subjects - hidden @ self.subjects)


@dataclass(frozen=True)
class TrainingData:
    """All that a tagger learns from."""

    records: Records
    concepts: Concepts
    broader: Matrix  # children by parents
    corrections: Matrix  # papers by concepts: 1 for an accepted tag, -1 for a rejected one
    venue_names: dict[str, str] = field(default_factory=dict)
    concept_venues: Sequence[tuple[int, str]] = ()  # given by the user
    finished: Sequence[int] = ()  # the papers whose review is over
    excluded: Sequence[int] = ()  # the concepts never to give
    is_sample: bool = False  # of a larger corpus, and so without the citations

    @property
    def labels(self) -> Matrix:
        """Return the subjects, and the accepted tags of the finished papers."""
        accepted = self.corrections.maximum(0)
        return self.records.subjects.maximum(
            where(accepted, np.isin(row_of(accepted), self.finished))
        )
