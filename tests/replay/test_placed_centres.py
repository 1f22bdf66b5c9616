import numpy as np
import pytest

from kmeans_explorer.features import Recipe, fit_features
from kmeans_explorer.projection import column_view, default_view
from kmeans_explorer.replay import CentreEdit, PlacedCentres
from kmeans_explorer.tables import read_table

TABLE = read_table(b"name,age,income,visits\nAnn,20,1000,3\nBo,,5000,1\nCy,70,3000,8\nDi,45,90000,2\n", "t.csv")
FEATURES = fit_features(TABLE, Recipe(TABLE.names[1:], log=("income",), gaps="drop"))


def placed(*edits, features=FEATURES, view=None, before=None):
    before = before or PlacedCentres(features.names, {})
    return before.edited(features, view or default_view(features), list(edits), revision=1)


@pytest.mark.parametrize("edit", [{"row": 2}, {"name": " cy "}, {"name": "3"}, {"name": "Row 3"}])
def test_a_row_is_picked_by_click_name_or_number_when_others_are_left_out(edit):
    np.testing.assert_allclose(placed(CentreEdit(1, **edit)).points(FEATURES), FEATURES.matrix[[1]])


def test_a_row_picked_under_scaling_keeps_its_exact_values():
    centres = placed(*(CentreEdit(row, row=row) for row in (0, 2, 3)))
    assert [values.tolist() for values in centres.values.values()] == [[20, 1000, 3], [70, 3000, 8], [45, 90000, 2]]


def test_values_are_typed_in_the_columns_own_units():
    centres = placed(CentreEdit(1, values={0: 45, 1: 90000, 2: 2}))
    np.testing.assert_allclose(centres.points(FEATURES), FEATURES.matrix[[2]])
    assert centres.shown(FEATURES, default_view(FEATURES))["centres"][0]["values"] == ["45", "90000", "2"]


def test_a_drag_keeps_what_the_view_hides_and_other_centres_stay():
    before = placed(CentreEdit(1, name="Ann"), CentreEdit(2, name="Cy"), CentreEdit(3, name="Di"))
    view = column_view(FEATURES, "visits", "age")
    after = placed(CentreEdit(1), CentreEdit(3, position=(5, 30)), view=view, before=before)
    np.testing.assert_allclose(list(after.values.values()), [[20, 1000, 3], [30, 90000, 5]])


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        ({"name": "Eve"}, "There is no row 'Eve'."),
        ({"name": "5"}, "There is no row '5'."),
        ({"name": "Bo"}, "Row 2 is left out of the clustering."),
    ],
)
def test_a_bad_edit_is_named_and_loses_no_centre(edit, problem):
    centres = placed(CentreEdit(1, name="Ann"), CentreEdit(2, **edit))
    assert (list(centres.values), centres.problem) == ([1], problem)


def test_a_centre_stays_where_it_is_clicked_among_scaled_rows():
    features = fit_features(TABLE, Recipe(TABLE.names[1:], rows="shape"))
    centres = placed(CentreEdit(1, position=(0.01, 0)), features=features)
    np.testing.assert_allclose(default_view(features).apply(centres.points(features)), [[0.01, 0]], atol=1e-9)


def test_a_centre_is_placed_on_a_map_across_the_date_line():
    features = fit_features(read_table(b"lat,lon\n-17,178\n-18,179.5\n-16,-179\n-19,-177\n", "t.csv"), Recipe())
    centres = placed(CentreEdit(1, position=(182, -17.5)), features=features)
    (centre,) = centres.shown(features, default_view(features))["centres"]
    assert centre["values"] == ["-17.5", "-178"]
    assert centre["position"] == pytest.approx([182, -17.5])
