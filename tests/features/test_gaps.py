import pytest

from kmeans_explorer.errors import InputError
from tests.features.made import features_of, row_notes, worded

GAPPY = {"a": [1, None, 3, None, 11], "b": [2, 4, None, None, 6], "c": [5, 6, 7, 8, 9]}


def test_gaps_are_filled_with_the_median_and_mostly_missing_rows_left_out():
    features = features_of(GAPPY, scaling="none")
    assert features.matrix.tolist() == [[1, 2, 5], [3, 4, 6], [3, 4, 7], [11, 6, 9]]
    assert features.rows.tolist() == [0, 1, 2, 4]
    assert worded(features) == ["Filled 2 gaps in 2 rows, in 'a' and 'b'.", "Left out 1 row with most values missing."]
    notes = [None, "Filled: 'a'", "Filled: 'b'", "Left out: no value for 'a' and 'b'", None]
    assert row_notes(features) == notes


def test_rows_with_gaps_can_be_left_out():
    features = features_of(GAPPY, gaps="drop")
    assert (features.rows.tolist(), worded(features)) == ([0, 4], ["Left out 3 rows with gaps."])
    assert row_notes(features)[3] == "Left out: no value for 'a' and 'b'"


def test_a_complete_table_has_no_notes():
    features = features_of({"a": [1, 5], "b": [3, 1]})
    assert features.notes == ()


def test_leaving_out_every_row_is_refused():
    with pytest.raises(InputError, match="No row is complete"):
        features_of({"a": [1, None, 4], "b": [None, 2, None], "c": [1, 2, 3]}, gaps="drop")


def test_blanks_can_be_zero_however_many_there_are():
    features = features_of(GAPPY, scaling="none", gaps="zero")
    assert (features.matrix[1:4].tolist(), features.notes) == ([[0, 4, 6], [3, 0, 7], [0, 0, 8]], ())
