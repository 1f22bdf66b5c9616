"""A sales log to segments as whole processes: `kmeans-explorer fit --group-by` beside pandas and scikit-learn.

python -m benchmarks.sales_log [LINES]
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from benchmarks.whole_job import COMMAND, measured

SCRIPT = """
import sys
import numpy as np, pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

log = pd.read_csv(sys.argv[1], parse_dates=["InvoiceDate"])
log["Amount"] = log["Quantity"] * log["UnitPrice"]
measures = {"Days": ("InvoiceDate", "max"), "Orders": ("InvoiceNo", "nunique"), "Amount": ("Amount", "sum")}
customers = log.groupby("CustomerID").agg(**measures)
customers["Days"] = (log["InvoiceDate"].max() - customers["Days"]).dt.days
X = StandardScaler().fit_transform(np.log1p(customers.clip(lower=0)))
fits = [KMeans(k, n_init=10, random_state=0).fit(X) for k in range(2, 11)]
best = max(fits, key=lambda fit: silhouette_score(X, fit.labels_, sample_size=5000, random_state=0))
customers.assign(cluster=best.labels_ + 1).to_csv(sys.argv[2])
"""


def sales_log(lines: int) -> pa.Table:
    """Ten lines an order and fifty a customer, over a year."""
    rng, orders, products = np.random.default_rng(0), lines // 10, 4000
    keenness = rng.lognormal(size=lines // 50)
    buyers = 10_000 + rng.choice(len(keenness), orders, p=keenness / keenness.sum())
    moments = np.datetime64("2025-01-01T00:00:00") + 60 * np.sort(rng.integers(365 * 24 * 60, size=orders))
    order, product = np.sort(rng.integers(orders, size=lines)), rng.integers(products, size=lines)
    return pa.table(
        {
            "InvoiceNo": 500_000 + order,
            "StockCode": 20_000 + product,
            "Description": pa.array([f"PRODUCT NUMBER {number}" for number in range(products)]).take(product),
            "Quantity": rng.integers(1, 12, lines) * rng.choice([1, -1], lines, p=[0.98, 0.02]),
            "InvoiceDate": moments[order],
            "UnitPrice": (5 + product % 97) / 10,
            "CustomerID": buyers[order],
            "Country": pa.array(["United Kingdom", "France", "Spain"]).take(buyers[order] % 3),
        }
    )


def main(lines: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        log, output = Path(folder, "log.csv"), Path(folder, "customers.csv")
        csv.write_csv(sales_log(lines), log, csv.WriteOptions(quoting_style="none"))
        commands = {
            "kmeans-explorer": (COMMAND, "fit", log, "--group-by", "CustomerID", "-o", output),
            "pandas and scikit-learn": (sys.executable, "-c", SCRIPT, log, output),
        }
        for name, command in commands.items():
            seconds, megabytes, _ = measured(*command)
            print(f"{name}: {lines:,} lines in {seconds:.1f} s and {megabytes:,.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5_000_000)
