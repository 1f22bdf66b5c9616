import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

from kmeans_core import INITS, fit
from kmeans_core.metrics.stability import cluster_silhouettes, cluster_stability, stability_word, try_starts


def test_a_real_group_is_stable_and_slices_of_a_round_cloud_are_not():
    X = np.random.default_rng(0).normal(size=(300, 6))
    X[:30] += 20
    run = fit(X, 4)
    words = [stability_word(overlap) for overlap in cluster_stability(X, run)]
    assert words.pop(run.labels[0]) == "Stable"
    assert set(words) <= {"Doubtful", "Unstable"}


def test_a_resample_may_hold_fewer_distinct_rows_than_k():
    X = np.arange(5.0)[:, None] ** 2
    assert (cluster_stability(X, fit(X, 5)) > 0.4).all()


def test_silhouettes_come_by_cluster_highest_first():
    X = np.random.default_rng(0).normal(size=(100, 2))
    run = fit(X, 3)
    expected = silhouette_samples(X, run.labels)
    for cluster, values in enumerate(cluster_silhouettes(X, run)):
        assert values == pytest.approx(sorted(expected[run.labels == cluster], reverse=True))


def test_a_tiny_cluster_in_a_large_table_is_judged_on_all_its_rows():
    X = np.random.default_rng(0).normal(size=(30_000, 2))
    X[:4] += 1000
    run = fit(X, 2)
    assert cluster_silhouettes(X, run)[1] == pytest.approx([1, 1, 1, 1], abs=0.01)
    assert cluster_stability(X, run)[1] > 0.85


def test_random_starts_reach_the_best_less_often_than_the_search():
    grid = 12 * np.mgrid[:3, :3].reshape(2, -1).T
    X = grid.repeat(15, axis=0) + np.random.default_rng(0).normal(size=(135, 2))
    reached = {(trial.init, trial.search): trial.reached for trial in try_starts(X, 9)}
    assert reached.pop(("k-means++", True)) == 20
    assert [init for init, _ in reached] == list(INITS)
    assert reached["random", False] < 10
