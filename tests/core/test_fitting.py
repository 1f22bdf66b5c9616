import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kmeans_core import INITS, MAX_K, BadInputError, fit, prepare
from tests.core import naive

SQUARE = [[0, 0], [0, 1], [1, 0], [1, 1]]
small_grids = arrays(int, st.tuples(st.integers(1, 25), st.integers(1, 3)), elements=st.integers(0, 4))


@given(small_grids, st.integers(1, 25), st.sampled_from(INITS), st.booleans(), st.integers(0, 9))
def test_a_result_is_consistent_despite_ties_and_duplicates(X, k, init, search, seed):
    k = min(k, len(np.unique(X, axis=0)))
    run = fit(X, k, init, search, seed, tol=0)
    np.testing.assert_array_equal(run.labels, naive.nearest(X, run.centers))
    np.testing.assert_array_equal(run.labels, run.predict(X))
    np.testing.assert_allclose(run.centers, [X[run.labels == j].mean(axis=0) for j in range(k)], atol=1e-12)
    assert run.inertia == pytest.approx(naive.inertia(X, run.centers))
    assert run.sizes.tolist() == np.bincount(run.labels).tolist() == sorted(run.sizes, reverse=True)


@pytest.mark.parametrize("init", INITS)
@pytest.mark.parametrize(("rows", "step", "k"), [(60, 2, 7), (700, 1, 12), (7000, 0.5, 5), (60_000, 0.01, 3)])
def test_row_order_and_last_bits_do_not_matter(init, rows, step, k):
    X = np.round(naive.groups(rows, 3, 4) / step)
    shuffle = np.random.default_rng(1).permutation(rows)
    first = (X - X.mean(axis=0)) / X.std(axis=0)
    second = X[shuffle] / X.std(axis=0) - X.mean(axis=0) / X.std(axis=0)
    assert not np.array_equal(first[shuffle], second)
    np.testing.assert_array_equal(fit(first, k, init).labels[shuffle], fit(second, k, init).labels)


def test_threads_that_share_a_dataset_get_what_each_would_alone():
    X = naive.groups(60_000, 3, 5)
    data = prepare(X)
    with ThreadPoolExecutor(3) as pool:
        for run in pool.map(lambda k: fit(data, k), [2, 3, 4]):
            np.testing.assert_array_equal(run.centers, fit(X, run.k).centers)


def test_input_is_left_alone_in_any_layout():
    X = naive.groups(200, 3, 3)
    fortran, start = np.asfortranarray(X), X[:3].copy()
    X.flags.writeable = fortran.flags.writeable = False
    run = fit(fortran, 3, start)
    np.testing.assert_array_equal(run.labels, fit(X, 3, X[:3]).labels)
    start[:] = 0
    np.testing.assert_array_equal(run.steps[0].centers, X[:3])


def test_given_centres_keep_their_order():
    assert fit([[0], [10], [11]], 2, init=[[1], [9]]).labels.tolist() == [0, 1, 1]


def test_no_iterations_only_label_the_rows():
    run = fit([[8]], 3, init=[[0], [9], [20]], max_iter=0)
    assert [step.kind for step in run.steps] == ["start", "assign"]
    assert (run.labels.tolist(), run.sizes.tolist(), run.inertia) == ([1], [0, 1, 0], 1)


def test_rows_without_weight_are_labelled_but_pull_nothing():
    run = fit([[0], [1], [5], [1000]], 2, weights=[1, 1, 1, 0])
    assert (run.centers.ravel().tolist(), run.labels.tolist()) == ([0.5, 5], [0, 0, 1, 1])


def test_many_copies_of_one_row_hide_none_of_the_others():
    X = np.zeros((70_000, 2))
    X[-9:, 0] = 2.0 ** np.arange(9)
    run = fit(X, 10)
    assert (run.inertia, run.sizes.tolist()) == (0, [69_991] + [1] * 9)


def test_progress_is_reported_on_the_calling_thread_and_can_stop_the_fit():
    callers = []

    def progress():
        callers.append(threading.current_thread())
        if len(callers) == 70:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        fit(naive.groups(60_000, 3, 5), 8, progress=progress)
    assert set(callers) == {threading.current_thread()}


def test_extra_memory_stays_under_twice_the_input():
    X = naive.groups(400_000, 8, 5)
    tracemalloc.start()
    fit(X, 5)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 2 * X.nbytes


@pytest.mark.parametrize(
    ("X", "options", "cause"),
    [
        ([[1, np.nan], [2, 3]], {}, "NaN"),
        ([[1, None], [2, 3]], {}, "NaN"),
        (np.ma.masked_equal(SQUARE, 0), {}, "masked"),
        ([[1, -np.inf], [2, 3]], {}, "infinity"),
        ([[1e200], [0]], {}, "too large"),
        ([[1e-200], [0]], {}, "too close"),
        ([[1e-200], [0]], {"init": "random"}, "too close"),
        ([["a"], ["b"]], {}, "not text"),
        ([[1j], [2]], {}, "real numbers"),
        ([[1, 2], [3]], {}, "differ in length"),
        ([1, 2, 3], {}, "2-D"),
        (np.empty((0, 2)), {}, "no rows"),
        (np.empty((3, 0)), {}, "no columns"),
        ([[0.0], [-0.0]], {}, r"distinct rows \(1\)"),
        (SQUARE, {"k": 0}, "k must be"),
        (SQUARE, {"k": 2.5}, "k must be"),
        (SQUARE, {"k": True}, "k must be"),
        (SQUARE, {"k": MAX_K + 1}, "limit"),
        (SQUARE, {"seed": None}, "seed"),
        (SQUARE, {"max_iter": -1}, "max_iter"),
        (SQUARE, {"tol": np.nan}, "tol"),
        (SQUARE, {"init": "best"}, "random-range"),
        (SQUARE, {"init": [[0, 0]]}, r"shape \(2, 2\)"),
        (SQUARE, {"init": [[0, 0], [1, np.nan]]}, "init contains NaN"),
        (SQUARE, {"weights": [1, 1]}, "each of the 4 rows"),
        (SQUARE, {"weights": [1, 1, 1, -1]}, "negative"),
        (SQUARE, {"weights": [0, 0, 0, 0]}, "zero"),
        (SQUARE, {"weights": [1, 0, 0, 0]}, "distinct rows"),
    ],
)
def test_bad_input_is_refused_by_name(X, options, cause):
    with pytest.raises(BadInputError, match=cause):
        fit(X, **{"k": 2, **options})


def test_rows_that_differ_only_by_rounding_do_not_swap_for_ever():
    below, above = np.nextafter(1, 0), np.nextafter(1, 2)
    rows = [[-above, below], [-above, 1], [-1, below], [-1, 1], [-1, above], [-below, 1], [-below, above]]
    X = np.repeat(rows, [12, 4, 6, 15, 8, 3, 5], axis=0)
    for seed in range(30):
        weights = np.random.default_rng(seed).integers(1, 4, len(X)) / 90
        assert len(fit(X, 3, search=False, seed=seed, tol=1e-4, weights=weights).labels) == 53
