from unittest import mock

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from sklearn.cluster import KMeans

from kmeans_core import fit
from kmeans_core.fast import BoundedRows, FewRows, PackedRows, parallel
from kmeans_core.lloyd import Limits, lloyd
from kmeans_core.textbook import TextbookRows
from tests.core import naive

TO_THE_END = Limits(max_iter=1000, tol=0)
KINDS_OF_ROWS = {
    "few": lambda X, k, weights=None: FewRows(X, k, weights),
    "bounded": lambda X, k, weights=None: BoundedRows(PackedRows(X, weights)),
}
DISTORTIONS = {
    "none": lambda X: X,
    "whole numbers": np.round,
    "far from zero": lambda X: X + 1e6,
    "halves 1e10 apart": lambda X: X + 1e10 * (np.arange(len(X)) % 2)[:, None],
    "outlier": lambda X: np.vstack([X[:1] * 1e12, X[1:]]),
    "huge": lambda X: X * 1e100,
    "tiny": lambda X: X * 1e-100,
    "tiny but for one row": lambda X: np.vstack([X[:1], X[1:] * 1e-22]),
    "constant column": lambda X: np.column_stack([X, np.full(len(X), 7.0)]),
}
each_kind_of_rows = pytest.mark.parametrize("make_rows", KINDS_OF_ROWS.values(), ids=KINDS_OF_ROWS)


def test_a_run_worked_by_hand():
    run = fit([[0], [1], [4], [7]], 2, init=[[0], [1]], search=False)
    assert [(s.kind, s.centers.ravel().tolist(), s.inertia, s.sizes.tolist(), s.moved) for s in run.steps] == [
        ("start", [0, 1], 45, [1, 3], 0),
        ("assign", [0, 1], 45, [1, 3], 4),
        ("move", [0, 4], 18, [1, 3], 0),
        ("assign", [0, 4], 10, [2, 2], 1),
        ("move", [0.5, 5.5], 5, [2, 2], 0),
        ("assign", [0.5, 5.5], 5, [2, 2], 0),
    ]
    assert (run.labels.tolist(), run.n_iter, run.stopped) == ([0, 0, 1, 1], 2, "converged")


def test_the_textbook_worked_by_hand():
    rows = TextbookRows(np.array([[0.0], [1], [4], [7]]))
    descent = lloyd(rows, np.array([[0.0], [1], [100]]), TO_THE_END)
    assert [step.kind for step in descent.steps[:4]] == ["assign", "move", "revive", "assign"]
    assert [step.inertia for step in descent.steps[:4]] == [45, 18, 18, 1]
    assert (descent.centers.ravel().tolist(), rows.labels.tolist()) == ([0.5, 4, 7], [0, 0, 1, 2])


@each_kind_of_rows
@given(
    rows=st.integers(10, 400),
    columns=st.integers(1, 9),
    k=st.integers(1, 9),
    distortion=st.sampled_from(list(DISTORTIONS)),
    seed=st.integers(0, 999),
    least_shared=st.sampled_from([1, 10**9]),
)
def test_every_iteration_equals_the_textbook(make_rows, rows, columns, k, distortion, seed, least_shared):
    X = DISTORTIONS[distortion](naive.groups(rows, columns, 4, seed=seed))
    assume(len(np.unique(X, axis=0)) >= k)
    textbook, engine = TextbookRows(X), make_rows(X, k)
    expected = lloyd(textbook, X[:k], TO_THE_END)
    assume(all(step.kind != "revive" for step in expected.steps))  # equally far rows are told apart by other rules
    with mock.patch.multiple(parallel, LEAST_SHARED=least_shared, SHARD_WORK=2000):
        descent = lloyd(engine, X[:k], TO_THE_END)
    np.testing.assert_array_equal(engine.labels, textbook.labels)
    assert [(s.moved, s.sizes.tolist()) for s in descent.steps] == [(s.moved, s.sizes.tolist()) for s in expected.steps]
    for step in descent.steps[::2]:
        assert step.inertia == pytest.approx(naive.inertia(X, step.centers), rel=1e-8, abs=0)


@pytest.mark.parametrize(("rows", "columns", "k"), [(60_000, 3, 5), (6000, 2, 40), (3000, 40, 12), (300, 700, 4)])
def test_labels_equal_scikit_learns_from_the_same_start(rows, columns, k):
    X = naive.groups(rows, columns, k, spread=3 / columns**0.5)
    run = fit(X, k, init=X[:k], search=False, tol=0)
    peer = KMeans(k, init=X[:k], n_init=1, tol=0).fit(X)
    np.testing.assert_array_equal(run.labels, peer.labels_)
    np.testing.assert_allclose(run.centers, peer.cluster_centers_, atol=1e-10)
    assert run.inertia == pytest.approx(peer.inertia_, rel=1e-10)


@each_kind_of_rows
def test_a_weight_counts_as_that_many_rows(make_rows):
    X = naive.groups(300, 2, 4)
    weights = np.random.default_rng(0).integers(0, 4, len(X))
    weighted = lloyd(make_rows(X, 5, weights.astype(float)), X[:5], TO_THE_END)
    repeated = lloyd(make_rows(X.repeat(weights, axis=0), 5), X[:5], TO_THE_END)
    np.testing.assert_allclose(weighted.centers, repeated.centers)
    assert weighted.inertia == pytest.approx(repeated.inertia)


@each_kind_of_rows
def test_empty_clusters_move_to_different_far_rows(make_rows):
    X = np.array([[0.0]] * 8 + [[1], [30], [30], [-20]])
    descent = lloyd(make_rows(X, 3), np.array([[1e50], [0], [0]]), TO_THE_END)
    (revival,) = [step for step in descent.steps if step.kind == "revive"]
    assert revival.clusters == (0, 2)
    assert revival.centers[[0, 2]].ravel().tolist() == [30, -20]
    assert descent.steps[-1].sizes.tolist() == [2, 9, 1]


@each_kind_of_rows
def test_a_cluster_that_loses_all_its_weighted_rows_is_empty(make_rows):
    X = np.array([[0.0]] * 8 + [[0.9], [1], [1.1], [3]])
    rows = make_rows(X, 2, np.array([1.0] * 8 + [0.1, 0.2, 0.3, 0.7]))
    rows.assign(np.array([[0.0], [1]]))
    assert rows.assign(np.array([[0.0], [9]])).weights[1] == 0


def test_limits_stop_early_with_labels_that_belong_to_the_centres():
    X = naive.groups(2000, 2, 1)
    options = {"converged": {"tol": 0}, "tolerance": {"tol": 0.01}, "max_iter": {"max_iter": 2}}
    runs = {reason: fit(X, 9, search=False, **limit) for reason, limit in options.items()}
    assert runs["converged"].n_iter > runs["tolerance"].n_iter > runs["max_iter"].n_iter == 2
    for reason, run in runs.items():
        assert run.stopped == reason
        np.testing.assert_array_equal(run.labels, naive.nearest(X, run.centers))


def test_a_descent_can_stop_once_the_centres_barely_move():
    run = fit(naive.groups(2000, 2, 1), 9, search=False, tol=0, shift_tol=0.01)
    shifts = np.square(np.diff([step.centers for step in run.steps if step.kind == "assign"], axis=0)).sum(axis=(1, 2))
    assert run.stopped == "tolerance"
    assert shifts[-1] <= 0.01 < shifts[:-1].min()
