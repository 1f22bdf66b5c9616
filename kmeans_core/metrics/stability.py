"""How far one clustering can be trusted: row by row, under resampling, and from other starts."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fitting import INITS, fit
from kmeans_core.metrics.scores import scored_rows
from kmeans_core.metrics.silhouette import silhouettes
from kmeans_core.run import Run

REFIT_ROWS = 3_000
RESAMPLES = 20
SEEDS = 20
FEWEST_ROWS = 30  # of each cluster, in a sample
REACHED = 0.001  # an inertia this close to the best has reached it
STABILITY_WORDS = ((0.85, "Stable"), (0.75, "Fairly stable"), (0.6, "Doubtful"), (0.0, "Unstable"))


@dataclass(frozen=True, eq=False)
class StartTrials:
    init: str
    search: bool
    excess: Floats  # for each seed, how far its inertia ended above the best of all trials, as a share of that best

    @property
    def reached(self) -> int:
        return int((self.excess <= REACHED).sum())


def cluster_silhouettes(X: ArrayLike | Dataset, run: Run, progress: Progress | None = None) -> list[Floats]:
    """For each cluster, the silhouettes of its rows (of a sample, in a large table), highest first."""
    data = prepare(X)
    rows = _with_small_clusters(scored_rows(data), run)
    labels = run.labels[rows]
    values = silhouettes(data.X[rows], [labels], progress)[0]
    return [np.sort(values[labels == cluster])[::-1] for cluster in range(run.k)]


def cluster_stability(X: ArrayLike | Dataset, run: Run, progress: Progress | None = None) -> Floats:
    """(k,): each cluster's Jaccard overlap with its closest match in a bootstrap refit, averaged over resamples."""
    data = prepare(X)
    rows = _with_small_clusters(data.sample_rows(REFIT_ROWS), run)
    points, labels = data.X[rows], run.labels[rows].astype(np.intp)
    stands_for = run.sizes[labels] / np.bincount(labels)[labels]
    rng = np.random.default_rng(run.settings.seed)
    overlaps = []
    for seed in range(RESAMPLES):
        drawn, times = np.unique(rng.integers(len(rows), size=len(rows)), return_counts=True)
        resample = prepare(points[drawn], times * stands_for[drawn])
        refit = fit(resample, resample.distinct_rows(run.k), seed=seed, progress=progress)
        shared = np.zeros((run.k, refit.k))
        np.add.at(shared, (labels, refit.predict(points)), stands_for)
        either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
        overlaps.append((shared / np.maximum(either, 1)).max(axis=1))
    return np.mean(overlaps, axis=0)


def stability_word(overlap: float) -> str:
    return next(word for least, word in STABILITY_WORDS if overlap >= least)


def try_starts(X: ArrayLike | Dataset, k: int, progress: Progress | None = None) -> list[StartTrials]:
    """Textbook Lloyd from each kind of start, then the default with its search, each from many seeds."""
    data = prepare(X)
    sample = prepare(data.X[data.sample_rows(REFIT_ROWS)])
    k = sample.distinct_rows(k)
    methods = [*((init, False) for init in INITS), (INITS[0], True)]
    inertias = np.array(
        [
            [fit(sample, k, init, search, seed, progress=progress).inertia for seed in range(SEEDS)]
            for init, search in methods
        ]
    )
    excess = (inertias - inertias.min()) / (inertias.min() or inertias.max() or 1)
    return [StartTrials(init, search, row) for (init, search), row in zip(methods, excess, strict=True)]


def _with_small_clusters(rows: Ints, run: Run) -> Ints:
    """Top up a uniform sample, so that no cluster is judged on a handful of its rows or on none."""
    taken = np.bincount(run.labels[rows], minlength=run.k)
    for cluster in np.flatnonzero(taken < np.minimum(run.sizes, FEWEST_ROWS)):
        others = np.setdiff1d(np.flatnonzero(run.labels == cluster), rows)
        rows = np.append(rows, np.random.default_rng(0).permutation(others)[: FEWEST_ROWS - taken[cluster]])
    return rows
