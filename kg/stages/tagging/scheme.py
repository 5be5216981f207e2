"""The default method for the concepts of one scheme: gather candidates, then rank them."""

from collections.abc import Callable
from typing import Self

import numpy as np
from msgspec import Struct
from scipy.special import expit

from kg.stages.tagging import signals
from kg.stages.tagging.corpus import TrainingData
from kg.stages.tagging.examples import Examples
from kg.stages.tagging.features import PAPERS_PER_SHARD
from kg.stages.tagging.feedback import Feedback
from kg.stages.tagging.ranker import Ranker, joined, shipped_ranker
from kg.stages.tagging.senses import Senses
from kg.stages.tagging.signals import NameStatistics, Signals
from kg.stages.tagging.space import Shard, VectorSpace
from kg.stages.tagging.typicality import Typicality
from kg.support.arrays import Array, blocks, sample
from kg.support.parallel import in_parallel
from kg.support.progress import step
from kg.support.sparse import Matrix, only_columns, row_of, values_at, with_values

FEWEST_EXAMPLES = 50
MOST_EXAMPLES = 200_000
_RANKED_PAPERS = 8000
_HELD_OUT_SHARE = 0.15
_THRESHOLD_WITHOUT_LABELS = 0.5
# An imported vocabulary has many everyday words, which papers use in passing or in other senses.
_THRESHOLD_OUTSIDE_THE_TITLE = 0.7
_THRESHOLD_IF_HALF_NAMED = 0.8
_LOWEST_THRESHOLD = 0.1
# The shipped ranker learned what indexers assign, and much that they leave out is still right.
_LENIENCY = 1.2
# Authors list only about five keywords, so a score of 0.5 means one chance in 13 of being one.
_LENIENCY_OF_TERMS = 2.5
_UNRELATED = (0.1, 0.3)  # cosines between which the doubt fades
_MOST_TERMHOOD = 0.6  # that of a term which a person has accepted


class Prior(Struct):
    """The judgement that needs no labels, shared by all schemes."""

    usage: NameStatistics
    senses: Senses
    typicality: Typicality | None = None

    def is_of_the_field(self, shard: Shard) -> Array:
        """Return the chance that each paper is of the field. A small corpus cannot tell."""
        return self.typicality.chance(shard.own) if self.typicality else np.ones(len(shard))

    def signals(self, space: VectorSpace, shard: Shard, pairs: Matrix) -> Signals:
        found = signals.signals(space, self.usage, shard, pairs)
        doubt = self.senses.doubt(shard, pairs, found)
        return found | {"prior": shipped_ranker("prior").log_odds(found) - doubt}


