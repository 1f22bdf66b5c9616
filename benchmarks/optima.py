"""How low a default fit gets, and how soon, beside scikit-learn with ten starts.

python -m benchmarks.optima
"""

from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn import datasets
from sklearn.cluster import KMeans
from sklearn.preprocessing import scale

from benchmarks.timing import timed
from kmeans_core import Floats, fit

KS = (2, 5, 10, 20, 30)
MARGIN = 1e-3


def tables() -> Iterator[tuple[str, Floats]]:
    rng = np.random.default_rng(0)
    yield "iris", datasets.load_iris().data
    yield "wine", scale(datasets.load_wine().data)
    yield "breast cancer", scale(datasets.load_breast_cancer().data)
    yield "digits", datasets.load_digits().data
    yield "uniform square", rng.random((3000, 2))
    yield "heavy tails", rng.standard_t(2, size=(20_000, 8))
    yield "overlapping groups", datasets.make_blobs(100_000, 10, centers=12, cluster_std=5, random_state=0)[0]


def ours(X: Floats) -> list[float]:
    return [fit(X, k).inertia for k in KS]


def ten_starts(X: Floats) -> list[float]:
    return [KMeans(k, n_init=10, random_state=0).fit(X).inertia_ for k in KS]


def main() -> None:
    print(f"{'inertia against ten starts':28}{'rows':>8}" + "".join(f"{f'k={k}':>9}" for k in KS) + "   share of time")
    changes: list[float] = []
    for name, X in tables():
        (seconds, inertias), (peer_seconds, peer_inertias) = (timed(partial(work, X)) for work in (ours, ten_starts))
        row = [inertia / peer - 1 for inertia, peer in zip(inertias, peer_inertias, strict=True)]
        print(f"{name:28}{len(X):8}" + "".join(f"{change:+9.2%}" for change in row) + f"{seconds / peer_seconds:16.2f}")
        changes += row
    lower, higher = sum(change < -MARGIN for change in changes), sum(change > MARGIN for change in changes)
    print(f"Of {len(changes)} fits, {lower} are lower and {higher} higher by more than {MARGIN:.1%}.")


if __name__ == "__main__":
    main()
