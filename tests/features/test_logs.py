"""A log becomes one row for each customer."""

import gc
import weakref

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, apply_preparation, clustered_table, fit_features, kept_for
from kmeans_explorer.model import apply_model, dump_model, load_model, model_of
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import AmbiguityError
from tests.features.made import row_notes, table_of, worded

BY_CUSTOMER = Recipe(group_by="Customer")
LOG = pd.DataFrame(
    [
        ("1", "2024-03-01 09:00", "ann", "UK", "tea", 2, 1.5),
        ("1", "2024-03-01 09:00", "ann", "UK", "mug", 1, 4.0),
        ("2", "2024-03-05 23:59", "bob", "FR", "tea", 10, 1.5),
        ("3", "2024-03-20 10:00", "ann", "UK", "tea", 1, 1.5),
        ("C4", "2024-03-25 10:00", "bob", "FR", "tea", -4, 1.5),
        ("C5", "2024-03-26 10:00", "cy", "UK", "mug", -1, 4.0),
        ("6", "2024-03-31 10:00", None, "UK", "mug", 1, 4.0),
    ],
    columns=["Invoice", "Date", "Customer", "Country", "Item", "Quantity", "Price"],
)


def grouped(log, **recipe):
    table = clustered_table(table_of(log), Recipe(group_by="Customer", **recipe))
    return {column.name: column.text() for column in table.columns}


def test_the_measures_worked_by_hand():
    assert grouped(LOG) == {
        "Customer": ["ann", "bob", "cy"],
        "Days since last purchase": ["12", "27", ""],
        "Orders": ["2", "1", "0"],
        "Amount spent": ["8.5", "9", "-4"],
        "Country": ["UK", "FR", "UK"],
    }


def test_every_line_is_accounted_for():
    features = fit_features(table_of(LOG), BY_CUSTOMER)
    assert features.used == ("Days since last purchase", "Orders", "Amount spent")
    assert features.described == ("Country",)
    assert features.row_of_line.tolist() == [0, 0, 1, 0, 1, 2, -1]
    assert row_notes(features) == [None, None, "Left out: returns but no purchase"]
    assert worded(features)[:3] == [
        "Made 3 rows from 6 lines. Left out 1 line with no 'Customer'.",
        "Took 2 lines below zero for returns, which lower the amount and are not orders.",
        "Days are counted back from 1 April 2024.",
    ]


def test_added_measures():
    found = grouped(LOG, measures=(("quantity", "sum"), ("Price", "mean"), ("Item", "count")))
    assert found["Total Quantity"] == ["4", "6", "-1"]
    assert list(map(float, found["Mean Price"])) == pytest.approx([7 / 3, 1.5, 4])
    assert found["Count of Item"] == ["2", "1", "1"]


def test_without_order_numbers_the_lines_of_one_moment_are_an_order():
    assert grouped(LOG.drop(columns="Invoice"))["Orders"] == ["2", "1", "0"]


def test_a_total_is_not_multiplied_by_the_quantity():
    assert grouped(LOG.rename(columns={"Price": "Total price"}))["Amount spent"] == ["7", "0", "-4"]


def test_a_bank_statement_has_no_returns():
    statement = LOG[["Date", "Customer"]].assign(Amount=[-1, -2, -3, 10, -5, -6, -7])
    assert grouped(statement)["Orders"] == ["2", "2", "1"]


def test_events_and_tables_without_dates():
    assert list(grouped(LOG[["Date", "Customer"]])) == ["Customer", "Days since last event", "Events"]
    readings = table_of({"Customer": list("aaabbc"), "pitch": [1.5, 2.5, 5, 4, 6, 9]})
    features = fit_features(readings, BY_CUSTOMER)
    assert (features.used, features.described) == (("Mean pitch",), ("Lines",))
    assert features.original("Mean pitch")[:, 0].tolist() == [3, 5, 9]


@pytest.mark.parametrize(
    "written",
    [
        lambda dates: dates.dt.strftime("%d/%m/%Y"),
        lambda dates: dates.dt.strftime("%Y%m%d"),
        lambda dates: (dates - pd.Timestamp("1899-12-30")).dt.days,
        lambda dates: (dates - pd.Timestamp("1970-01-01")) // pd.Timedelta(seconds=1),
        lambda dates: (dates - pd.Timestamp("1970-01-01")) // pd.Timedelta(milliseconds=1),
    ],
)
def test_dates_however_they_are_kept(written):
    log = LOG.assign(Date=written(pd.to_datetime(LOG["Date"])))
    assert grouped(log)["Days since last purchase"] == ["12", "27", ""]


