import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra import numpy as arrays
from scipy import sparse

from kg.support.packing import pack, unpack
from kg.support.sparse import Matrix


def again(value, kind=np.ndarray):
    return unpack(kind, msgspec.msgpack.decode(msgspec.msgpack.encode(pack(value))))


@given(
    arrays.arrays(
        arrays.integer_dtypes() | arrays.floating_dtypes() | arrays.boolean_dtypes(),
        arrays.array_shapes(min_side=0),
    )
)
def test_a_small_array_comes_back_exactly(array):
    np.testing.assert_array_equal(again(array), array, strict=True)


@pytest.mark.parametrize("density", [0, 0.01, 0.5])
def test_a_large_one_keeps_its_zeros_and_is_near(density):
    chance = np.random.default_rng(0)
    dense = (chance.normal(size=(900, 700)) ** 3 * (chance.random((900, 700)) < density)).astype(
        "f"
    )
    dense[5] = 0
    largest = abs(dense).max(axis=1, keepdims=True)
    assert (abs(again(dense) - dense) <= 0.51 * largest / 31).all()
    found = again(sparse.csr_array(dense), Matrix).toarray()
    assert (np.sign(found) == np.sign(dense)).all()
    assert (abs(found - dense) <= 1.01 * largest / 127).all()
