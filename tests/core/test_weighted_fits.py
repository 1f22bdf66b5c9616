"""A weight acts as that many copies of its row."""

import numpy as np
import pytest

from kmeans_core import INITS, fit
from tests.core import naive


def counts(rows, lowest=0, seed=0):
    return np.random.default_rng(seed).integers(lowest, 5, rows)


def test_sizes_count_rows_and_clusters_are_numbered_by_weight():
    run = fit([[0], [1], [2], [50]], 2, weights=[0.01, 0.01, 0, 0.05])
    assert (run.labels.tolist(), run.sizes.tolist()) == ([1, 1, 1, 0], [1, 3])
    assert run.weights == pytest.approx([0.05, 0.02])


def test_without_weights_they_equal_the_sizes():
    run = fit(naive.groups(9000, 2, 4), 6)
    assert run.weights.tolist() == run.sizes.tolist() == np.bincount(run.labels).tolist()


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize(("rows", "k", "lowest"), [(40, 6, 0), (300, 9, 2), (1500, 5, 0)])
def test_every_step_is_that_of_the_repeated_rows(init, rows, k, lowest):
    X, weights = naive.groups(rows, 3, 2), counts(rows, lowest)
    run, repeated = fit(X, k, init, weights=weights), fit(X.repeat(weights, axis=0), k, init)
    np.testing.assert_array_equal(run.labels.repeat(weights), repeated.labels)
    np.testing.assert_allclose(run.steps[0].centers, repeated.steps[0].centers)
    assert (run.weights.tolist(), run.rejected_tries) == (repeated.sizes.tolist(), repeated.rejected_tries)
    assert run.inertia == pytest.approx(repeated.inertia)
    assert run.sizes.tolist() == np.bincount(run.labels).tolist()


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize("rows", [200, 7000])
def test_equal_weights_of_any_size_change_no_label(init, rows):
    X = naive.groups(rows, 3, 2)
    run, plain = fit(X, 6, init, weights=np.full(rows, 0.01)), fit(X, 6, init)
    np.testing.assert_array_equal(run.labels, plain.labels)
    assert run.sizes.tolist() == plain.sizes.tolist()


def test_clusters_of_equal_weight_are_numbered_alike_at_any_scale():
    X = np.array([[0.0], [1], [2], [50], [51], [90]])
    weights = np.array([1, 2, 3, 3, 3, 6])
    for seed in range(6):
        expected = fit(X, 3, seed=seed, weights=weights).labels
        np.testing.assert_array_equal(fit(X, 3, seed=seed, weights=weights * 0.1).labels, expected)


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize(("rows", "absent"), [(300, 20), (5000, 1000), (6000, 50)])
def test_rows_of_no_weight_might_as_well_be_absent(init, rows, absent):
    X = naive.groups(rows, 2, 3)
    padded = np.vstack([X, 1000 * naive.groups(absent, 2, 3)])
    run, plain = fit(padded, 7, init, weights=np.arange(len(padded)) < rows), fit(X, 7, init)
    np.testing.assert_allclose(run.steps[0].centers, plain.steps[0].centers)
    np.testing.assert_array_equal(run.labels[:rows], plain.labels)


def test_an_empty_cluster_is_not_revived_on_a_row_of_no_weight():
    run = fit([[0], [1], [9], [500]], 2, [[0], [600]], search=False, weights=[1, 1, 1, 0])
    assert run.centers.ravel().tolist() == [0.5, 9]


def test_steps_on_a_sample_estimate_both_the_rows_and_the_weight():
    X = naive.groups(60_000, 2, 1)
    X[:15_000] += 30
    weights = np.where(np.arange(len(X)) < 15_000, 9.0, 0.5)
    run = fit(X, 2, weights=weights)
    on_sample = [step for step in run.steps if step.rows < len(X)][-1]
    assert on_sample.sizes == pytest.approx([15_000, 45_000], rel=0.01)
    assert on_sample.weights == pytest.approx([135_000, 22_500], rel=0.01)
    assert (run.sizes.tolist(), run.weights.tolist()) == ([15_000, 45_000], [135_000, 22_500])


@pytest.mark.parametrize(("rows", "init"), [(400, "random"), (8000, "k-means++")])
def test_the_order_of_equal_rows_with_different_weights_does_not_matter(rows, init):
    rng = np.random.default_rng(0)
    X, weights, shuffle = rng.integers(12, size=(rows, 2)), rng.random(rows), rng.permutation(rows)
    run, shuffled = fit(X, 9, init, weights=weights), fit(X[shuffle], 9, init, weights=weights[shuffle])
    np.testing.assert_array_equal(run.labels[shuffle], shuffled.labels)
    assert [step.inertia for step in run.steps] == pytest.approx([step.inertia for step in shuffled.steps])
