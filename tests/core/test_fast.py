"""The shortcuts do less work, and give the same answers."""

import threading
from unittest import mock

import numpy as np
import pytest

from kmeans_core import fit, prepare
from kmeans_core.fast import BoundedRows, PackedRows, over_shards, pack, parallel, running_totals
from kmeans_core.fast.sparse import SparseRows
from tests.core import naive


def with_categories(rows, levels, numbers=2):
    rng = np.random.default_rng(0)
    one_hot = [np.eye(count)[rng.integers(count, size=rows)] - 0.1 for count in levels]
    return np.column_stack([naive.groups(rows, 2, 3)[:, :numbers], *one_hot])


@pytest.mark.parametrize("workers", [1, 2, 8])
def test_shards_cover_the_rows_in_order_whatever_the_workers(workers, monkeypatch):
    monkeypatch.setattr(parallel, "workers", lambda: workers)
    assert over_shards(lambda shard: shard, 10, 4 * parallel.SHARD_WORK) == [
        slice(0, 3),
        slice(3, 6),
        slice(6, 9),
        slice(9, 10),
    ]
    assert over_shards(lambda shard: shard, 10, 1000) == [slice(0, 10)]


def test_every_worker_takes_a_shard(monkeypatch):
    monkeypatch.setattr(parallel, "workers", lambda: 4)
    all_four = threading.Barrier(4, timeout=30)
    assert sorted(over_shards(lambda shard: all_four.wait(), 4, 4 * parallel.SHARD_WORK)) == [0, 1, 2, 3]


def test_fewer_threads_can_be_asked_for(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert set(over_shards(lambda shard: threading.current_thread(), 99, 10**8)) == {threading.current_thread()}


def test_the_number_of_workers_changes_not_one_bit(monkeypatch):
    X, runs = naive.groups(200_000, 6, 5), []
    for workers in 1, 8:
        monkeypatch.setattr(parallel, "workers", mock.Mock(return_value=workers))
        runs.append(fit(X, 7, search=False, max_iter=8))
    np.testing.assert_array_equal(runs[0].centers, runs[1].centers)
    assert runs[0].inertia == runs[1].inertia


@pytest.mark.parametrize("far", [1e9, 1e30])
def test_an_outlier_does_not_have_every_iteration_added_up_again(far):
    X = naive.groups(9000, 3, 2)
    X[0, 1] = far
    with mock.patch.object(running_totals, "own_costs", wraps=running_totals.own_costs) as recounts:
        run = fit(X, 8, X[:8], search=False)
    assert recounts.call_count < 5 < 20 < run.n_iter
    for step in run.steps[1::2]:
        assert step.inertia == pytest.approx(naive.inertia(X, step.centers), rel=1e-9)


def test_an_outlier_that_passes_through_a_cluster_leaves_no_trace():
    X = naive.groups(500, 2, 3)
    X[:2, 0] = 1e30, 1e20
    rows, settled = BoundedRows(PackedRows(X)), X[:5]
    for centers in settled, np.vstack([X[:1], X[5:6], X[2:5]]), settled:
        totals = rows.assign(centers)
        assert totals.inertia == pytest.approx(naive.inertia(X, centers), rel=1e-9)
    np.testing.assert_allclose(totals.sums, [X[rows.labels == j].sum(axis=0) for j in range(5)])


@pytest.mark.parametrize("X", [with_categories(700, [600]), with_categories(700, [300, 4, 400], numbers=0)])
def test_one_hot_rows_are_packed_small_and_answer_as_dense_ones(X):
    rows, some = pack(X), np.array([5, 0, 699, 3])
    assert isinstance(rows, SparseRows)
    assert rows.packed.nbytes + rows.values.nbytes < X.nbytes / 50
    points = np.vstack([X[:2], X.mean(axis=0)])
    np.testing.assert_allclose(rows.costs(points, some), naive.squared(points, X[some]), rtol=1e-13)
    shares = np.array([[1, 0, -1, 2.5], [0, 0, 0, 0]])
    np.testing.assert_allclose(rows.sums(shares, some), shares @ X[some], atol=1e-12)


def test_one_hot_rows_get_the_labels_of_the_dense_layout():
    X = with_categories(600, [520])
    dense = prepare(X)
    dense.packed = PackedRows(X)
    run = fit(X, 5)
    np.testing.assert_array_equal(run.labels, fit(dense, 5).labels)
    assert run.inertia == pytest.approx(naive.inertia(X, run.centers), rel=1e-10)


def test_wide_rows_of_numbers_stay_dense():
    assert not isinstance(pack(naive.groups(50, 600, 2)), SparseRows)
