"""A sales log, from its lines to its customers' clusters and back."""

from functools import partial

import pandas as pd
import pytest

from kmeans_explorer import explore

LOG = """Invoice,Customer,Date,Quantity,Price
1,Ann,2024-01-01,2,10.5
1,Ann,2024-01-01,1,4
2,Bo,2024-01-03,1,20
3,,2024-02-01,9,1.5
4,Cy,2024-06-01,10,30.5
5,Di,2024-06-10,12,25
6,Cy,2024-06-20,10,30
7,Di,2024-06-30,20,20
"""


@pytest.fixture
def log(folder):
    (folder / "log.csv").write_text(LOG)


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_one_row_for_each_customer(log, cli, format):
    cli("fit", "log.csv", "--group-by", "customer", "-k", 2, "-o", f"out.{format}")
    out = {"csv": pd.read_csv, "xlsx": partial(pd.read_excel, engine="openpyxl"), "parquet": pd.read_parquet}[format](
        f"out.{format}"
    )
    assert out.set_index("Customer")["Amount spent"].to_dict() == {"Ann": 25, "Bo": 20, "Cy": 605, "Di": 700}
    assert out.cluster[0] == out.cluster[1] != out.cluster[2] == out.cluster[3]


def test_every_line_with_its_customers_cluster_and_next_months_log(log, cli):
    cli("fit", "log.csv", "--group-by", "Customer", "-k", 2, "--lines", "-o", "lines.csv", "--save", "model.json")
    lines = pd.read_csv("lines.csv")
    assert lines.iloc[:, :5].equals(pd.read_csv("log.csv"))
    assert lines.cluster_note.dropna().to_dict() == {3: "Left out: no Customer"}
    assert lines.groupby("Customer").cluster.nunique().tolist() == [1] * 4

    lines.iloc[::-1, :5].replace("2024", "2025", regex=True).to_csv("next.csv", index=False)
    cli("apply", "model.json", "next.csv", "--lines", "-o", "again.csv")
    assert pd.read_csv("again.csv").cluster[::-1].dropna().tolist() == lines.cluster.dropna().tolist()


def test_explore_labels_the_lines_and_gives_the_customers(log):
    frame = pd.read_csv("log.csv", parse_dates=["Date"]).set_axis(list("abcdefgh"))
    result = explore(frame, 2, group_by="Customer", measure={"Quantity": "sum"})
    customers = result.table.set_index("Customer")
    assert customers["Total Quantity"].tolist() == [3, 1, 20, 32]
    assert result.labels.equals(frame.Customer.map(customers.cluster).rename("cluster"))
    assert result.predict(frame).equals(result.labels)
