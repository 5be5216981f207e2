"""Carries people's verdicts on single tags over to similar papers."""

import numpy as np
from msgspec import Struct

from kg.tagging.algebra import Array, Matrix, matrix, nearest, products_at, with_values
from kg.tagging.space import Shard

_CASES = 30
_SIMILAR = 0.4
_MOST_LOG_ODDS = 8
# Even on an unlike paper, a verdict says a little about the concept.
_LEAST_WEIGHT = 0.1


class Feedback(Struct):
    ids: list[str]  # of the judged papers
    vectors: Array
    verdicts: Matrix  # judged papers by concepts, 1 or -1

    def candidates(self, shard: Shard) -> Matrix:
        return (self._likeness(shard) @ self.verdicts).maximum(0)

    def log_odds(self, shard: Shard, pairs: Matrix) -> Array:
        likeness, by_concept = self._likeness(shard), self.verdicts.T.tocsr()
        balance = products_at(pairs, likeness, by_concept)
        weight = products_at(pairs, likeness, abs(by_concept))
        rejected = (self.verdicts < 0).sum(axis=0)[pairs.indices]
        accepted = (self.verdicts > 0).sum(axis=0)[pairs.indices]
        mistrust = _LEAST_WEIGHT * np.maximum(rejected - accepted, 0)
        return _MOST_LOG_ODDS * (balance - mistrust) / (1 + weight + mistrust)

    def _likeness(self, shard: Shard) -> Matrix:
        """From 0 for a paper that is barely similar to 1 for another with the same text."""
        cases = nearest(shard.vectors, self.vectors, _CASES)
        rows = np.repeat(np.arange(len(shard)), cases.shape[1])
        pairs = matrix(rows, cases.ravel(), (len(shard), len(self.vectors)))
        cosines = products_at(pairs, shard.vectors, self.vectors)
        is_other = np.array(self.ids, object)[pairs.indices] != np.array(shard.ids, object)[rows]
        return with_values(pairs, is_other * ((cosines - _SIMILAR) / (1 - _SIMILAR)).clip(0) ** 0.5)
