from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from kmeans_explorer.features import LearnedDistance, Recipe, fit_features
from kmeans_explorer.projection import column_view, default_view, drawn_rows, principal, principal_view
from kmeans_explorer.tables import read_table

TABLE = read_table(b"age,income,visits\n20,1000,3\n30,5000,1\n70,3000,8\n45,90000,2\n", "t.csv")


def view_of(X, weights=None):
    return principal_view(SimpleNamespace(matrix=np.asarray(X, dtype=float), weights=weights))


def features_of(columns, **recipe):
    table = read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "t.csv")
    return fit_features(table, Recipe(table.names, **recipe))


def drawn(view, features):
    return view.row_positions(features, np.arange(len(features.matrix)))


@pytest.mark.parametrize(("shape", "exact_size"), [((300, 6), 1000), ((20, 90), 1000), ((120, 40), 10)])
def test_principal_components_match_scikit_learn(shape, exact_size, monkeypatch):
    monkeypatch.setattr(principal, "EXACT_PCA_SIZE", exact_size)
    monkeypatch.setattr("kmeans_explorer.projection.view.BLOCK_CELLS", 500)
    X = 1e6 + np.random.default_rng(0).normal(size=shape) * 0.7 ** np.arange(shape[1])
    view, pca = view_of(X), PCA(2, svd_solver="full")
    np.testing.assert_allclose(view.apply(X), pca.fit_transform(X), atol=1e-6)
    np.testing.assert_allclose(view.variance, pca.explained_variance_ratio_)


def test_titles_state_the_variance_shown():
    view = view_of([[3, 0, 0], [-3, 0, 0], [0, 1, 0], [0, -1, 0]])
    assert view.titles == ("Main blend of the columns (PC1, 90% of variance)", "Second blend (PC2, 10%)")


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


def test_a_weight_turns_the_components_as_repeated_rows_would():
    X, weights = np.random.default_rng(0).normal(size=(20, 4)), np.arange(1, 21)
    np.testing.assert_allclose(view_of(X, weights).apply(X), view_of(X.repeat(weights, axis=0)).apply(X), atol=1e-9)


def test_a_logged_column_has_ticks_in_its_own_units():
    features = features_of({"age": [20, 30, 70, 45], "income": [100, 1000, 10_000, 100_000]}, log=("income",))
    view = default_view(features)
    assert view.titles[1] == "income (log scale)"
    ticks = dict(zip(view.ticks[1].labels, view.ticks[1].positions, strict=True))
    np.testing.assert_allclose(
        drawn(view, features)[:, 1], [ticks[each] for each in ("100", "1,000", "10,000", "100,000")]
    )


@pytest.mark.parametrize("width", [2, 5, 80])
def test_columns_keep_their_values_under_a_learned_distance(width):
    rng = np.random.default_rng(0)
    X = (
        rng.uniform(0, 50, (400, 1))
        + rng.uniform(0, 3, (400, width))
        + 8 * rng.integers(2, size=(400, 1)) * (np.arange(width) % 2)
    )
    features = features_of({f"c{i}": X[:, i] for i in range(width)})
    assert features.preparation.step(LearnedDistance)
    view = column_view(features, "c1", "c0")
    np.testing.assert_allclose(drawn(view, features), X[:, [1, 0]], atol=1e-6)
    assert view.shows_whole(features.matrix) is (width == 2)


def test_a_column_drawn_at_its_cap_says_so():
    values = np.random.default_rng(0).uniform(size=(100, 2))
    assert not default_view(features_of({"a": values[:, 0], "b": values[:, 1]})).cautions
    values[0, 1] = -500
    (caution,) = default_view(features_of({"a": values[:, 0], "b": values[:, 1]})).cautions
    assert "values of b were" in caution


def test_a_column_of_categories_is_one_axis():
    features = features_of({"Genre": ["Male", "Female", "Female", "Male"], "Age": [20, 30, 70, 45]})
    view = default_view(features)
    assert view.titles == ("Genre", "Age")
    named = dict(zip(*view.ticks[0], strict=True))
    assert [named[x] for x in drawn(view, features)[:, 0].round(9)] == ["Male", "Female", "Female", "Male"]
    assert view.shows_whole(features.matrix)


def test_answers_on_a_scale_are_named_on_their_axis():
    answers = ["Agree", "Strongly disagree", "Disagree", "Strongly agree"] * 3
    features = features_of({"I compare prices": answers, "I buy brands": answers[::-1]})
    view = default_view(features)
    named = dict(zip(*view.ticks[0], strict=True))
    assert [named[x] for x in drawn(view, features)[:, 0].round(9)] == answers


def test_places_across_the_date_line_lie_side_by_side_with_north_up():
    features = features_of({"lat": [-59, -61, -60.5, -59.5], "lon": [178, 179.5, -179, -177.5]})
    view = default_view(features)
    np.testing.assert_allclose(drawn(view, features), [[178, -59], [179.5, -61], [181, -60.5], [182.5, -59.5]])
    assert view.aspect == pytest.approx(2)
    assert dict(zip(*view.ticks[0], strict=True))[181] == "−179"
    placed = view.move(view.origin[None], np.array([[182.0, -60]]))
    np.testing.assert_allclose(features.preparation.to_original(placed), [[-60, -178]])


def test_a_strip_spreads_rows_but_not_centres():
    features = fit_features(TABLE, Recipe(("age",)))
    view = default_view(features)
    np.testing.assert_allclose(view.apply(features.matrix), [[20, 0], [30, 0], [70, 0], [45, 0]])
    assert len(set(drawn(view, features)[:, 1])) == 4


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
