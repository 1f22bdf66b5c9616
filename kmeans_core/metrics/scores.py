"""The three usual measures of a clustering, for every k of a sweep at once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.dataset import Dataset
from kmeans_core.fast import costs, own_costs
from kmeans_core.metrics.sampling import repeated_count, weighted_rows
from kmeans_core.metrics.silhouette import silhouettes
from kmeans_core.run import Run

# A silhouette costs rows², so larger tables are scored on a sample.
EXACT_ROWS = 10_000
SAMPLE_ROWS = 3_000


@dataclass(frozen=True)
class Scores:
    """None where a measure is undefined, as all are for k=1."""

    silhouette: float | None = None
    calinski_harabasz: float | None = None
    davies_bouldin: float | None = None


def scored_rows(data: Dataset) -> tuple[Ints, Floats]:
    """The rows that silhouettes are worked out on, and how many times each counts."""
    return weighted_rows(data, EXACT_ROWS if len(data.order) <= EXACT_ROWS else SAMPLE_ROWS)


def score_runs(
    data: Dataset, runs: Mapping[int, Run], total: float, progress: Progress | None = None
) -> dict[int, Scores]:
    """`total` is the inertia of a single cluster."""
    rows, repeats = scored_rows(data)
    X = data.X[rows]
    count = repeated_count(data)
    labels = {k: run.labels[rows] for k, run in runs.items()}
    defined = [k for k in runs if 1 < len(np.unique(labels[k])) < round(repeats.sum())]
    values = silhouettes(X, [labels[k] for k in defined], repeats, progress) if defined else np.empty(0)
    silhouette = {k: float(np.average(each, weights=repeats)) for k, each in zip(defined, values, strict=True)}
    return {
        k: Scores(
            silhouette.get(k),
            _calinski_harabasz(run, total, count),
            _davies_bouldin(X, repeats, labels[k], run.centers) if k in silhouette else None,
        )
        for k, run in runs.items()
    }


def _calinski_harabasz(run: Run, total: float, count: float) -> float | None:
    """Caliński and Harabasz (1974): the spread between clusters over that within them."""
    if run.k == 1 or not run.inertia:
        return None
    return (total / run.inertia - 1) * (count - run.k) / (run.k - 1)


def _davies_bouldin(X: Floats, repeats: Floats, labels: Ints, centers: Floats) -> float:
    """Davies and Bouldin (1979): each cluster's worst overlap with another, averaged."""
    sizes = np.bincount(labels, repeats, len(centers))
    distances = np.sqrt(own_costs(X, centers, labels))
    radii = np.bincount(labels, distances * repeats, len(centers)) / np.where(sizes > 0, sizes, 1)
    gaps = np.sqrt(costs(centers, centers))
    np.fill_diagonal(gaps, 0)
    overlaps = np.divide(radii[:, None] + radii, gaps, out=np.zeros_like(gaps), where=gaps > 0)
    return float(overlaps.max(axis=1).mean())
