import numpy as np
import pandas as pd
import pytest

from kmeans_explorer import explore
from kmeans_explorer.profiles import profile_table, reliability, row_noun, splits, takeaways


@pytest.fixture
def shop():
    """A quarter of the customers spend nine times as much, and respond five times as often."""
    rows = np.arange(400)
    rich = rows >= 300
    usual = np.where(rich, 9, 1) * (1 + (rows % 5 - 2) / 50)
    return pd.DataFrame(
        {
            "CustomerID": rows + 1,
            "MntWines": 30 * usual,
            "MntFruits": 10 * usual,
            **{f"Tier {at}": np.where(rich == (rows % 10 > 0), "gold", "plain") for at in "ABCDEFGHI"},
            "Response": np.where(rich, rows % 2 == 0, rows % 10 == 0).astype(int),
        }
    )


def found(data, k, **settings):
    analysis = explore(data, k, **settings).analysis
    return " ".join(text for _, text in takeaways(analysis, profile_table(analysis)))


def test_they_say_where_the_spending_is_and_who_responds(shop):
    text = found(shop, 2, columns=["MntWines", "MntFruits"])
    assert "holds 25% of the customers and 75% of the spending (2 columns added up)" in text
    assert "Response runs from 10% in cluster 1 to 50% in cluster 2." in text


def test_the_sizes_stand_beside_the_spending(shop):
    analysis = explore(shop, 2, columns=["MntWines", "MntFruits"]).analysis
    assert splits(analysis, profile_table(analysis)) == [
        ("Customers", [0.75, 0.25]),
        ("Spending", pytest.approx([0.25, 0.75])),
    ]


def test_chance_rates_and_mistyped_totals_are_no_findings():
    rng = np.random.default_rng(0)
    late = np.arange(60) >= 40
    columns = {
        "x": 50 * late + rng.normal(size=60),
        "Sales per head": 5 + 90 * late + rng.normal(size=60),
        "Revenue": np.r_[rng.uniform(10, 20, 59), 1e7],
        "Churn": rng.choice(["Yes", "No"], 60),
    }
    text = found(pd.DataFrame(columns), 2, columns=["x", "Sales per head"])
    assert text.startswith("The largest is cluster 1")
    assert "hurn" not in text
    assert "evenue" not in text


def test_one_cluster_has_none(shop):
    assert not found(shop, 1)


def test_trust_is_of_the_chosen_k(customers):
    assert "natural groups" in reliability(customers).text
    assert "All 5 come back" in reliability(customers).text
    cloud = explore(np.random.default_rng(0).normal(size=(300, 6)), 7).analysis
    assert "None comes back reliably" in reliability(cloud).text


def test_rows_are_customers_only_if_each_comes_once(shop):
    assert row_noun(explore(shop, 2).analysis).plural == "customers"
    assert row_noun(explore(shop.assign(CustomerID=shop.CustomerID // 2), 2).analysis).plural == "rows"


def test_they_read_as_sentences_for_means_categories_and_counts(shop):
    rows = np.arange(400)
    shop = shop[["MntWines", "MntFruits", "Tier A"]].assign(kids_home=np.where(rows < 300, rows % 3, 0))
    text = found(shop, 2, columns=["MntWines", "MntFruits"])
    assert "which averages 270 in cluster 2, against 30 in cluster 1." in text
    assert "Kids home is at least 1 for 67% of cluster 1, against 0% of cluster 2." in text
    assert "Tier A is “plain” for 90% of cluster 1, against 10% of cluster 2." in text
