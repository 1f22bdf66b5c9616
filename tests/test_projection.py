from types import SimpleNamespace

import numpy as np
import pytest
from sklearn.decomposition import PCA

from kmeans_explorer import projection
from kmeans_explorer.features import Recipe, fit_features
from kmeans_explorer.projection import column_view, default_view, drawn_rows, principal_view
from kmeans_explorer.tables import read_table

TABLE = read_table(b"age,income,visits\n20,1000,3\n30,5000,1\n70,3000,8\n45,90000,2\n", "t.csv")


def view_of(X):
    return principal_view(SimpleNamespace(matrix=np.asarray(X, dtype=float)))


@pytest.mark.parametrize(("shape", "exact_size"), [((300, 6), 1000), ((20, 90), 1000), ((120, 40), 10)])
def test_principal_components_match_scikit_learn(shape, exact_size, monkeypatch):
    monkeypatch.setattr(projection, "EXACT_PCA_SIZE", exact_size)
    monkeypatch.setattr(projection, "BLOCK_CELLS", 500)
    X = 1e6 + np.random.default_rng(0).normal(size=shape) * 0.7 ** np.arange(shape[1])
    view, pca = view_of(X), PCA(2, svd_solver="full")
    np.testing.assert_allclose(view.apply(X), pca.fit_transform(X), atol=1e-6)
    np.testing.assert_allclose(view.variance, pca.explained_variance_ratio_)


def test_titles_state_the_variance_shown():
    view = view_of([[3, 0, 0], [-3, 0, 0], [0, 1, 0], [0, -1, 0]])
    assert view.titles == ("PC1 (90% of variance)", "PC2 (10% of variance)")


def test_rows_on_a_line_leave_the_second_axis_empty():
    X = np.outer([0.0, 1, 5], [1, 2, 2])
    np.testing.assert_allclose(view_of(X).apply(X), [[-6, 0], [-3, 0], [9, 0]])


def test_identical_rows_are_drawn_at_the_origin():
    assert not view_of(np.ones((3, 4))).apply(np.ones((1, 4))).any()


def test_two_columns_are_drawn_in_their_own_units():
    features = fit_features(TABLE, Recipe(("age", "income"), scaling="standard"))
    view = default_view(features)
    assert view.titles == ("age", "income")
    np.testing.assert_allclose(view.apply(features.matrix), [[20, 1000], [30, 5000], [70, 3000], [45, 90000]])


def test_a_logged_column_is_drawn_as_it_is_clustered():
    features = fit_features(TABLE, Recipe(("age", "income"), log=("income",)))
    view = default_view(features)
    assert "logarithm" in view.titles[1]
    np.testing.assert_allclose(view.apply(features.matrix)[:, 1], features.matrix[:, 1])


def test_a_strip_spreads_rows_but_not_centres():
    features = fit_features(TABLE, Recipe(("age",)))
    view = default_view(features)
    np.testing.assert_allclose(view.apply(features.matrix), [[20, 0], [30, 0], [70, 0], [45, 0]])
    assert len(set(view.scatter(features.matrix)[:, 1])) == 4


@pytest.mark.parametrize("make", [principal_view, lambda features: column_view(features, "visits", "age")])
def test_moving_points_changes_only_what_the_view_shows(make):
    features = fit_features(TABLE, Recipe(TABLE.names))
    view, points, targets = make(features), features.matrix[:2], np.array([[1.5, -2], [0, 40]])
    moved = view.move(points, targets)
    np.testing.assert_allclose(view.apply(moved), targets, atol=1e-9)
    hidden = np.cross(*view.axes.T)
    np.testing.assert_allclose(moved @ hidden, points @ hidden)


def test_the_drawn_sample_keeps_a_tiny_cluster_and_the_others_in_proportion():
    labels = np.repeat([0, 1, 2], [75_000, 24_997, 3])
    rows = drawn_rows(labels, 2_000)
    assert len(rows) == 2_000
    assert (np.diff(rows) > 0).all()
    large, small, tiny = np.bincount(labels[rows])
    assert tiny == 3
    assert large / small == pytest.approx(3, rel=0.15)
