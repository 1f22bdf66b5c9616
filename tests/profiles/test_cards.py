import numpy as np
import pytest

from kmeans_explorer.model import apply_model, model_of
from kmeans_explorer.profiles import cards_legend, cluster_cards, contrasts_of

COLUMNS = {
    "Weight": [1, 2, 3, 4, 101, 103, None, None],
    "Height": [10, 10, 12, 12, 50, 52, 54, None],
    "Colour": ["red", "red", "red", "blue", "blue", "blue", "blue", None],
}


def facts(analysis, cluster):
    card = cluster_cards(analysis, contrasts_of(analysis))[cluster]
    return {fact.column: (fact.value, fact.overall, fact.direction) for fact in card.facts}


@pytest.mark.parametrize("scaling", ["standard", "min-max", "robust"])
@pytest.mark.parametrize("order", [("Weight", "Height", "Colour"), ("Colour", "Height", "Weight")])
def test_cards_hold_true_means_under_the_right_names(clustered, scaling, order):
    """The seventh row's filled weight counts in no mean, and the last row is left out."""
    columns = {name: COLUMNS[name] for name in order}
    analysis = clustered(columns, 2, scaling=scaling)
    assert len(analysis.features.rows) == 7
    values = dict(zip(analysis.features.names, contrasts_of(analysis).values.T, strict=True))
    for name in ("Weight", "Height"):
        numbers = np.array(COLUMNS[name][:7], dtype=float)
        assert values[name] == pytest.approx([np.nanmean(numbers[analysis.run.labels == c]) for c in range(2)])
    assert contrasts_of(analysis).overall[analysis.features.names.index("Weight")] == pytest.approx(214 / 6)


def test_a_card_shows_one_category_of_a_column(clustered):
    assert facts(clustered(COLUMNS, 2), 0) == {
        "Height": ("11.0", "28.6", "lower"),
        "Weight": ("2.5", "35.7", "lower"),
        "Colour = red": ("75%", "43%", "higher"),
    }


def test_a_logged_column_shows_its_ordinary_mean(clustered):
    analysis = clustered({"Sales": [0, 3, 0, 3, 999, 99_999]}, 2, log=("Sales",))
    profile = contrasts_of(analysis)
    assert profile.values[:, 0] == pytest.approx([1.5, 50_499])
    assert "Values are means" in cards_legend(profile)


def test_a_constant_column_sets_no_cluster_apart(clustered):
    profile = contrasts_of(clustered({"Same": [0.1] * 7, "Size": [1, 2, 3, 4, 50, 51, 52]}, 2, scaling="none"))
    assert profile.scores[:, 0].tolist() == [0, 0]


def test_under_a_saved_model_cards_describe_the_new_rows(clustered, table_of):
    model = model_of(clustered({"Size": [1, 2, 3, 100, 101], "Cost": [1, 2, 3, 100, 101]}, 2))
    analysis = apply_model(model, table_of({"cost": [4, 6], "Size": [10, 20]}))
    assert facts(analysis, 0) == {"Size": ("15.0", "15.0", "similar"), "Cost": ("5.00", "5.00", "similar")}
    assert facts(analysis, 1) == {}


def test_units_stay_and_durations_read_as_times(clustered):
    columns = {
        "Lap": ["27:09", "27:11", "27:10", "1:52:22"],
        "Fee": ["$5", "$7", "$6", "$1,902"],
        "Cut": ["1%", "3%", "2%", "50%"],
    }
    assert facts(clustered(columns, 2), 0) == {
        "Lap": ("27:10", "48:28", "lower"),
        "Fee": ("$6", "$480", "lower"),
        "Cut": ("2.0%", "14.0%", "lower"),
    }


def test_a_mistyped_value_neither_names_a_cluster_nor_contradicts_its_card(clustered):
    rng = np.random.default_rng(0)
    late = np.arange(100) >= 60
    income, rent = 30 + 40 * late + rng.normal(0, 3, 100), rng.normal(500, 50, 100)
    income[0], rent[1] = 7_314_500.5, 52_000_310.5
    ages, others = 25 + 30 * late + rng.normal(0, 1, 100), 2 * late + rng.normal(size=(8, 100))
    columns = {"Age": ages, "Income": income, "Rent": rent, **dict(zip("abcdefgh", others, strict=True))}
    analysis = clustered(columns, 2, scaling="auto", learn_distance=False)
    assert analysis.run.labels[0] == 0
    assert analysis.names == ("Younger, low income", "Older, high income")
    value, overall, direction = facts(analysis, 0)["Income †"]
    assert (float(value) < float(overall), direction) == (True, "lower")


@pytest.mark.parametrize("seed", range(5))
def test_a_card_leads_with_what_its_name_says(clustered, seed):
    analysis = clustered(dict(zip("abcdefg", np.random.default_rng(seed).normal(size=(7, 300)), strict=True)), 12)
    for card in cluster_cards(analysis, contrasts_of(analysis)):
        named = set(card.name.lower().replace(",", "").split()) & set("abcdefg")
        assert named == {fact.column for fact in card.facts[: len(named)]}


def test_long_columns_that_differ_only_at_the_end_stay_distinct(clustered):
    start = "Average_monthly_household_expenditure_on_goods_and_services_in_"
    analysis = clustered({f"{start}winter": [1, 2, 3, 50, 51], f"{start}summer": [80, 81, 82, 5, 6]}, 2)
    assert sorted(column[-6:] for column in facts(analysis, 0)) == ["summer", "winter"]
    assert analysis.names[0].endswith(("winter", "summer"))
