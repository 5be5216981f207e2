"""Carries people's verdicts on single tags over to similar papers."""

import numpy as np
from msgspec import Struct

from kg.stages.tagging.space import Shard
from kg.support.arrays import Array
from kg.support.sparse import Matrix, matrix, nearest, products_at, with_values

_CASES = 30
_SIMILAR = 0.4
_VOTES = 2
# Even on an unlike paper, a rejection says a little about the concept.
_MISTRUST = 0.05


class Feedback(Struct):
    ids: list[str]  # of the judged papers
    vectors: Array
    verdicts: Matrix  # judged papers by concepts, 1 or -1

    def candidates(self, shard: Shard) -> Matrix:
        return (self._likeness(shard) @ self.verdicts).maximum(0)

    def revise(self, shard: Shard, pairs: Matrix, scores: Array) -> Array:
        """A weighted vote between each score and the verdicts."""
        likeness, by_concept = _VOTES * self._likeness(shard), self.verdicts.T.tocsr()
        in_favour = products_at(pairs, likeness, by_concept.maximum(0))
        votes = products_at(pairs, likeness, abs(by_concept))
        mistrust = _MISTRUST * (-by_concept.sum(axis=1)).clip(0)[pairs.indices]
        return (scores + in_favour) / (1 + votes + mistrust)

    def _likeness(self, shard: Shard) -> Matrix:
        """From 0 for a paper that is barely similar to 1 for another with the same text."""
        cases = nearest(shard.vectors, self.vectors, _CASES)
        rows = np.repeat(np.arange(len(shard)), cases.shape[1])
        pairs = matrix(rows, cases.ravel(), (len(shard), len(self.vectors)))
        cosines = products_at(pairs, shard.vectors, self.vectors)
        is_other = np.array(self.ids, object)[pairs.indices] != np.array(shard.ids, object)[rows]
        return with_values(pairs, is_other * ((cosines - _SIMILAR) / (1 - _SIMILAR)).clip(0) ** 0.5)
