import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn import cluster
from sklearn.datasets import load_iris
from sklearn.exceptions import ConvergenceWarning
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import kmeans_core
from kmeans_explorer import KMeans
from tests.core import naive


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


def test_it_has_every_argument_of_scikit_learns():
    assert set(KMeans().get_params()) == {*cluster.KMeans().get_params(), "search"}


@pytest.mark.parametrize("options", [{}, {"tol": 0}, {"tol": 0.01}, {"max_iter": 1}, {"max_iter": 4}])
@pytest.mark.parametrize("lost", [0, 1, 3], ids="{} centres far from all rows".format)
@pytest.mark.parametrize("weighted", [False, True])
def test_given_centres_give_scikit_learns_result(options, lost, weighted):
    X = naive.groups(1500, 3, 2) * [1, 5, 20]
    weights = np.random.default_rng(0).uniform(0.1, 3, len(X)) if weighted else None
    start = X[:7].copy()
    start[:lost] += 1000
    ours, theirs = (kind(7, init=start, **options).fit(X, sample_weight=weights) for kind in (KMeans, cluster.KMeans))
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)
    np.testing.assert_allclose(ours.cluster_centers_, theirs.cluster_centers_)
    assert (ours.n_iter_, ours.inertia_) == (theirs.n_iter_, pytest.approx(theirs.inertia_))


def test_given_centres_are_searched_from_only_on_request():
    X, stuck = [[0], [2], [3.2]], [[1], [3.2]]
    assert KMeans(2, init=stuck).fit(X).inertia_ == pytest.approx(2)
    assert KMeans(2, init=stuck, search=True).fit(X).inertia_ == pytest.approx(0.72)
    with pytest.warns(RuntimeWarning, match="one start"):
        KMeans(2, init=stuck, n_init=5).fit(X)


def test_n_init_keeps_the_best_start_and_the_search_improves_on_it():
    X, options = naive.groups(300, 2, 1), {"n_clusters": 12, "init": "random"}
    singly = [KMeans(**options, search=False, n_init=1, random_state=seed).fit(X).inertia_ for seed in range(10)]
    assert KMeans(**options, search=False, n_init=4).fit(X).inertia_ == min(singly[:4])
    assert KMeans(**options, search=False).fit(X).inertia_ == min(singly) < max(singly)
    assert KMeans(**options, n_init=10).fit(X).inertia_ < min(singly)


def test_a_function_is_asked_for_each_start_as_scikit_learn_asks_it():
    def some_rows(X, n_clusters, random_state):
        return X[random_state.choice(len(X), n_clusters, replace=False)]

    X = naive.groups(300, 2, 1)
    ours, theirs = (kind(9, init=some_rows, random_state=3).fit(X) for kind in (KMeans, cluster.KMeans))
    np.testing.assert_array_equal(ours.labels_, theirs.labels_)


def test_too_few_distinct_rows_warn_and_leave_clusters_empty():
    X = [[0], [0], [0], [5]]
    with pytest.warns(ConvergenceWarning, match="only 2 distinct rows"):
        model = KMeans(4).fit(X)
    assert model.labels_.tolist() == model.predict(X).tolist() == [0, 0, 0, 1]
    assert (model.transform(X).shape, model.inertia_) == ((4, 4), 0)


def test_sparse_rows_give_the_result_of_dense_ones_up_to_a_limit():
    X = np.maximum(naive.groups(200, 5, 3), 0)
    np.testing.assert_array_equal(KMeans(3).fit_predict(sparse.csc_array(X)), KMeans(3).fit_predict(X))
    with pytest.raises(ValueError, match="125,000,000 cells"):
        KMeans(3).fit(sparse.eye_array(20_000))


def test_float32_stays_float32():
    X = naive.groups(200, 2, 3).astype(np.float32)
    model = KMeans(3).fit(X)
    assert model.cluster_centers_.dtype == model.transform(X).dtype == np.float32
    np.testing.assert_array_equal(model.labels_, model.predict(X))


def test_it_prints_only_when_verbose(capsys):
    KMeans(2, init=[[0], [1]]).fit([[0], [1], [4], [7]])
    assert not capsys.readouterr().out
    KMeans(2, init=[[0], [1]], verbose=1).fit([[0], [1], [4], [7]])
    assert "Iteration 1, inertia 10.0" in capsys.readouterr().out


@pytest.mark.parametrize(
    "option",
    [{"n_clusters": 5}, {"n_init": 0}, {"max_iter": 0}, {"tol": -1}, {"algorithm": "full"}, {"search": "no"}],
    ids=str,
)
def test_a_bad_argument_is_refused_by_name(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        KMeans(**{"n_clusters": 2, **option}).fit([[0], [1], [2]])


def test_scikit_learn_is_imported_only_for_the_estimator():
    code = (
        "import sys, kmeans_explorer as k; print('sklearn' in sys.modules); k.KMeans; print('sklearn' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]
