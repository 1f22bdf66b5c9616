from itertools import pairwise, product

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris

from kmeans_core import fit, prepare
from kmeans_core.search import coreset
from tests.core import naive


def grid_of_groups(side, rows_each):
    middles = 8.0 * np.array(list(product(range(side), repeat=2)))
    rows = middles.repeat(rows_each, axis=0)
    return rows + np.random.default_rng(0).normal(size=rows.shape), middles


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_best_of_all_partitions(seed):
    X = naive.groups(9, 2, 1, seed=seed)
    labelings = np.array(list(product(range(3), repeat=len(X))))
    members = labelings[:, None] == np.arange(3)[:, None]
    explained = (((members @ X) ** 2).sum(axis=2) / np.maximum(members.sum(axis=2), 1)).sum(axis=1)
    assert fit(X, 3, "random").inertia == pytest.approx((X**2).sum() - explained.max())


@pytest.mark.parametrize(("rows_each", "apart"), [(30, 0), (30, 1e10), (400, 0), (2000, 0)])
def test_each_group_gets_one_centre_from_a_bad_start(rows_each, apart):
    X, middles = grid_of_groups(6, rows_each)
    for points in (X, middles):
        points[len(points) // 2 :] += apart
    assert len(set(naive.nearest(fit(X, 36, "random", search=False).centers, middles))) < 36
    assert len(set(naive.nearest(fit(X, 36, "random").centers, middles))) == 36


def test_it_beats_ten_starts_of_scikit_learn():
    X = load_iris().data
    assert fit(X, 20).inertia < 0.99 * KMeans(20, n_init=10, random_state=0).fit(X).inertia_


def test_a_polish_moves_a_row_that_lloyd_would_leave():
    # 2 is nearer to its own centre, 1, than to 3.2, but the inertia falls from 2 to 0.72 if it moves.
    X, stuck = [[0], [2], [3.2]], [[1], [3.2]]
    assert fit(X, 2, stuck, search=False).inertia == pytest.approx(2)
    assert fit(X, 2, stuck).inertia == pytest.approx(0.72)


def test_the_steps_tell_what_happened():
    X, _ = grid_of_groups(5, 20)
    run, textbook = fit(X, 20, "random"), fit(X, 20, "random", search=False)
    assert [s.inertia for s in run.steps[: len(textbook.steps)]] == [s.inertia for s in textbook.steps]
    assert {"jump", "polish"} <= {step.kind for step in run.steps}
    assert run.rejected_tries > 0
    assert run.inertia == min(step.inertia for step in run.steps)
    assigned = np.full(len(X), -1)
    for before, step in pairwise(run.steps):
        shifted = np.flatnonzero((step.centers != before.centers).any(axis=1))
        labels = naive.nearest(X, before.centers)
        if step.kind == "assign":
            assert not len(shifted)
            now = naive.nearest(X, step.centers)
            assert step.moved == np.count_nonzero(now != assigned)
            assigned = now
            assert step.inertia == pytest.approx(naive.inertia(X, step.centers))
            np.testing.assert_array_equal(step.sizes, np.bincount(labels, minlength=20))
        elif step.kind == "move":
            np.testing.assert_allclose(step.centers, [X[labels == j].mean(axis=0) for j in range(20)])
            assert step.inertia == pytest.approx(((X - step.centers[labels]) ** 2).sum())
        elif step.kind == "jump":
            assert tuple(shifted) == step.clusters
        else:
            assert (step.kind, step.inertia < before.inertia) == ("polish", True)


def test_large_data_is_searched_on_a_sample_that_keeps_small_far_groups():
    X = naive.groups(120_000, 4, 3, spread=4)
    X[:3] += 3000
    X[3:8] -= 1e7
    run = fit(X, 5)
    assert run.sizes[3:].tolist() == [5, 3]
    assert run.steps[0].rows < run.steps[-1].rows == len(X)
    assert run.inertia == pytest.approx(naive.inertia(X, run.centers))


def test_a_sample_estimates_the_inertia_of_all_rows():
    X = naive.groups(50_000, 3, 6)
    sample = coreset(prepare(X), 4000, 5, lambda: None)
    assert 3600 < len(sample.X) < 4400
    assert sample.weights.sum() == pytest.approx(len(X))
    estimate = naive.squared(sample.X, X[:5]).min(axis=1) @ sample.weights
    assert estimate == pytest.approx(naive.inertia(X, X[:5]), rel=0.02)


@pytest.mark.filterwarnings("error")
def test_a_huge_outlier_overflows_nothing():
    X = naive.groups(200, 2, 3)
    X[0] = 1e30
    assert fit(X, 4).inertia == pytest.approx(fit(X[1:], 3).inertia)


@pytest.mark.parametrize("columns", [40, 900])
def test_columns_that_add_no_distance_change_nothing(columns):
    X, _ = grid_of_groups(4, 10)
    axes = np.linalg.qr(np.random.default_rng(1).normal(size=(columns, 2))).Q
    wide = X @ axes.T + 5
    assert fit(wide, 16, "random", search=False, seed=1).inertia > 1.5 * fit(X, 16).inertia
    run = fit(wide, 16, "random", seed=1)
    assert run.inertia == pytest.approx(fit(X, 16).inertia)
    jump = next(step for step in run.steps if step.kind == "jump")
    assert naive.squared(wide, jump.centers[list(jump.clusters)]).min() < 1e-20


def test_a_jump_that_comes_back_to_the_same_clusters_is_told_as_a_polish():
    X = np.random.default_rng(3).normal(size=(1000, 6)) * [2, 1, 1, 1, 1, 1]
    assert {step.kind for step in fit(X, 2).steps} & {"jump", "polish"} == {"polish"}
