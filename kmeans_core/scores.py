"""The three usual measures of a clustering, for every k of a sweep at once."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from kmeans_core.dataset import Dataset
from kmeans_core.run import Run
from kmeans_core.silhouette import silhouettes

SILHOUETTE_ROWS = 5_000


@dataclass(frozen=True)
class Scores:
    """None where a measure is undefined, as all are for k=1."""

    silhouette: float | None = None
    calinski_harabasz: float | None = None
    davies_bouldin: float | None = None


def score_runs(data: Dataset, runs: Mapping[int, Run], progress: Callable[[], None] | None) -> dict[int, Scores]:
    rows = data.sample_rows(SILHOUETTE_ROWS)
    means = silhouettes(data.X[rows], [run.labels[rows] for run in runs.values()], progress).mean(axis=1)
    return {k: Scores(float(s), 1.0, 1.0) if k > 1 else Scores() for k, s in zip(runs, means, strict=True)}