class Scheme(Struct):
    """What the tagger has learned for one vocabulary."""

    members: Array
    threshold: float = _THRESHOLD_WITHOUT_LABELS
    is_imported: bool = False
    reviewed: Feedback | None = None
    examples: Examples | None = None
    ranker: Ranker | None = None
    termhood: Array | None = None  # of every concept, if this scheme's are mined terms

    @classmethod
    def fit(
        cls,
        corpus: TrainingData,
        members: Array,
        space: VectorSpace,
        prior: Prior,
        shard_of: Callable[[Array], Shard],
    ) -> Self:
        scheme = cls(members, is_imported=corpus.concepts.sources[members[0]] == "vocabulary")
        if corpus.concepts.schemes[members[0]] == "corpus":
            scheme.termhood = np.log(np.clip(corpus.concepts.confidences, 0.01, _MOST_TERMHOOD))
        subjects = only_columns(corpus.labels, members)
        labelled = np.flatnonzero(np.diff(subjects.indptr))
        if len(labelled) >= FEWEST_EXAMPLES:
            rows, own = sample(labelled, MOST_EXAMPLES), only_columns(corpus.corrections, members)
            corrected = with_values(agreed := (subjects + own).maximum(0), agreed.data > 0)
            scheme._learn(corpus, corrected, rows, space, prior, shard_of)
        corrections = scheme.feedback(subjects, corpus.corrections)
        if len(judged := sample(np.flatnonzero(np.diff(corrections.indptr)), _RANKED_PAPERS)):
            shard = shard_of(judged)
            scheme.reviewed = Feedback(shard.ids, shard.own.words, corrections[judged])
        return scheme

    def feedback(self, subjects: Matrix, corrections: Matrix) -> Matrix:
        """Return the corrections of its concepts. Subjects too few to learn from count as such."""
        known = corrections if self.ranker else (subjects + 2 * corrections).sign()
        return only_columns(known, self.members)

    def log_odds(self, found: Signals) -> Array:
        """Return the log odds that an indexer would assign each candidate, before corrections."""
        return self.ranker.log_odds(found) if self.ranker else found["prior"]

    def score(self, space: VectorSpace, prior: Prior, shard: Shard) -> tuple[Matrix, Array]:
        """Return the chance that each candidate is right, and the default threshold of each."""
        pairs, found = self.candidates(space, prior, shard)
        log_odds = self.log_odds(found) + (0 if self.ranker else _LENIENCY)
        if self.reviewed:
            similar = self.reviewed.neighbours(shard)
            log_odds += self.reviewed.log_odds(similar, pairs, found, bool(self.ranker))
        scores = expit(log_odds) * prior.is_of_the_field(shard)[row_of(pairs)]
        thresholds = np.full(len(scores), self.threshold)
        if not self.ranker:
            if self.is_imported:
                in_passing = found["has_abstract"] & (found["in_title"] == 0)
                thresholds[in_passing] = _THRESHOLD_OUTSIDE_THE_TITLE
            # A paper that has "tax" and lacks "fuel" is seldom about a fuel tax.
            half_named = ~found["spotted"] & (found["coverage"] > 0) & (found["coverage"] < 0.99)
            thresholds[half_named] = _THRESHOLD_IF_HALF_NAMED
            scores = np.maximum(scores, values_at(pairs, shard.own.keywords))
        return with_values(pairs, scores), thresholds

    def candidates(self, space: VectorSpace, prior: Prior, shard: Shard) -> tuple[Matrix, Signals]:
        """Return pairs of paper and concept, and the signals of each."""
        pairs = signals.candidates(space, shard, self.members)
        if self.reviewed:
            pairs += self.reviewed.candidates(self.reviewed.neighbours(shard))
        if self.examples:
            neighbours = self.examples.neighbours(shard)
            pairs += only_columns(self.examples.candidates(shard, neighbours), self.members)
        pairs.sum_duplicates()
        found = prior.signals(space, shard, pairs)
        if self.termhood is not None:
            found["termhood"] = self.termhood[pairs.indices]
            found["prior"] = (
                shipped_ranker("terms").log_odds(found) + _LENIENCY_OF_TERMS - _LENIENCY
            )
            # A term that many papers have must still share a word or its sense with this one.
            is_absent = ~found["spotted"] & (found["coverage"] == 0)
            found["prior"] -= is_absent * np.interp(found["meaning"], _UNRELATED, (3, 0))
        if self.examples:
            found |= self.examples.signals(shard, neighbours, pairs)
        return pairs, found

    def _learn(
        self,
        corpus: TrainingData,
        subjects: Matrix,
        rows: Array,
        space: VectorSpace,
        prior: Prior,
        shard_of: Callable[[Array], Shard],
    ) -> None:
        shards = (shard_of(rows[block]) for block in blocks(len(rows), PAPERS_PER_SHARD))
        self.examples = Examples.fit(list(shards), subjects[rows], corpus.broader)

        def judged(chosen: Array) -> tuple[Signals, Array]:
            def judge(block: Array) -> tuple[Signals, Array]:
                pairs, found = self.candidates(space, prior, shard_of(chosen[block]))
                return found, values_at(pairs, subjects[chosen[block]]) > 0

            parts = in_parallel(judge, blocks(len(chosen), PAPERS_PER_SHARD))
            found, is_right = zip(*parts, strict=True)
            return joined(list(found)), np.concatenate(is_right)

        with step("Calibrating"):
            chosen = sample(rows, _RANKED_PAPERS)
            held_out = sample(chosen, int(_HELD_OUT_SHARE * len(chosen)))
            found, is_right = judged(np.setdiff1d(chosen, held_out))
            if not len(is_right):  # papers without text have no candidates
                self.examples = None
                return
            self.ranker = Ranker.fit(found, is_right, hidden=(64, 32))
            found, is_right = judged(held_out)
            scores = expit(self.ranker.log_odds(found))
            self.threshold = best_threshold(scores, is_right, subjects[held_out].nnz)


def best_threshold(scores: Array, is_right: Array, subjects: int) -> float:
    """Return half the best F1 that any threshold reaches.

    For calibrated scores that is the best threshold, and on few papers it is far steadier than
    the place of the peak.
    """
    hits = np.cumsum(is_right[np.argsort(-scores, kind="stable")])
    f1 = 2 * hits / (np.arange(1, len(hits) + 1) + subjects)
    return round(max(_LOWEST_THRESHOLD, float(f1.max(initial=0)) / 2), 2)