def test_day_and_month_are_asked_for_once_and_then_remembered():
    doubtful = table_of(LOG[:4].assign(Date=["01/04/2024", "01/04/2024", "02/04/2024", "05/04/2024"]))
    with pytest.raises(AmbiguityError):
        fit_features(doubtful, BY_CUSTOMER)
    plain = LOG.assign(Date=pd.to_datetime(LOG["Date"]).dt.strftime("%d/%m/%Y"))
    later = apply_preparation(doubtful, fit_features(table_of(plain), BY_CUSTOMER).preparation)
    assert later.original("Days since last purchase")[:, 0].tolist() == [1, 4]
    assert "This log covers 5 days, but the clusters were made on 31." in " ".join(worded(later))


@pytest.fixture(scope="module")
def sales():
    return SAMPLES["sales"].frame().rename(columns={"Customer ID": "Customer"}).reset_index(drop=True)


def test_pandas_gives_the_same_measures_in_any_order(sales):
    found = grouped(sales)
    assert grouped(sales.sample(frac=1, random_state=0)) == found
    bought = sales[sales["Quantity"] > 0].groupby("Customer")
    days = 1 + (sales["Date"].max() - bought["Date"].max()).dt.days
    amounts = (sales["Quantity"] * sales["Unit price"]).groupby(sales["Customer"]).sum()
    expected = {"Days since last purchase": days, "Orders": bought["Order number"].nunique(), "Amount spent": amounts}
    for name, values in expected.items():
        np.testing.assert_allclose(np.array(found[name], float), values)


def test_a_mistyped_year_does_not_move_the_reference_day(sales):
    log = sales.astype({"Date": str})
    log.loc[0, "Date"] = "2205-01-01"
    notes = worded(fit_features(table_of(log), BY_CUSTOMER))
    assert "Days are counted back from 1 January 2026. Found no likely date in 1 line." in notes


def test_a_saved_model_labels_a_later_log_and_an_extract(sales):
    analysis = analyse(table_of(sales), BY_CUSTOMER, Choices(k=4))
    model = load_model(dump_model(model_of(analysis)), "model.json")
    later = sales.assign(Date=sales["Date"] + pd.Timedelta(days=31))
    assert apply_model(model, table_of(later)).run.labels.tolist() == analysis.run.labels.tolist()
    for number in range(1, 9):
        extract = table_of(sales[sales["Customer"] == f"C00{number}"])
        assert apply_model(model, extract).run.labels.tolist() == [analysis.run.labels[number - 1]]
    with pytest.raises(InputError, match="'Unit price'"):
        apply_model(model, table_of(sales.drop(columns="Unit price")))


def test_a_number_is_one_customer_however_it_is_typed():
    assert grouped({"Customer": ["17.0", "9", "17"], "Amount": [1, 2, 4]})["Amount spent"] == ["2", "5"]


def test_a_guest_is_no_customer():
    assert grouped({"Customer": ["ann", "Guest", "bob", "GUEST"], "Amount": [1, 2, 4, 8]})["Customer"] == ["ann", "bob"]


def test_long_identifiers_stay_apart():
    log = {"Customer": [str(10**18 + number // 2) for number in range(6)], "Amount": range(6)}
    assert grouped(log)["Amount spent"] == ["1", "5", "9"]


@pytest.mark.parametrize(
    ("recipe", "message"),
    [
        (Recipe(group_by="Custmer"), "Did you mean 'Customer'"),
        (Recipe(measures=(("Price", "sum"),)), "needs a column to group by"),
        (Recipe(group_by="Customer", measures=(("Item", "sum"),)), "'Item' has to hold numbers"),
        (Recipe(("Price",), group_by="Customer"), "no column named 'Price'"),
    ],
)
def test_refusals(recipe, message):
    with pytest.raises(InputError, match=message):
        fit_features(table_of(LOG), recipe)


def test_names_from_the_other_table_can_be_dropped():
    assert kept_for(table_of(LOG), Recipe(("Price",), group_by="customer")) == BY_CUSTOMER


def test_a_log_is_grouped_once_and_then_freed():
    log = table_of(LOG)
    table = weakref.ref(clustered_table(log, BY_CUSTOMER))
    assert fit_features(log, BY_CUSTOMER).table is table()
    del log
    gc.collect()
    assert table() is None
