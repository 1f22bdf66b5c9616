"""Lloyd's algorithm from the same start, beside scikit-learn, its Intel extension and faiss, each on all cores.

python -m benchmarks.lloyd [--spread 0.4]     (needs the dependency group `peers`)
"""

import argparse
from statistics import geometric_mean

import faiss
import numpy as np
from sklearn.cluster import KMeans
from sklearnex.cluster import KMeans as IntelKMeans

from benchmarks.timing import gaussian_groups, timed
from kmeans_core import Floats, Ints, fit

MAX_ITER = 100
SMALL = [(150, 4, 3), (1000, 2, 10), (2000, 20, 10), (4500, 8, 8)]  # rows, columns, k
LARGE = [
    (20_000, 2, 5),
    (20_000, 16, 10),
    (20_000, 128, 32),
    (100_000, 2, 64),
    (100_000, 32, 20),
    (100_000, 128, 5),
    (200_000, 10, 8),
    (1_000_000, 2, 5),
    (1_000_000, 10, 10),
]


def faiss_labels(X: Floats, start: Floats, iterations: int) -> Ints:
    """faiss has no test of convergence, so it is told how many iterations the others needed."""
    rows = X.astype(np.float32)
    model = faiss.Kmeans(X.shape[1], len(start), niter=iterations, max_points_per_centroid=len(X))
    model.train(rows, init_centroids=start.astype(np.float32))
    return model.assign(rows)[1]


def compare(rows: int, columns: int, k: int, spread: float) -> tuple[float, float]:
    """Print one line; return the speed-up over scikit-learn and over the fastest peer."""
    X = gaussian_groups(rows, columns, k, spread)
    start = X[:k]
    repeats = 40 if rows <= 20_000 and columns < 100 else 5 if rows < 1_000_000 else 3
    options = {"init": start, "tol": 0, "max_iter": MAX_ITER}
    ours, run = timed(lambda: fit(X, k, search=False, **options), repeats)
    sklearn, model = timed(lambda: KMeans(k, **options).fit(X), repeats)
    intel, _ = timed(lambda: IntelKMeans(k, n_init=1, **options).fit(X), repeats)
    meta, _ = timed(lambda: faiss_labels(X, start, run.n_iter), repeats)
    fastest = min(sklearn, intel, meta)
    times = "".join(f"{seconds * 1000:10.1f}" for seconds in (ours, sklearn, intel, meta))
    differing = np.count_nonzero(run.labels != model.labels_)
    print(f"{rows:9}{columns:5}{k:4}{run.n_iter:6}{times}{sklearn / ours:11.2f}{fastest / ours:11.2f}{differing:14}")
    return sklearn / ours, fastest / ours


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--spread", type=float, default=1.0, help="of the groups' centres, in each column; noise is 1")
    spread = parser.parse_args().spread
    print("     rows cols   k iters   ours ms   sklearn     intel     faiss  x sklearn  x fastest  other labels")
    small = [compare(*shape, spread)[0] for shape in SMALL]
    large = [compare(*shape, spread)[1] for shape in LARGE]
    for name, ratios in ("Under 5,000 rows, against scikit-learn", small), ("The others, against the fastest", large):
        print(f"{name}: geometric mean {geometric_mean(ratios):.2f}x, least {min(ratios):.2f}x")


if __name__ == "__main__":
    main()
