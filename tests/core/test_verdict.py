import numpy as np
import pytest

from kmeans_core import sweep
from kmeans_core.selection.valleys import blur_steps, find_valleys

CLOUDS = {
    "round": lambda rng: rng.normal(size=(600, 4)),
    "stretched": lambda rng: rng.normal(size=(600, 5)) @ rng.normal(size=(5, 5)),
    "a filled square": lambda rng: rng.random((900, 2)),
    "skewed": lambda rng: rng.lognormal(size=(600, 3)),
    "wider than long": lambda rng: rng.normal(size=(50, 200)),
    "survey answers": lambda rng: rng.integers(1, 6, size=(400, 2)),
    "logged counts": lambda rng: np.log1p(rng.poisson(1.5, size=(1500, 2))),
    "one column": lambda rng: rng.normal(size=(200, 1)),
}


@pytest.mark.parametrize("cloud", CLOUDS)
def test_one_cloud_has_no_groups_but_still_gets_a_split(cloud):
    curve = sweep(CLOUDS[cloud](np.random.default_rng(0)))
    assert (curve.verdict, max(curve.runs)) == ("none", 10)
    assert curve.suggested_k >= 2


@pytest.mark.parametrize(
    ("rows", "gap", "verdict"), [(1000, 7, "clear"), (1000, 3.5, "weak"), (1000, 1.5, "none"), (12, 30, "clear")]
)
def test_the_verdict_follows_the_gap_between_two_groups(rows, gap, verdict):
    X = np.random.default_rng(0).normal(size=(rows, 2))
    X[::2, 0] += gap
    assert sweep(X, 4).verdict == verdict


def test_a_small_far_group_beside_a_cloud_counts():
    X = np.random.default_rng(0).normal(size=(2000, 3))
    X[:40] += 9
    curve = sweep(X, 5)
    assert (curve.suggested_k, curve.verdict) == (2, "clear")


def test_a_valley_counted_by_hand():
    X = np.array([[-0.5], [0], [0.5], [1.5], [3], [5.5], [6.5]])
    valleys = find_valleys(X, np.array([[0.0], [6]]))
    assert (valleys.midway.tolist(), valleys.peaks.tolist()) == ([1], [2])


def test_clusters_that_narrow_towards_their_borders_are_not_a_valley():
    X = np.random.default_rng(0).uniform(-1, 1, size=(5000, 5))
    assert find_valleys(X, 0.6 * np.vstack([np.eye(5), -np.eye(5)])).ratio > 0.9


def test_blurring_fills_steps_but_leaves_real_gaps_and_measurements():
    X = np.column_stack([np.tile([1.0, 2, 10, 11], 500), np.arange(2000)])
    blurred = blur_steps(X)
    assert np.histogram(blurred[:, 0], [1.4, 1.6, 3, 9])[0].astype(bool).tolist() == [True, True, False]
    assert np.array_equal(blurred[:, 1], X[:, 1])


def test_each_k_has_a_finding_of_its_own():
    X = np.random.default_rng(0).normal(size=(600, 2))
    X[::2, 0] += 9
    curve = sweep(X)
    assert [curve.finding(k).verdict for k in (1, 2, 8)] == ["none", "clear", "none"]
    assert curve.finding(8).explanation.startswith("At k = 8")


def test_tiny_tables_get_reasons_that_fit_them():
    assert "all alike" in sweep(np.ones((12, 2))).explanation
    curve = sweep([[1.5, 2], [2.5, 9], [8, 3], [9, 4.4], [1, 1]])
    assert ["fewer than two rows" in curve.reasons[k] for k in (2, 3)] == [False, True]


def test_a_far_group_too_small_to_show_in_the_sample_still_counts():
    X = np.random.default_rng(0).normal(size=(60_000, 2))
    X[:30, 0] += 90
    curve = sweep(X, 3)
    assert (curve.suggested_k, curve.verdict) == (2, "clear")


def test_a_range_that_stops_short_does_not_deny_the_groups_beyond_it():
    corners_and_middle = 5 * np.array([[0, 0], [-1, -1], [-1, 1], [1, -1], [1, 1]])
    X = corners_and_middle.repeat(40, axis=0) + np.random.default_rng(0).normal(size=(200, 2))
    curve = sweep(X, 3)
    assert (curve.verdict, curve.k_beyond) == ("weak", 5)
