import numpy as np
import pytest

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import build_features, building, categories_of
from tests.features.made import features_of, table_of

GAPPY = {"a": [1, None, 3, None, 11], "b": [2, 4, None, None, 6], "c": [5, 6, 7, 8, 9]}


def test_gaps_are_filled_with_the_median_and_mostly_missing_rows_left_out():
    features = features_of(GAPPY, scaling="none")
    assert features.matrix.tolist() == [[1, 2, 5], [3, 4, 6], [3, 4, 7], [11, 6, 9]]
    assert features.rows.tolist() == [0, 1, 2, 4]
    assert features.notes == ("Filled 2 gaps in 2 rows, in 'a' and 'b'.", "Left out 1 row with most values missing.")
    notes = [None, "Filled: 'a'", "Filled: 'b'", "Left out: 2 of 3 values missing", None]
    assert features.row_notes().to_pylist() == notes


def test_rows_with_gaps_can_be_left_out():
    features = features_of(GAPPY, gaps="drop")
    assert (features.rows.tolist(), features.notes) == ([0, 4], ("Left out 3 rows with gaps.",))
    assert features.row_notes()[3].as_py() == "Left out: no value for 'a' and 'b'"


def test_a_complete_table_has_no_notes():
    features = features_of({"a": [1, 5], "b": [3, 1]})
    assert (features.notes, features.row_notes()) == ((), None)


def test_leaving_out_every_row_is_refused():
    with pytest.raises(InputError, match="No row is complete"):
        features_of({"a": [1, None, 4], "b": [None, 2, None], "c": [1, 2, 3]}, gaps="drop")


@pytest.mark.parametrize("gaps", ["fill", "drop"])
def test_blocks_join_up(monkeypatch, gaps):
    values = np.random.default_rng(0).normal(size=(2500, 2))
    values[::7, 0] = np.nan
    columns = {"a": values[:, 0], "kind": list("vwxyz") * 500, "b": values[:, 1]}
    whole = features_of(columns, gaps=gaps).matrix
    monkeypatch.setattr(building, "BLOCK_CELLS", 1)
    np.testing.assert_array_equal(features_of(columns, gaps=gaps).matrix, whole)


def test_a_matrix_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(building, "MAX_CELLS", 15)
    with pytest.raises(InputError, match="limit of 15"):
        features_of({"a": range(4), "kind": list("xyzx")})


def test_the_digest_follows_the_data_and_the_recipe():
    changed = GAPPY | {"c": [5, 6, 7, 9, 8]}
    digests = [features_of(GAPPY), features_of(GAPPY), features_of(changed), features_of(GAPPY, scaling="robust")]
    assert [features.digest == digests[0].digest for features in digests] == [True, True, False, False]


def test_numbers_can_serve_as_categories():
    categories = categories_of(table_of({"a": [10, 2.5, None, 10], "b": range(4)}).column("a"))
    assert (categories.names, categories.codes.tolist()) == (("2.5", "10"), [1, 0, -1, 1])


@pytest.fixture(scope="module")
def fitted():
    return features_of({"Age": [20, 30, 70], "Spend": [0, 9, 99], "kind": list("xxy")}, log=("Spend",)).fitted


def originals(table, fitted):
    features = build_features(table, fitted)
    return features.to_original(features.matrix).round(2).tolist(), " ".join(features.notes)


def test_a_later_file_is_matched_by_name_and_gets_the_stored_fills_and_scaling(fitted):
    later = table_of({"new": [1, 2], "KIND": ["y", "x"], "spend": [-5, 999], "Age": [40, None]})
    assert originals(later, fitted)[0] == [[40, -5, 0, 1], [30, 999, 1, 0]]
    features = build_features(later, fitted)
    assert features.matrix[0, 0] == 0  # the stored mean
    assert features.column("Spend").name == "spend"
    assert (features.recipe.use, features.recipe.log) == (("KIND", "spend", "Age"), ("spend",))


def test_an_unseen_category_counts_as_missing(fitted):
    rows, notes = originals(table_of({"Age": [20], "Spend": [9], "kind": ["z"]}), fitted)
    assert rows == [[20, 9, 0.67, 0.33]]
    assert "do not know count as missing: 'z'" in notes


def test_words_in_a_short_later_file_do_not_hide_its_numbers(fitted):
    rows, notes = originals(table_of({"Age": ["old", "25", "young"], "Spend": [9] * 3, "kind": ["x"] * 3}), fitted)
    assert [row[0] for row in rows] == [30, 25, 30]
    assert "'old' and 'young'" in notes


def test_an_empty_column_in_a_later_file_is_filled(fitted):
    rows, notes = originals(table_of({"Age": [None] * 2, "Spend": [9, 0], "kind": ["x"] * 2}), fitted)
    assert ([row[0] for row in rows], notes) == ([30, 30], "Filled 2 gaps in 2 rows, in 'Age'.")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"Spend": [1]}, "lacks 1 column.*'Age'"),
        ({"AGE": [1], "age": [2], "Spend": [1]}, "lacks 1 column.*'Age'"),
        ({"Age": ["old"], "Spend": [1]}, "'Age' has to hold numbers"),
    ],
)
def test_a_later_file_without_a_needed_column_is_refused(fitted, columns, cause):
    with pytest.raises(InputError, match=cause):
        build_features(table_of(columns | {"kind": ["x"]}), fitted)


def test_categories_that_look_like_numbers_in_a_later_file_are_still_known():
    first = features_of({"grade": ["01", "A", "B", "02"]})
    later = build_features(table_of({"grade": ["01", "02"]}), first.fitted)
    assert (later.matrix.tolist(), later.notes) == (first.matrix[[0, 3]].tolist(), ())
