import msgspec
import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingRegressor

from benchmarks.boosting import fit_trees
from kg.support.trees import BoostedTrees


@pytest.mark.parametrize("seed", range(3))
def test_saved_trees_predict_as_scikit_learn_does(seed):
    rows = np.random.default_rng(seed).integers(0, 20, (300, 3)).astype(float)
    target, features = rows[:, 0] * (rows[:, 1] > 9), dict(zip("abc", rows.T, strict=True))
    saved = msgspec.json.encode(fit_trees(features, target, np.ones(300), max_iter=20))
    expected = HistGradientBoostingRegressor(max_iter=20).fit(rows, target).predict(rows)
    trees = msgspec.json.decode(saved, type=BoostedTrees)
    assert trees.predict(features) == pytest.approx(expected, abs=0.01)
