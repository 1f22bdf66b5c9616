"""The three usual measures of a clustering, for every k of a sweep at once."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.dataset import Dataset
from kmeans_core.fast.distances import squared_distances
from kmeans_core.metrics.silhouette import silhouettes
from kmeans_core.run import Run

# A silhouette costs rows², so larger tables are scored on a sample.
EXACT_ROWS = 10_000
SAMPLE_ROWS = 5_000


@dataclass(frozen=True)
class Scores:
    """None where a measure is undefined, as all are for k=1."""

    silhouette: float | None = None
    calinski_harabasz: float | None = None
    davies_bouldin: float | None = None


def scored_rows(data: Dataset) -> Ints:
    return data.sample_rows(EXACT_ROWS if len(data.X) <= EXACT_ROWS else SAMPLE_ROWS)


def score_runs(
    data: Dataset, runs: Mapping[int, Run], total: float, progress: Progress | None = None
) -> dict[int, Scores]:
    """`total` is the inertia of a single cluster."""
    rows = scored_rows(data)
    X, n = data.X[rows], len(data.X)
    labels = {k: run.labels[rows] for k, run in runs.items()}
    defined = [k for k in runs if 1 < len(np.unique(labels[k])) < len(rows)]
    means = silhouettes(X, [labels[k] for k in defined], progress).mean(axis=1) if defined else []
    silhouette = dict(zip(defined, map(float, means), strict=True))
    return {
        k: Scores(
            silhouette.get(k),
            (total / run.inertia - 1) * (n - k) / (k - 1) if k > 1 and run.inertia > 0 else None,
            _davies_bouldin(X, labels[k], run.centers) if k in silhouette else None,
        )
        for k, run in runs.items()
    }


def _davies_bouldin(X: Floats, labels: Ints, centers: Floats) -> float:
    sizes = np.bincount(labels, minlength=len(centers))
    distances = np.linalg.norm(X - centers[labels], axis=1)
    radii = np.bincount(labels, distances, len(centers)) / np.maximum(sizes, 1)
    gaps = np.sqrt(squared_distances(centers, centers))
    np.fill_diagonal(gaps, 0)
    overlaps = np.divide(radii[:, None] + radii, gaps, out=np.zeros_like(gaps), where=gaps > 0)
    return float(overlaps.max(axis=1).mean())
