"""How well the default clusters of real tables agree with their known classes, beside scikit-learn's.

python -m benchmarks.known_classes [FOLDER]

FOLDER holds CSV files of number columns and a column named `label`. With none, scikit-learn's four tables are used.
"""

import argparse
from pathlib import Path

import pandas as pd
from sklearn import datasets
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_score
from sklearn.mixture import GaussianMixture
from sklearn.preprocessing import scale

from kmeans_explorer import explore


def labelled_tables(folder):
    if folder:
        return {path.name.split(".")[0]: pd.read_csv(path) for path in sorted(folder.glob("*.csv*"))}
    loaded = {
        name: getattr(datasets, f"load_{name}")(as_frame=True) for name in ("iris", "wine", "breast_cancer", "digits")
    }
    return {name: bunch.data.assign(label=bunch.target) for name, bunch in loaded.items()}


def agreements(table):
    """Adjusted Rand indices. The peers get standardised columns, with gaps filled by the median."""
    classes = table.pop("label")
    k, X = classes.nunique(), scale(table.fillna(table.median()))
    tried = {n: KMeans(n, n_init=10, random_state=0).fit_predict(X) for n in {*range(2, 11), k}}
    best = max(range(2, 11), key=lambda n: silhouette_score(X, tried[n], sample_size=3000, random_state=0))
    shape = "full" if X.shape[1] < 130 else "diag"
    found = {
        "ours": explore(table, k).labels,
        "k-means": tried[k],
        "Ward": AgglomerativeClustering(k).fit_predict(X),
        "mixture": GaussianMixture(k, covariance_type=shape, n_init=2, reg_covar=1e-4, random_state=0).fit_predict(X),
        "ours, no k": explore(table).labels,
        "k-means, best silhouette": tried[best],
    }
    return {name: adjusted_rand_score(classes, pd.Series(labels).fillna(-1)) for name, labels in found.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", nargs="?", type=Path)
    tables = labelled_tables(parser.parse_args().folder)
    results = pd.DataFrame({name: agreements(table) for name, table in tables.items()}).T
    results.loc["mean"] = results.mean()
    print(results.round(3).to_string())
