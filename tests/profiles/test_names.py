import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_explorer.naming.speech import spoken_names


def groups(*values, rows=20):
    """A tight group around each value; earlier groups are larger, so that they keep their order."""
    return np.concatenate([value + np.linspace(-1, 1, rows - at) for at, value in enumerate(values)]).round(3)


@pytest.mark.parametrize(
    ("column", "spoken"),
    [
        ("Annual Income (k$)", "annual income"),
        ("bill_length_mm", "bill length"),
        ("NumWebPurchases", "number of web purchases"),
        ("MntGoldProds", "spending on gold products"),
        ("Life Expectancy Female", "female life expectancy"),
        ("F (purchase frequency)", "purchase frequency"),
        ("Q7. I compare prices.", "I compare prices"),
        ("ANNUAL_INCOME", "annual income"),
        ("Sepal.Length", "sepal length"),
        ("GDPPerCapita", "GDP per capita"),
        ("x.MAML1", "MAML1"),
        ("pH", "pH"),
        ("PM2.5 [µg/m³]", "PM2.5"),
        ("pixel_4_2", "pixel 4_2"),
        ("人均GDP", "人均GDP"),
        ("(%)", "(%)"),
    ],
)
def test_column_names_are_tidied(column, spoken):
    assert spoken_names([column]) == {column: spoken}


def test_columns_that_differ_only_in_their_unit_keep_it():
    assert list(spoken_names(["Size (cm)", "Size (kg)"]).values()) == ["Size (cm)", "Size (kg)"]


@pytest.mark.parametrize("scaling", ["standard", "none", "min-max", "robust"])
def test_the_corners_and_the_middle_of_two_columns(clustered, scaling):
    columns = {"Income (k$)": groups(50, 90, 90, 10, 10), "Spending": groups(50, 90, 10, 90, 10)}
    assert clustered(columns, 5, scaling=scaling).names == (
        "Medium income and spending",
        "High income and spending",
        "High income, low spending",
        "Low income, high spending",
        "Low income and spending",
    )


def test_one_cluster_and_one_column(clustered):
    columns = {"Price": groups(10, 50, 90)}
    assert clustered(columns, 1).names == ("All rows",)
    assert clustered(columns, 3).names == ("Low price", "Medium price", "High price")


def test_ages_counts_and_shared_words_read_naturally(clustered):
    assert clustered({"Age": groups(25, 60), "NumVisits": groups(20, 3)}, 2).names == (
        "Younger, many visits",
        "Older, few visits",
    )
    assert clustered({"petal length": groups(2, 40), "petal width": groups(2, 40)}, 2).names[0] == (
        "Low petal length and width"
    )


@pytest.mark.parametrize(
    ("columns", "name"),
    [
        (("Year_Birth", "tenure"), "Older, short tenure"),
        (("NumWebPurchases", "NumStorePurchases"), "Few web and store purchases"),
        (("MntWines", "MntFruits"), "Low spending on wines and fruits"),
        (("Days since last purchase", "Orders"), "Recent purchase, few orders"),
    ],
)
def test_each_kind_of_quantity_has_its_own_words(clustered, columns, name):
    assert clustered({column: groups(20, 90) for column in columns}, 2).names[0] == name


def test_categories_are_named_by_what_a_cluster_holds(clustered):
    columns = {"Region": ["North"] * 20 + ["South"] * 19, "Smoker": ["no"] * 20 + ["yes"] * 19}
    assert clustered(columns, 2).names == ("North, not smoker", "South, smoker")


def test_the_bulk_is_not_called_low_because_of_an_outlier(clustered):
    rng = np.random.default_rng(0)
    columns = {name: [*rng.normal(size=500), 1000] for name in "abcd"}
    assert clustered(columns, 2).names[0] == "Near average"


def test_rivals_are_told_apart_by_degree(clustered):
    columns = {"Price": np.concatenate([groups(0, rows=80), groups(40, 90, rows=10)])}
    assert clustered(columns, 3).names == ("Low price", "High price", "Very high price")


def test_the_telling_column_is_found_among_hundreds(clustered):
    columns = {f"gene{at}": values for at, values in enumerate(np.random.default_rng(0).normal(size=(500, 39)))}
    names = clustered(columns | {"gene321": groups(0, 1000)}, 2, scaling="none").names
    assert all("gene321" in name for name in names)


@pytest.mark.parametrize("width", [1, 2, 8])
def test_a_hundred_clusters_get_a_hundred_short_names(clustered, width):
    columns = dict(zip("abcdefgh", np.random.default_rng(0).uniform(size=(width, 1000)), strict=False))
    names = clustered(columns, 100).names
    assert len(set(names)) == 100
    assert max(map(len, names)) < 45
    assert not any(name.endswith(")") for name in names)


@settings(max_examples=20)
@given(st.integers(0, 1000), st.integers(2, 9))
def test_high_and_low_are_true_of_the_rows(clustered, seed, k):
    columns = dict(zip("abc", np.random.default_rng(seed).exponential(size=(3, 120)), strict=True))
    analysis = clustered(columns, k)
    assert len(set(analysis.names)) == k
    for cluster, name in enumerate(analysis.names):
        sign = 0
        for word in name.lower().replace(",", "").split():
            sign = {"high": 1, "low": -1, "medium": 0}.get(word, sign)
            if word in columns and sign and f"{word} near" not in name.lower():
                assert np.sign(columns[word][analysis.run.labels == cluster].mean() - columns[word].mean()) == sign
