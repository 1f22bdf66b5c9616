import threading

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_core import fit, sweep


def blobs(centres, rows=30):
    centres = np.array(centres, dtype=float).repeat(rows, axis=0)
    return centres + np.random.default_rng(0).normal(size=centres.shape)


def grid(across, down):
    return blobs(9 * np.mgrid[:across, :down].reshape(2, -1).T, rows=20)


FOUR = blobs([[0, 0], [9, 1], [2, 10], [14, 12]])


def test_each_run_is_the_fit_for_its_k():
    options = {"init": "random", "seed": 3, "search": False, "weights": np.arange(len(FOUR)) % 3}
    runs = sweep(FOUR, 5, k_min=3, **options).runs
    assert list(runs) == [3, 4, 5]
    for k, run in runs.items():
        assert np.array_equal(run.centers, fit(FOUR, k, **options).centers)


def test_four_groups_are_suggested_with_two_runners_up_and_a_reason_for_each():
    curve = sweep(FOUR)
    assert (curve.suggested_k, len(curve.candidates), list(curve.runs)) == (4, 3, list(range(1, 11)))
    assert f"inertia falls {1 - curve.runs[4].inertia / curve.runs[3].inertia:.0%} on reaching 4" in curve.reasons[4]
    assert f"highest silhouette, {curve.scores[4].silhouette:.2f}" in curve.reasons[4]


def test_groups_within_groups_are_suggested_and_their_families_are_the_runner_up():
    assert sweep(blobs([[x + far, y] for far in (0, 150) for x, y in [(0, 0), (9, 0), (4, 8)]])).candidates[:2] == (
        6,
        2,
    )


@pytest.mark.parametrize("k_max", [4, 5, 14])
def test_the_suggestion_is_found_at_either_end_of_the_range(k_max):
    assert sweep(FOUR, k_max).suggested_k == sweep(FOUR, k_max, k_min=4).suggested_k == 4


@settings(max_examples=8)
@given(st.integers(0, 1000), st.integers(2, 6))
def test_widening_changes_the_suggestion_only_to_an_added_k(seed, k_max):
    X = np.random.default_rng(seed).random((60, 2))
    narrow, wide = sweep(X, k_max), sweep(X, k_max + 3)
    assert wide.suggested_k == narrow.suggested_k or wide.suggested_k > k_max


def test_row_order_changes_nothing():
    X = blobs([[0, 0], [4, 0], [2, 3]]).round()
    one, other = sweep(X), sweep(X[::-1])
    assert (one.reasons, one.verdict, one.explanation) == (other.reasons, other.verdict, other.explanation)


def test_the_range_widens_itself_to_many_groups():
    curve = sweep(grid(6, 4))
    assert (curve.suggested_k, curve.verdict, max(curve.runs)) == (24, "clear", 30)


def test_the_range_widens_to_show_a_bend_at_its_end():
    curve = sweep(grid(5, 2))
    assert (curve.suggested_k, max(curve.runs)) == (10, 15)


def test_a_given_range_stays_and_says_what_lies_beyond_it():
    curve = sweep(grid(6, 4), 5)
    assert max(curve.runs) == 5
    assert curve.verdict != "none"
    assert "about 24 groups, beyond the range tried" in curve.explanation


def test_earlier_runs_are_reused_and_reported_in_order_on_the_calling_thread():
    earlier, seen = sweep(FOUR, 3), []
    wider = sweep(FOUR, 5, earlier=earlier, on_run=lambda run: seen.append((run.k, threading.current_thread())))
    assert wider.runs[3] is earlier.runs[3]
    assert seen == [(k, threading.current_thread()) for k in range(1, 6)]


def test_progress_can_stop_a_sweep():
    def stop():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweep(FOUR, progress=stop)


@pytest.mark.parametrize(
    ("X", "last", "suggested"),
    [
        ([[3, 1]], 1, 1),
        ([[3, 1]] * 50, 1, 1),
        ([[0], [1]], 2, 2),
        ([[1], [2], [4], [18], [19]], 5, 2),
        ([[0, 0], [5, 9], [11, 1]] * 40, 3, 3),
    ],
)
def test_it_stops_at_the_number_of_distinct_rows(X, last, suggested):
    curve = sweep(X)
    assert (max(curve.runs), curve.suggested_k) == (last, suggested)


@pytest.mark.parametrize(("scale", "shift"), [(1e-100, 0), (1e100, 0), (1, 1e10)])
def test_units_change_nothing(scale, shift):
    assert sweep(FOUR * scale + shift, 6).reasons[4] == sweep(FOUR, 6).reasons[4]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"k_max": 0}, "k_max must be a whole number"),
        ({"k_min": 1.5}, "k_min must be a whole number"),
        ({"k_max": 101}, "can reach 100"),
        ({"k_min": 3, "k_max": 2}, "before it begins"),
        ({"k_min": 4}, "distinct rows, 3"),
        ({"init": [[0.0]]}, "Given centres"),
    ],
)
def test_bad_options_are_refused_by_name(options, cause):
    with pytest.raises(ValueError, match=cause):
        sweep([[0], [1], [2]], **options)
