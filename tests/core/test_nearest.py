from dataclasses import astuple

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from kmeans_core import BadInputError, assign, predict, squared_distances
from kmeans_core.fast import PackedRows, nearest_of_all
from tests.core import naive


def test_an_assignment_worked_by_hand():
    found = astuple(assign([[0, 0], [3, 4], [6, 8]], [[6, 8], [0, 0], [60, 80]]))
    assert [part.tolist() for part in found] == [[1, 0, 0], [0, 5, 0], [0, 1, 1], [10, 5, 10]]


def test_one_centre_has_no_runner_up():
    assert [part.tolist() for part in astuple(assign([[3]], [[1]]))] == [[0], [2], [-1], [np.inf]]


@pytest.mark.parametrize("apart", [0, 1e4, 1e10])
def test_distances_keep_their_digits_when_groups_lie_far_apart(apart):
    X = naive.groups(3000, 3, 4) + apart * (np.arange(3000) % 2)[:, None]
    np.testing.assert_allclose(squared_distances(X, X[:7]), naive.squared(X, X[:7]), rtol=1e-12)
    np.testing.assert_array_equal(predict(X, X[:7]), naive.nearest(X, X[:7]))


def test_rows_a_hair_from_the_boundary_fall_on_the_right_side():
    sides = np.random.default_rng(0).choice([-1e-9, 1e-9], 500)
    X = np.column_stack([0.3 + sides, np.linspace(-3, 3, 500)])
    np.testing.assert_array_equal(predict(X, [[-0.7, 0], [1.3, 0]]), sides > 0)


@given(arrays(float, st.tuples(st.integers(6, 30), st.integers(1, 6)), elements=st.floats(-1e25, 1e25)))
def test_a_margin_is_never_overstated(points):
    centers, X = points[:5], points[5:]
    rows = PackedRows(X)
    labels, margins = nearest_of_all(rows, centers)
    distances = np.sort(np.sqrt(naive.squared(X, centers)), axis=1)
    np.testing.assert_array_equal(labels, naive.nearest(X, centers))
    assert (margins <= distances[:, 1] - distances[:, 0] + rows.least_margin).all()


@given(arrays(int, st.tuples(st.integers(6, 60), st.integers(1, 3)), elements=st.integers(0, 3)))
def test_an_assignment_has_the_labels_of_predict_even_at_ties(points):
    centers, X = points[:5] / 10, points[5:] / 10
    found, distances = assign(X, centers), np.sort(np.sqrt(naive.squared(X, centers)), axis=1)
    np.testing.assert_array_equal(found.labels, predict(X, centers))
    assert (found.runners_up != found.labels).all()
    np.testing.assert_allclose([found.distances, found.runner_up_distances], distances[:, :2].T)


def test_no_rows_get_no_labels():
    assert predict(np.empty((0, 2)), [[1, 2]]).shape == assign(np.empty((0, 2)), [[1, 2]]).distances.shape == (0,)


def test_other_columns_are_refused():
    with pytest.raises(BadInputError, match="3 columns, but the centres have 2"):
        predict([[1, 2, 3]], [[1, 2]])
