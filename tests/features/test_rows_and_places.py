"""Curves, places, weights and filters."""

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Globe, Recipe, arc_km, fit_features
from tests.features.made import features_of, row_notes, table_of

ROWS = {"a": [1, 10, 0, 2], "b": [2, 20, 0, 2], "c": [2, 20, 0, 2]}


@pytest.mark.parametrize(
    ("method", "pattern", "left_out"),
    [
        ("share", [0.2, 0.4, 0.4], [2]),
        ("direction", [1 / 3, 2 / 3, 2 / 3], [2]),
        ("shape", [-(2**0.5), 0.5**0.5, 0.5**0.5], [2, 3]),
    ],
)
def test_rows_are_compared_by_pattern(method, pattern, left_out):
    features = features_of(ROWS, "auto", rows=method)
    np.testing.assert_allclose(features.matrix[:2], [pattern, pattern])
    assert [row for row, note in enumerate(row_notes(features)) if note] == left_out


def test_a_gap_in_a_small_curve_is_filled_in_proportion():
    curves = {"a": [10, 20, 30, 0.1], "b": [20, 40, 60, 0.2], "c": [40, 80, 120, None]}
    matrix = features_of(curves, "auto", rows="share").matrix
    assert matrix[3, 2] == pytest.approx(matrix[0, 2], abs=0.1)


def curves(names, smooth):
    steps = np.random.default_rng(0).normal(size=(60, len(names)))
    return pd.DataFrame(steps.cumsum(axis=1) if smooth else steps, columns=names)


@pytest.mark.parametrize(
    ("names", "smooth", "is_series"),
    [
        ([f"{hour:02}:00" for hour in range(24)], False, True),
        ([f"Week {week}" for week in range(1, 9)], False, True),
        (["Jan", "Feb", "Mar", "Apr", "May", "Jun"], False, True),
        ([f"{length} nm" for length in range(700, 400, -20)], False, True),
        ([f"band{band}" for band in range(20)], True, True),
        ([f"e{at}" for at in range(48)], False, False),
        ([f"pixel{at}" for at in range(20)], True, False),
        (list("abcdefgh"), True, False),
    ],
)
def test_a_series_is_known_by_its_names_or_its_smoothness(names, smooth, is_series):
    features = fit_features(table_of(curves(names, smooth)), Recipe(tuple(reversed(names))))
    assert features.series == (tuple(names) if is_series else ())


@pytest.mark.parametrize(
    "names", [("LAT", "LON"), ("Latitude", "longitude"), ("homeLat", "homeLng"), ("gps_lat", "gps_long")]
)
def test_distance_is_true_across_the_date_line(names):
    matrix = features_of({names[1]: [179.5, -179.5, 179.5], names[0]: [60.0, 60.0, 61.0]}, "auto").matrix
    assert arc_km(matrix[[0, 0]], matrix[1:]) == pytest.approx([55.6, 111.2], abs=0.1)


def test_a_row_without_a_place_is_left_out():
    places = {"lat": [48.1, None, 48.3, 0, 95] + [48.2] * 20, "lon": [11.5, 11.6, None, 0, 11] + [11.4] * 20}
    assert features_of(places, "auto").rows.tolist() == [0, *range(5, 25)]


def test_metres_are_not_degrees():
    assert not features_of({"lat": [5e6, 5.1e6], "long": [4e5, 5e5]}, "auto").preparation.step(Globe)


@pytest.mark.parametrize("scaling", ["standard", "robust", "min-max"])
def test_a_weight_acts_like_repeated_rows(scaling):
    frame = pd.DataFrame({"a": [1, 2, None, 9, 4], "kind": list("xyxzy"), "b": [3, 1, 4, 1, 5], "n": [1, 3, 2, 1, 4]})
    repeats = frame.index.repeat(frame["n"])
    weighted = fit_features(table_of(frame), Recipe(("a", "kind", "b"), scaling=scaling, weight="n"))
    repeated = features_of(frame.loc[repeats].drop(columns="n"), scaling)
    np.testing.assert_allclose(weighted.matrix[repeats], repeated.matrix)


def test_a_negative_weight_is_refused():
    with pytest.raises(InputError, match="-2, which is below zero"):
        fit_features(table_of({"a": [1.5, 2.5], "n": [1, -2]}), Recipe(weight="n"))


def test_filters_combine():
    table = table_of({"a": [1.5, 2.5, 3.5, 4.5, 5.5], "kind": list("xxyxx")})
    recipe = Recipe(only=(("kind", "X"),), at_least=(("a", 2.5),), at_most=(("a", 5),))
    assert fit_features(table, recipe).rows.tolist() == [1, 3]


def test_emphasis_is_like_a_repeated_column():
    twice = features_of({"a": [1, 2, 4], "b": [0, 5, 1]}, emphasis=(("a", 2),)).matrix
    assert twice.var(axis=0) == pytest.approx([2, 1])


@pytest.mark.parametrize("scaling", ["auto", "standard", "robust", "min-max"])
def test_rounding_noise_counts_for_nothing(scaling):
    columns = {"a": np.linspace(0, 1, 50), "total": [1.0] * 45 + [0.9999999999999999] * 5}
    assert fit_features(table_of(columns), Recipe()).used == ("a",)
    assert np.ptp(features_of(columns, scaling).matrix[:, 1]) < 1e-12


@pytest.mark.parametrize("rows", ["share", "shape", "direction"])
def test_rows_of_one_pattern_are_the_same_row(rows):
    sizes = np.random.default_rng(0).uniform(1, 100, 50)
    features = features_of({"a": sizes, "b": 3 * sizes, "c": 7 * sizes}, rows=rows)
    assert len(np.unique(features.matrix, axis=0)) == 1
