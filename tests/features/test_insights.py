import numpy as np
import pytest

from kmeans_explorer.audit import audit
from kmeans_explorer.features import distance_shares, histogram
from kmeans_explorer.features.duplicates import duplicated_columns
from tests.features.made import features_of, table_of


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_shares_of_distance():
    columns = {"a": [0, 0, 6, 6], "b": [0, 2, 0, 2]}
    assert distance_shares(features_of(columns, scaling="none")) == pytest.approx({"a": 0.9, "b": 0.1})
    assert list(distance_shares(features_of(columns | {"kind": list("xyzx")})).values()) == pytest.approx([1 / 3] * 3)


def test_copies_are_found_in_any_unit_among_many_columns(rng):
    columns = {f"c{number}": rng.normal(20, 9, 60).round(2) for number in range(200)}
    columns |= {"same": columns["c7"], "fahrenheit": (columns["c7"] * 1.8 + 32).round(2), "rest": 100 - columns["c90"]}
    columns |= {"related": columns["c3"] + rng.normal(0, 1, 60), "flat": [1] * 60, "kind": ["x", "y"] * 30}
    assert duplicated_columns(features_of(columns)) == {"same": "c7", "fahrenheit": "c7", "rest": "c90"}


def test_columns_that_agree_only_on_the_sampled_rows_are_not_copies(rng):
    values = rng.normal(size=3000)
    assert duplicated_columns(features_of({"a": values, "b": np.where(np.arange(3000) % 2, 0, values)})) == {}


def test_histograms():
    table = table_of({"a": [1, 1, 2, 4, 4, None], "kind": list("xyyyxy"), "who": list("abcdef"), "same": [2] * 6})
    assert list(map(histogram, table.columns, audit(table))) == [[2, 1, 0, 2], [4, 2], [], []]


def test_a_logged_histogram_shows_the_new_shape():
    table = table_of({"a": np.geomspace(10, 1e9, 160), "b": range(160)})
    raw, logged = (histogram(table.columns[0], audit(table)[0], logged) for logged in (False, True))
    assert raw[0] > 130
    assert max(logged) <= 11
