import pytest

from kmeans_explorer.audit import categories_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import apply_preparation, encoding
from tests.features.made import features_of, row_notes, table_of, worded


def test_a_matrix_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(encoding, "MAX_CELLS", 15)
    with pytest.raises(InputError, match="limit of 15"):
        features_of({"a": range(4), "kind": list("xyzx")})


def test_numbers_can_serve_as_categories():
    categories = categories_of(table_of({"a": [10, 2.5, None, 10], "b": range(4)}).column("a"))
    assert (categories.names, categories.codes.tolist()) == (("2.5", "10"), [1, 0, -1, 1])


@pytest.fixture(scope="module")
def fitted():
    return features_of({"Age": [20, 30, 70], "Spend": [0, 9, 99], "kind": list("xxy")}, log=("Spend",)).preparation


def originals(table, fitted):
    features = apply_preparation(table, fitted)
    return fitted.to_original(features.matrix).round(2).tolist(), " ".join(worded(features))


def test_a_later_file_is_matched_by_name_and_gets_the_stored_fills_and_scaling(fitted):
    later = table_of({"new": [1, 2], "KIND": ["y", "x"], "spend": [-5, 999], "Age": [40, None]})
    assert originals(later, fitted)[0] == [[40, -5, 0, 1], [30, 999, 1, 0]]
    features = apply_preparation(later, fitted)
    assert features.matrix[0, 0] == 0  # the stored mean
    assert features.column("Spend").name == "spend"
    recipe = features.recipe.within(later.names)
    assert (recipe.use, recipe.log) == (("Age", "spend", "KIND"), ("spend",))


@pytest.mark.parametrize("gaps", ["fill", "drop"])
def test_an_unseen_category_is_placed_by_the_other_columns(gaps):
    fitted = features_of({"Age": [20, 30, 70], "kind": list("xxy")}, gaps=gaps).preparation
    later = table_of({"Age": [20, 30], "kind": ["z", "Y"]})
    rows, notes = originals(later, fitted)
    assert rows == [[20, 0.67, 0.33], [30, 0, 1]]
    assert "do not know 'z'" in notes
    assert row_notes(apply_preparation(later, fitted)) == [
        "Unknown category in 'kind': placed by the other columns",
        None,
    ]


def test_another_unit_is_refused_by_name():
    fitted = features_of({"mass": ["60 kg", "75 kg", "90 kg"]}).preparation
    with pytest.raises(InputError, match=r"'mass' is in lb .* made in kg"):
        apply_preparation(table_of({"mass": ["130 lb", "160 lb"]}), fitted)


def test_percentages_meet_a_model_of_fractions():
    fitted = features_of({"share": [0.1, 0.125, 0.6]}).preparation
    assert originals(table_of({"share": ["10%", "60%"]}), fitted)[0] == [[0.1], [0.6]]


@pytest.mark.parametrize("bare", [[0.125, 1.2], [12.5, 120]])
def test_bare_numbers_meet_a_model_of_percentages(bare):
    fitted = features_of({"share": ["10%", "12.5%", "90%"]}).preparation
    assert originals(table_of({"share": bare}), fitted)[0] == [[12.5], [120]]


def test_a_bare_number_that_could_be_a_fraction_or_a_percentage_is_refused():
    fitted = features_of({"share": ["0.2%", "12.5%", "90%"]}).preparation
    with pytest.raises(InputError, match=r"'share'.* 0\.5% or 50%"):
        apply_preparation(table_of({"share": [0.3, 0.5]}), fitted)


def test_words_in_a_short_later_file_do_not_hide_its_numbers(fitted):
    rows, notes = originals(table_of({"Age": ["old", "25", "young"], "Spend": [9] * 3, "kind": ["x"] * 3}), fitted)
    assert [row[0] for row in rows] == [30, 25, 30]
    assert notes == "Filled 2 gaps in 2 rows, in 'Age'."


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
        apply_preparation(table_of(columns | {"kind": ["x"]}), fitted)


def test_categories_that_look_like_numbers_in_a_later_file_are_still_known():
    first = features_of({"grade": ["01", "A", "B", "02"]})
    later = apply_preparation(table_of({"grade": ["01", "02"]}), first.preparation)
    assert (later.matrix.tolist(), later.notes) == (first.matrix[[0, 3]].tolist(), ())
