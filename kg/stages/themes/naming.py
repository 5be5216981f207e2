"""Names each group of papers by the concepts that tell it from the others."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from kg.support.arrays import Array, Rows, Vectors, unit
from kg.support.sparse import Matrix, matrix
from kg.text.meanings import Meanings
from kg.text.tokens import tokenize

_CANDIDATES = 25
_MOST_PARTS = 3
_LONGEST_NAME = 60
_LEAST_BESIDE_BEST = {1: 0.08, 2: 0.3}  # for a second and a third part, of the first one's score
_TELLING = 12
_ALIKE = 0.68  # the cosine of two names from which the second adds nothing
_TOPIC_SHARE = 0.3  # of all the papers, which makes a widespread concept their own topic


def stems(text: str) -> frozenset[str]:
    """Cut short, so that "archaeological" repeats "archaeology"."""
    return frozenset(word[:6] for word in tokenize(text))


@dataclass(frozen=True)
class Labels:
    """What names are made of: concepts or, where the papers have none, words."""

    names: Sequence[str]
    papers: Matrix  # papers by labels
    in_titles: Matrix  # the same, where the title says it
    worth: Array  # from 0 to 1: how much of a term each is
    everyday: frozenset[str]  # the stems that most papers use
    vectors: Vectors  # in the space of the papers' meanings
    tools: frozenset[int] = frozenset()  # statistical methods that the papers only use
    cache_dir: Path | None = None  # which has the concepts' names encoded already

    @cached_property
    def words(self) -> list[frozenset[str]]:
        return list(map(stems, self.names))

    @cached_property
    def fullness(self) -> Array:
        """Weigh down each label of one word, which is seldom a subject: "Gaussian", "editing"."""
        return np.array([1 if len(words) > 1 else 0.6 for words in self.words])


class Naming(NamedTuple):
    """The labels of a group's name, and all that tell it from the others, best first."""

    name: list[int]
    telling: list[int]


def name_groups(
    labels: Labels, meanings: Vectors, rows: Rows, groups: Rows, taken: Sequence[int] = ()
) -> list[Naming]:
    """Name each group of the papers in `rows`, without repeating the labels that are `taken`."""
    members = matrix(groups, np.arange(len(rows)), (groups.max() + 1, len(rows)))
    having, titled = (
        (members @ each[rows]).toarray() for each in (labels.papers, labels.in_titles)
    )
    scores = _scores(having, titled, np.bincount(groups)) * labels.worth
    # A label should mean what sets the group apart, and not be a place where much of it is done.
    directions = unit(unit(members @ meanings[rows]) - unit(meanings[rows].mean(axis=0)))
    scores *= (0.1 + (directions @ labels.vectors.T).clip(0)) * labels.fullness
    scores[:, _is_topic(labels, having, len(rows))] = 0
    scores[:, list(taken)] = 0
    # A label names only the group that it fits best.
    scores[scores < scores.max(axis=0)] = 0
    return [
        Naming(_chosen(labels, rows[groups == group], own, taken), _best(own, _TELLING))
        for group, own in enumerate(scores)
    ]


def _is_topic(labels: Labels, having: Array, papers: int) -> Array:
    """Mark the labels that have only words which all the groups use or are tagged with."""
    counts = having.sum(axis=0)
    is_common = (counts >= _TOPIC_SHARE * papers) & (having.max(axis=0) < 2 / 3 * counts)
    topic = labels.everyday.union(*(labels.words[label] for label in np.flatnonzero(is_common)))
    return np.array([words <= topic for words in labels.words], bool)


def _best(scores: Array, count: int) -> list[int]:
    return [int(label) for label in np.argsort(-scores, kind="stable")[:count] if scores[label] > 0]


def _scores(having: Array, titled: Array, sizes: Array) -> Array:
    """Multiply how many of a group's papers have a label by how much commoner it is there."""
    inside = having / sizes[:, None]
    outside = (having.sum(axis=0) - having + 1) / (sizes.sum() - sizes + 1)[:, None]
    lift = np.log((having + 0.5) / (sizes[:, None] + 1) / outside).clip(0, 3)
    # What titles name is what papers are about, and not just a word that they use.
    prominence = np.sqrt((titled + 0.5) / (having + 2))
    return inside * lift * prominence * (having > 1)


def _chosen(labels: Labels, rows: Rows, scores: Array, taken: Sequence[int]) -> list[int]:
    """Choose the best label, and then those that speak for most of the remaining papers."""
    candidates = [c for c in _best(scores, _CANDIDATES) if c not in labels.tools]
    having = labels.papers[rows][:, candidates].toarray().T
    papers = {
        c: set(np.flatnonzero(own).tolist()) for c, own in zip(candidates, having, strict=True)
    }
    chosen: list[int] = []
    covered: set[int] = set()
    while candidates and len(chosen) < _MOST_PARTS:
        gains = {
            c: scores[c] * (0.5 + 0.5 * len(papers[c] - covered) / len(papers[c]))
            for c in candidates
        }
        best = max(candidates, key=gains.__getitem__)
        candidates.remove(best)
        if chosen and gains[best] < _LEAST_BESIDE_BEST[len(chosen)] * scores[chosen[0]]:
            break
        length = sum(len(labels.names[c]) + 2 for c in (*chosen, best))
        if any(_repeats(labels, best, c) for c in chosen) or (chosen and length > _LONGEST_NAME):
            continue
        if any(labels.words[best] <= labels.words[c] for c in taken):
            continue
        chosen.append(best)
        covered |= papers[best]
    return chosen


def _repeats(labels: Labels, one: int, other: int) -> bool:
    ours, theirs = labels.words[one], labels.words[other]
    names = Meanings([labels.names[one], labels.names[other]], labels.cache_dir)
    return bool(
        2 * len(ours & theirs) > min(len(ours), len(theirs))
        or labels.vectors[one] @ labels.vectors[other] >= _ALIKE
        or names.same(*np.array([[0], [1]]))[0] >= 0.5
    )


def spelled(labels: Labels, name: list[int]) -> str:
    """Join the labels into a name, such as "Deep learning, cranes and BIM"."""
    *first, last = [labels.names[label] for label in name]
    has_lists = any("," in part or " and " in part for part in (*first, last))
    text = (
        "; ".join([*first, last])
        if has_lists
        else " and ".join(filter(None, [", ".join(first), last]))
    )
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
