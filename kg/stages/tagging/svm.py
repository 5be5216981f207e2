"""A linear SVM for each concept, with squared hinge loss, solved by dual coordinate descent.

Each trains only on the papers for which its concept is a candidate, so the cost grows with the
papers, not with papers times concepts. The margins are 1 for a right paper and 0 for a wrong one.
"""

from typing import Self

import numpy as np
from msgspec import Struct
from scipy import sparse

from kg.support.arrays import Array, blocks
from kg.support.kernels import compiled
from kg.support.parallel import in_parallel
from kg.support.progress import track
from kg.support.sparse import Matrix, parts, products_at, values_at, with_values

_FOLDS = 4
_EPOCHS = 2
_PENALTY = 2.0
_SMALLEST_STEP = 0.004
_SMALLEST_WEIGHT = 0.008
_CONCEPTS_PER_TASK = 512


class LinearSvms(Struct):
    """The mean of four models, each of which left out a quarter of the papers."""

    term_weights: Matrix  # concepts by terms
    vector_weights: Array
    left_out: Matrix  # training papers by concepts: the score from the model that never saw it

    @classmethod
    def fit(
        cls, terms: Matrix, vectors: Array, candidates: Matrix, subjects: Matrix, scale: float = 1
    ) -> Self:
        """Learn from the vectors times `scale`, which saves a copy of them."""
        has_papers = subjects.sum(axis=0) > 0
        examples = with_values(candidates, has_papers[candidates.indices]) + 2 * subjects
        by_concept = examples.T.tocsr()
        del examples
        scaled = (scale * part for part in np.array_split(vectors, 100))
        lengths = np.concatenate([np.einsum("ij,ij->i", part, part) for part in scaled])
        lengths += (terms * terms).sum(axis=1)
        # The solver needs the papers in a random order; a sorted corpus is often sorted by topic.
        order = np.random.default_rng(0).permutation(terms.shape[0])
        term_parts = parts(terms)

        def solve(concepts: Array) -> tuple[Matrix, Array, Array]:
            weights, vector_weights, scores = [], [], []
            scratch = np.zeros((terms.shape[1], _FOLDS), np.float32)
            for concept in concepts:
                span = slice(*by_concept.indptr[concept : concept + 2])
                papers, is_right = by_concept.indices[span], by_concept.data[span] >= 2
                visits = np.argsort(order[papers])
                *sparse_part, dense_part, left_out = _solve(
                    papers.astype(np.int64), is_right, visits, order[papers] % _FOLDS,
                    *term_parts, vectors, np.float32(scale), lengths, scratch,
                )  # fmt: skip
                weights.append(sparse_part)
                vector_weights.append(dense_part)
                scores.append(left_out)
            columns, values = map(np.concatenate, zip(*weights, strict=True))
            bounds = np.cumsum([0, *(len(row) for row, _ in weights)], dtype=np.int32)
            shape = (len(concepts), terms.shape[1])
            rows = Matrix((values, columns, bounds), shape)
            return rows, np.array(vector_weights), np.concatenate(scores)

        tasks = blocks(subjects.shape[1], _CONCEPTS_PER_TASK)
        solved = track(in_parallel(solve, tasks), "Learning from subjects", len(tasks))
        weights, vector_weights, scores = zip(*solved, strict=True)
        # Zero stands for "not an example", so no score may be exactly that.
        left_out = with_values(by_concept, np.concatenate(scores) + 1e-9).T.tocsr()
        return cls(sparse.vstack(weights), np.vstack(vector_weights), left_out)

    def score(self, pairs: Matrix, terms: Matrix, vectors: Array, itself: Matrix) -> Array:
        """Score the pairs. `itself` maps each paper to its row in the training set, if any."""
        by_concept = pairs.T.tocsr()
        from_terms = with_values(by_concept, products_at(by_concept, self.term_weights, terms))
        scores = from_terms.T.tocsr().data + products_at(pairs, vectors, self.vector_weights)
        left_out = values_at(pairs, itself @ self.left_out)
        return np.where(left_out != 0, left_out, scores)


@compiled
def _solve(
    papers: Array,
    is_right: Array,
    visits: Array,
    folds: Array,
    bounds: Array,
    terms: Array,
    values: Array,
    vectors: Array,
    scale: np.float32,
    lengths: Array,
    weights: Array,
) -> tuple[Array, Array, Array, Array]:
    """Run dual coordinate descent for all folds in one pass. It leaves `weights` zero."""
    width = vectors.shape[1]
    dense, vector = np.zeros((_FOLDS, width), np.float32), np.empty(width, np.float32)
    duals = np.zeros((len(papers), _FOLDS), np.float32)
    steps, left_out = np.zeros(_FOLDS, np.float32), np.zeros(len(papers), np.float32)
    has_moved = np.zeros(len(papers), np.bool_)
    for epoch in range(_EPOCHS + 1):
        for example in visits:
            paper = papers[example]
            own, entries = vectors[paper], range(bounds[paper], bounds[paper + 1])
            for axis in range(width):
                vector[axis] = scale * own[axis]
            # A variable for each fold stays in a register, which an array does not.
            a = b = c = d = np.float32(0)
            for axis in range(width):
                a += dense[0, axis] * vector[axis]
                b += dense[1, axis] * vector[axis]
                c += dense[2, axis] * vector[axis]
                d += dense[3, axis] * vector[axis]
            for entry in entries:
                place, value = np.uint32(terms[np.uint64(entry)]), values[np.uint64(entry)]
                a += weights[place, 0] * value
                b += weights[place, 1] * value
                c += weights[place, 2] * value
                d += weights[place, 3] * value
            scores = (a, b, c, d)
            left_out[example] = scores[folds[example]]
            if epoch == _EPOCHS:  # the last pass only scores
                continue
            for fold in range(_FOLDS):
                error = is_right[example] - scores[fold] - _PENALTY * duals[example, fold]
                dual = duals[example, fold] + error / (lengths[paper] + _PENALTY)
                dual = max(dual, 0) if is_right[example] else min(dual, 0)
                steps[fold] = 0 if fold == folds[example] else dual - duals[example, fold]
            a, b, c, d = steps[0], steps[1], steps[2], steps[3]
            if max(abs(a), abs(b), abs(c), abs(d)) < _SMALLEST_STEP:
                continue
            has_moved[example] = True
            for fold in range(_FOLDS):
                duals[example, fold] += steps[fold]
                step = steps[fold]
                for axis in range(width):
                    dense[fold, axis] += step * vector[axis]
            for entry in entries:
                place, value = np.uint32(terms[np.uint64(entry)]), values[np.uint64(entry)]
                weights[place, 0] += a * value
                weights[place, 1] += b * value
                weights[place, 2] += c * value
                weights[place, 3] += d * value
    kept_terms, kept_weights = np.empty(len(weights), np.int32), np.empty(len(weights), np.float32)
    kept = 0
    for example in range(len(papers)):
        if has_moved[example]:
            for entry in range(bounds[papers[example]], bounds[papers[example] + 1]):
                term, total = np.uint32(terms[entry]), np.float32(0)
                for fold in range(_FOLDS):
                    total += weights[term, fold] / np.float32(_FOLDS)
                    weights[term, fold] = 0
                if abs(total) > _SMALLEST_WEIGHT:
                    kept_terms[kept], kept_weights[kept] = term, total
                    kept += 1
    mean = np.zeros(width, np.float32)
    for fold in range(_FOLDS):
        for axis in range(width):
            mean[axis] += dense[fold, axis] / _FOLDS
    return kept_terms[:kept].copy(), kept_weights[:kept].copy(), mean, left_out
