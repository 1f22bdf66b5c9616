import numpy as np
import pytest
from sklearn import metrics

from kmeans_core import Scores, sweep


def test_scores_are_scikit_learns():
    X = np.random.default_rng(0).normal(size=(300, 3)) * [3, 2, 1]
    curve = sweep(X, 5, k_min=3, tol=0)
    assert curve.silhouette_rows == 300
    for k, run in curve.runs.items():
        assert curve.scores[k].silhouette == pytest.approx(metrics.silhouette_score(X, run.labels))
        assert curve.scores[k].calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(X, run.labels))
        assert curve.scores[k].davies_bouldin == pytest.approx(metrics.davies_bouldin_score(X, run.labels))


def test_one_cluster_and_one_row_for_each_cluster_have_no_scores():
    scores = sweep([[0], [1], [5], [7]]).scores
    assert scores[1] == scores[4] == Scores()


def test_a_large_table_is_scored_on_a_sample_and_says_so():
    curve = sweep(np.random.default_rng(0).random((12_000, 1)), 2)
    assert curve.silhouette_rows == 3_000
    assert curve.scores[2].silhouette == pytest.approx(0.626, abs=0.01)  # the mean over two halves of a line
