import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score, ndcg_score

from kg.analysis.evaluation.tagging import ndcg, overlap
from kg.support.sparse import Matrix, top


@given(st.integers(0, 10_000))
def test_measures_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    scores, truth = random.random((6, 14), np.float32), random.random((6, 14)) < 0.3
    truth[:, 0] = True
    best, right = top(Matrix(scores), 5), Matrix(truth.astype(np.float32))
    expected = f1_score(truth, best.toarray() > 0, average="samples")
    assert overlap(best, right)[2] == pytest.approx(expected)
    assert ndcg(Matrix(scores), right) == pytest.approx(ndcg_score(truth, scores, k=10))


def test_two_children_of_a_missed_subject_earn_half_a_hit_between_them():
    broader = Matrix(np.array([[0, 0, 0], [1, 0, 0], [1, 0, 0]], np.float32))
    tags, truth = Matrix(np.array([[0, 0.9, 0.8]])), Matrix(np.array([[1.0, 0, 0]]))
    assert overlap(tags, truth) == (0, 0, 0)
    assert overlap(tags, truth, broader + broader.T) == pytest.approx((0.25, 0.5, 1 / 3))
