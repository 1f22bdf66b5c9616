import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import silhouette_samples

from kmeans_core.metrics.silhouette import silhouettes


def naive(X, labels):
    return silhouette_samples(np.linalg.norm(X[:, None] - X, axis=2), labels, metric="precomputed")


def test_four_rows_worked_by_hand():
    X = np.array([[0.0], [2], [10], [30]])
    values = silhouettes(X, [np.array([0, 0, 1, 1]), np.array([0, 0, 0, 1])])
    assert values[0] == pytest.approx([18 / 20, 16 / 18, -11 / 20, 9 / 29])
    assert values[1] == pytest.approx([24 / 30, 23 / 28, 11 / 20, 0])


@given(st.integers(0, 10**6), st.integers(8, 60), st.integers(1, 5), st.booleans())
def test_every_labelling_agrees_with_a_naive_reference(seed, n, d, duplicates):
    rng = np.random.default_rng(seed)
    X = rng.integers(3, size=(n, d)).astype(float) if duplicates else rng.normal(size=(n, d))
    labellings = [rng.permutation(n) % k * 2 for k in (5, 2, 7)]
    for labels, values in zip(labellings, silhouettes(X, labellings), strict=True):
        assert values == pytest.approx(naive(X, labels), abs=1e-6)


def test_more_rows_than_one_tile_in_groups_that_lie_far_apart():
    rng = np.random.default_rng(0)
    far = rng.integers(2, size=1300)
    X = rng.normal(size=(1300, 2))
    labels = 2 * far + (X[:, 0] > 0)
    X += 1e10 * far[:, None]
    assert silhouettes(X, [far, labels])[1] == pytest.approx(naive(X, labels), abs=1e-6)
