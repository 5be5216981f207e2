"""Carries people's corrections of single tags over to similar papers.

Similar means the cosine of TF-IDF vectors. Word vectors will not do: to an English encoder, any
two German texts are alike.
"""

from functools import partial

import msgspec
import numpy as np
from scipy import sparse

from kg.stages.tagging.signals import Signals
from kg.stages.tagging.space import Shard
from kg.support.arrays import Array
from kg.support.shipped import shipped
from kg.support.sparse import Matrix, products_at, row_of, top, where, with_values

_QUERY_WORDS = 50
_NEIGHBOURS = 30
_CANDIDATES = 30
_SIMILAR = 0.1  # below this cosine, papers share subjects no more often than any two do
# This loads a logistic regression, which `benchmarks/feedback.py --refit` fits.
shipped_weights = partial(shipped, __package__, "feedback.json")


class Feedback(msgspec.Struct):
    """The papers whose tags people have corrected."""

    ids: list[str]
    words: Matrix
    corrections: Matrix = msgspec.field(name="verdicts")  # papers by concepts, 1 or -1

    def after(self, earlier: "Feedback | None") -> "Feedback | None":
        """Join these corrections to the earlier ones, in place of any of the same papers."""
        ids, words, corrections = self.ids, self.words, self.corrections
        if earlier:
            others = np.flatnonzero(~np.isin(earlier.ids, ids))
            ids = [*(earlier.ids[row] for row in others), *ids]
            words = sparse.vstack([earlier.words[others], words], format="csr")
            corrections = sparse.vstack([earlier.corrections[others], corrections], format="csr")
        rows = np.flatnonzero(np.diff(corrections.indptr))
        return (
            Feedback([ids[row] for row in rows], words[rows], corrections[rows])
            if len(rows)
            else None
        )

    def neighbours(self, shard: Shard) -> Matrix:
        """Return the cosines of the most similar judged papers, other than the paper itself."""
        found = top(top(shard.own.words, _QUERY_WORDS) @ self.words.T.tocsr(), _NEIGHBOURS)
        judged, asked = np.array(self.ids, object), np.array(shard.ids, object)
        return where(found, judged[found.indices] != asked[row_of(found)])

    def candidates(self, neighbours: Matrix) -> Matrix:
        return top(
            where(neighbours, neighbours.data > _SIMILAR) @ self.corrections.maximum(0), _CANDIDATES
        )

    def signals(self, neighbours: Matrix, pairs: Matrix, known: Signals) -> Signals:
        """Return signals that speak for a concept if positive, and are 0 without corrections."""
        found: Signals = {}
        near = with_values(neighbours, neighbours.data**2)
        total = near.sum(axis=1)[row_of(pairs)] + 0.02
        for name, sign in (("accepted", 1), ("rejected", -1)):
            papers = (sign * self.corrections).maximum(0).T.tocsr()
            votes, count = products_at(pairs, near, papers), papers.sum(axis=1)[pairs.indices]
            repeats = (count - 1).clip(0)  # one correction is about its paper, not the concept
            found |= {
                f"{name} on similar papers": sign * np.sqrt(votes),
                f"{name} on a share of them": sign * votes / total,
                f"{name} on a share of all": sign * np.sqrt(repeats / (len(self.ids) + 20)),
                f"{name} on similar papers, and named": sign * np.sqrt(votes) * known["spotted"],
                f"{name} repeatedly, and named": sign * np.log1p(repeats / 2) * known["spotted"],
            }
        # A correction adds little to a concept that many labelled papers have taught already.
        novelty = np.exp(-known.get("papers", np.zeros(1)) / 2)
        return {name: novelty * values for name, values in found.items()}

    def log_odds(
        self, neighbours: Matrix, pairs: Matrix, known: Signals, has_labels: bool
    ) -> Array:
        """Return what the corrections add to each pair's log odds."""
        weights = shipped_weights()["with labels" if has_labels else "without labels"]
        found = self.signals(neighbours, pairs, known)
        return np.sum([weights[name] * values for name, values in found.items()], axis=0)
