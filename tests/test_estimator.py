import subprocess
import sys

import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import kmeans_core
from kmeans_explorer import KMeans


@parametrize_with_checks([KMeans(n_clusters=2)])
def test_scikit_learn_conventions(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # or one check skips itself
    check(estimator)


def test_worked_by_hand():
    model = KMeans(2).fit([[0], [2], [10]], sample_weight=[3, 1, 1])
    assert model.cluster_centers_.tolist() == [[0.5], [10]]
    assert model.labels_.tolist() == [0, 0, 1]
    assert model.inertia_ == pytest.approx(3)
    assert model.predict([[9]]).tolist() == [1]
    assert model.transform([[9]]).tolist() == [[8.5, 1]]
    assert model.score([[9], [0]], sample_weight=[1, 4]) == pytest.approx(-2)


def test_a_pipeline_gives_the_labels_of_the_core_and_keeps_names():
    table = load_iris(as_frame=True).data
    pipeline = make_pipeline(StandardScaler(), KMeans(3, random_state=4)).set_output(transform="pandas")
    expected = kmeans_core.fit(StandardScaler().fit_transform(table), 3, seed=4).labels
    np.testing.assert_array_equal(pipeline.fit_predict(table), expected)
    assert list(pipeline[-1].feature_names_in_) == list(table)
    assert list(pipeline.transform(table)) == ["kmeans0", "kmeans1", "kmeans2"]


def test_scikit_learn_is_imported_only_for_the_estimator():
    code = (
        "import sys, kmeans_explorer as k; print('sklearn' in sys.modules); k.KMeans; print('sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]
