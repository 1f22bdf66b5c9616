"""Each kind of table gets its advice, following it ends the advice, and ordinary tables get none."""

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.features import Recipe, advise, fit_features
from kmeans_explorer.samples import SAMPLES
from tests.features.made import table_of

ROWS = 200
rng = np.random.default_rng(0)
sizes = rng.lognormal(size=(ROWS, 1))
GOODS = ["Fruit", "Bread", "Cheese", "Wine", "Fish"]
amounts = pd.DataFrame(rng.lognormal(2, 0.3, (ROWS, 5)).round(2), columns=GOODS)
answers = {f"Q{number}": rng.choice(["Never", "Sometimes", "Often"], ROWS) for number in range(6)}
traits = {name: rng.choice([f"{name} {letter}" for letter in "abc"], ROWS) for name in ("plan", "shop", "card")}
dates = pd.date_range("2024-01-01", periods=ROWS)

KINDS = {
    "log": (SAMPLES["sales"].frame, Recipe(group_by="Customer ID"), True),
    "curves": (SAMPLES["load-curves"].frame, Recipe(rows="shape"), True),
    "places": (SAMPLES["towns"].frame, Recipe(("Latitude", "Longitude"), weight="Population"), True),
    "budgets": (lambda: amounts * sizes, Recipe(rows="share"), False),
    "embeddings": (lambda: pd.DataFrame(vectors * sizes).add_prefix("e"), Recipe(rows="direction"), True),
    "sparse amounts": (lambda: amounts.where(bought), Recipe(gaps="zero"), True),
    "mostly categories": (lambda: {**traits, "fee": sizes[:, 0]}, Recipe(categories=True), False),
    "only categories": (lambda: traits, Recipe(categories=True), True),
    "weighted survey": (lambda: {**answers, "Survey weight": sizes[:, 0]}, Recipe(weight="Survey weight"), False),
}
vectors, bought = rng.normal(size=(ROWS, 32)), rng.random(amounts.shape) < 0.35


@pytest.mark.parametrize(("make", "change", "urgent"), KINDS.values(), ids=KINDS)
def test_advice_and_its_end(make, change, urgent):
    table = table_of(make())
    assert [(advice.change, advice.urgent) for advice in advise(table, Recipe(), None)] == [(change, urgent)]
    assert advise(table, change, fit_features(table, change)) == ()


def test_blanks_read_as_zero_bring_sparse_columns_into_use():
    features = fit_features(table_of(amounts.where(bought).assign(name=dates)), Recipe(gaps="zero", scaling="none"))
    np.testing.assert_array_equal(features.matrix, amounts.where(bought, 0))


@pytest.mark.parametrize("key", ["customers", "survey", "iris", "wine", "breast-cancer", "digits"])
def test_ordinary_tables_get_none(key):
    table = table_of(SAMPLES[key].frame())
    assert advise(table, Recipe(), fit_features(table, Recipe())) == ()


def test_a_list_of_customers_is_no_log():
    table = table_of(amounts.assign(CustomerID=range(ROWS), StoreID=np.arange(ROWS) % 25, Joined=dates))
    assert advise(table, Recipe(), None) == ()


@pytest.mark.parametrize(("key", "k"), [("survey", 4), ("sales", 4), ("load-curves", 4), ("towns", 5)])
def test_a_sample_shows_the_groups_planted_in_it(key, k):
    assert analyse(table_of(SAMPLES[key].frame()), SAMPLES[key].recipe).run.k == k


@pytest.mark.parametrize("key", ["iris", "wine", "breast-cancer", "digits"])
def test_the_classic_samples_are_scikit_learns(key):
    from sklearn import datasets

    bunch, frame = getattr(datasets, f"load_{key.replace('-', '_')}")(as_frame=True), SAMPLES[key].frame()
    pd.testing.assert_frame_equal(frame.iloc[:, :-1], bunch.data)
    assert frame.iloc[:, -1].tolist() == bunch.target_names[bunch.target].tolist()
