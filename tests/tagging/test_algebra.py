import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kg.stages.tagging.svm import LinearSvms
from kg.support.sparse import Matrix, nearest, products_at, row_max, top, values_at, where

tables = arrays(np.float32, (5, 5), elements=st.sampled_from([0, 0, -2, 1, 2, 3]))


@given(tables, st.integers(1, 6))
def test_top_keeps_the_largest_entries_and_the_first_of_equals(table, count):
    expected = np.zeros_like(table)
    for row, values in enumerate(table):
        best = sorted(np.flatnonzero(values), key=lambda column: -values[column])[:count]
        expected[row, best] = values[best]
    assert np.array_equal(top(Matrix(table), count).toarray(), expected)


@given(tables, tables, tables)
def test_operations_at_pairs_equal_the_dense_ones(pattern, left, right):
    pairs, at = Matrix(pattern), pattern != 0
    assert np.array_equal(products_at(pairs, left, right), (left @ right.T)[at])
    assert np.array_equal(products_at(pairs, Matrix(left), Matrix(right)), (left @ right.T)[at])
    assert np.array_equal(values_at(pairs, Matrix(left)), left[at])
    assert np.array_equal(where(pairs, pairs.data > 1).toarray(), pattern * (pattern > 1))
    largest = np.where(at, left, -9).max(axis=1)
    assert np.array_equal(row_max(pairs, left[at]), largest[at.nonzero()[0]])


@given(tables, tables, st.integers(1, 6))
def test_nearest_equals_a_full_sort(queries, targets, count):
    expected = np.argsort(-queries @ targets.T, axis=1, kind="stable")[:, :count]
    assert np.array_equal(nearest(queries, targets, count), expected)


def test_a_papers_left_out_score_ignores_its_own_label():
    random = np.random.default_rng(0)
    terms = Matrix(random.random((40, 30), np.float32) * (random.random((40, 30)) < 0.3))
    vectors = random.random((40, 4), np.float32) / 2
    subjects = (random.random((40, 1)) < 0.4).astype(np.float32)

    def left_out(own_label):
        subjects[7] = own_label
        every_pair = Matrix(np.ones_like(subjects))
        return LinearSvms.fit(terms, vectors, every_pair, Matrix(subjects)).left_out.toarray()

    without, with_label = left_out(0), left_out(1)
    assert with_label[7] == pytest.approx(without[7], abs=0.01)
    assert abs(with_label - without).max() > 0.03
