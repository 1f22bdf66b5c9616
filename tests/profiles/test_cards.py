import numpy as np
import pytest

from kmeans_explorer.model import apply_model, model_of
from kmeans_explorer.profiles.averages import row_profile
from kmeans_explorer.profiles.cards import cluster_cards, values_in_words

COLUMNS = {
    "Weight": [1, 2, 3, 4, 101, 103, None, None],
    "Height": [10, 10, 12, 12, 50, 52, 54, None],
    "Colour": ["red", "red", "red", "blue", "blue", "blue", "blue", None],
}


def facts(analysis, cluster):
    card = cluster_cards(analysis, row_profile(analysis))[cluster]
    return {fact.column: (fact.value, fact.overall, fact.direction) for fact in card.facts}


@pytest.mark.parametrize("scaling", ["standard", "min-max", "robust"])
@pytest.mark.parametrize("order", [("Weight", "Height", "Colour"), ("Colour", "Height", "Weight")])
def test_cards_hold_true_means_under_the_right_names(clustered, scaling, order):
    """The seventh row's filled weight counts in no mean, and the last row is left out."""
    columns = {name: COLUMNS[name] for name in order}
    analysis = clustered(columns, 2, scaling=scaling)
    assert len(analysis.features.rows) == 7
    values = dict(zip(analysis.features.names, row_profile(analysis).values.T, strict=True))
    for name in ("Weight", "Height"):
        numbers = np.array(COLUMNS[name][:7], dtype=float)
        assert values[name] == pytest.approx([np.nanmean(numbers[analysis.run.labels == c]) for c in range(2)])
    assert row_profile(analysis).overall[analysis.features.names.index("Weight")] == pytest.approx(214 / 6)


def test_a_card_shows_one_category_of_a_column(clustered):
    assert facts(clustered(COLUMNS, 2), 0) == {
        "Height": ("11", "28.6", "lower"),
        "Weight": ("2.5", "35.7", "lower"),
        "Colour = red": ("75%", "43%", "higher"),
    }


def test_a_logged_column_shows_its_ordinary_mean(clustered):
    analysis = clustered({"Sales": [0, 3, 0, 3, 999, 99_999]}, 2, log=("Sales",))
    profile = row_profile(analysis)
    assert profile.values[:, 0] == pytest.approx([1.5, 50_499])
    assert values_in_words(profile) == "means"


def test_a_constant_column_sets_no_cluster_apart(clustered):
    profile = row_profile(clustered({"Same": [0.1] * 7, "Size": [1, 2, 3, 4, 50, 51, 52]}, 2, scaling="none"))
    assert profile.scores[:, 0].tolist() == [0, 0]


def test_under_a_saved_model_cards_describe_the_new_rows(clustered, table_of):
    model = model_of(clustered({"Size": [1, 2, 3, 100, 101], "Cost": [1, 2, 3, 100, 101]}, 2))
    analysis = apply_model(model, table_of({"cost": [4, 6], "Size": [10, 20]}))
    assert facts(analysis, 0) == {"Size": ("15", "15", "similar"), "Cost": ("5", "5", "similar")}
    assert facts(analysis, 1) == {}
