import numpy as np
import pytest

from kmeans_core import INITS, fit
from tests.core import naive


def start(X, k, init, seed=0):
    """The starting centres, in the order picked."""
    step = fit(X, k, init, search=False, seed=seed).steps[0]
    return step.centers[list(step.clusters)]


@pytest.mark.parametrize("init", INITS)
def test_the_seed_decides(init):
    X = naive.groups(200, 2, 3)
    np.testing.assert_array_equal(start(X, 4, init, 1), start(X, 4, init, 1))
    assert not np.array_equal(start(X, 4, init, 1), start(X, 4, init, 2))


@pytest.mark.parametrize("init", ["k-means++", "random", "farthest"])
def test_starts_are_different_rows(init):
    assert sorted(start([[0]] * 500 + [[1], [2]], 3, init).ravel()) == [0, 1, 2]


def test_farthest_takes_the_farthest_row_each_time():
    X = naive.groups(100, 2, 3)
    centers = start(X, 6, "farthest")
    for picked in range(1, 6):
        np.testing.assert_array_equal(centers[picked], X[naive.squared(X, centers[:picked]).min(axis=1).argmax()])


def test_random_range_fills_each_columns_range():
    X = np.column_stack([np.arange(100), 1000 - np.arange(100)])
    shares = (start(X, 60, "random-range") - [0, 901]) / 99
    assert 0 <= shares.min() < 0.1 < 0.9 < shares.max() <= 1
    assert abs(np.corrcoef(shares.T)[0, 1]) < 0.5


def test_plus_plus_is_greedy():
    # The lone row holds half of the squared distance, so a single draw would take it about half of the time.
    X = np.array([[0.0]] * 1000 + [[1]] * 120 + [[-10]])
    assert sum(-10 in start(X, 2, "k-means++", seed) for seed in range(200)) < 65
