"""How far one clustering can be trusted: row by row, under resampling, and from other starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fast import costs, nearest_labels
from kmeans_core.fitting import INITS, fit
from kmeans_core.metrics.sampling import even_sample, evenly_spaced, independent_rows, rows_of_small_clusters
from kmeans_core.metrics.scores import SAMPLE_ROWS, scored_rows
from kmeans_core.metrics.silhouette import silhouettes
from kmeans_core.run import Run

REFIT_ROWS = 2_000
RESAMPLES = 20
REFIT_TOLERANCE = 1e-4
SEEDS = 20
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
    rows, repeats = _topped_up(data, run, *scored_rows(data))
    labels = run.labels[rows]
    values = silhouettes(data.X[rows], [labels], repeats, progress)[0]
    shown = evenly_spaced(len(rows), max(len(rows), SAMPLE_ROWS), repeats)
    return [np.sort(values[shown][labels[shown] == cluster])[::-1] for cluster in range(run.k)]


def cluster_stability(X: ArrayLike | Dataset, run: Run, progress: Progress | None = None) -> Floats:
    """(k,): each cluster's Jaccard overlap with its closest match in a bootstrap refit, averaged (Hennig, 2007)."""
    data = prepare(X)
    drawn = independent_rows(data, REFIT_ROWS)
    rows, _ = _topped_up(data, run, drawn, np.ones(len(drawn)))
    points, labels = data.X[rows], run.labels[rows].astype(np.intp)
    stands_for = run.weights[labels] / run.weights.sum() / np.bincount(labels)[labels]
    overlaps = []
    for refit in _bootstrap_labels(points, stands_for, run, progress):
        shared = np.bincount(labels * run.k + refit, stands_for, run.k**2).reshape(run.k, run.k)
        either = shared.sum(axis=1, keepdims=True) + shared.sum(axis=0) - shared
        overlaps.append((shared / np.where(either > 0, either, 1)).max(axis=1))
    return np.mean(overlaps, axis=0)


def _bootstrap_labels(points: Floats, weights: Floats, run: Run, progress: Progress | None) -> Iterator[Ints]:
    """For each resample, the labels that its best clustering gives to all the points.

    A search on every resample would be slow. Instead each gets one fresh start, and is then refitted from whichever
    centres suit it best, of the run's own and all those that the fresh starts found.
    """
    rng = np.random.default_rng(run.settings.seed)
    draws = rng.multinomial(len(points), np.full(len(points), 1 / len(points)), RESAMPLES)
    resamples = [Dataset(points[times > 0], (times * weights)[times > 0]) for times in draws]
    refit = partial(fit, search=False, tol=REFIT_TOLERANCE, progress=progress)
    fresh = [refit(rows, rows.distinct_rows(run.k), seed=seed) for seed, rows in enumerate(resamples)]
    optima = [run.centers, *(each.centers for each in fresh)]
    row_costs = np.array([costs(points, centers).min(axis=0) for centers in optima])
    for times, rows, own in zip(draws, resamples, fresh, strict=True):
        start = optima[(row_costs @ (times * weights)).argmin()]
        settled = start is own.centers or own.k < len(start)
        yield nearest_labels(points, own.centers if settled else refit(rows, len(start), start).centers)


def stability_word(overlap: float) -> str:
    return next(word for least, word in STABILITY_WORDS if overlap >= least)


def try_starts(X: ArrayLike | Dataset, k: int, progress: Progress | None = None) -> list[StartTrials]:
    """Textbook Lloyd from each kind of start, then the default with its search, each from many seeds."""
    data = prepare(X)
    sample = prepare(data.X[even_sample(data, REFIT_ROWS)])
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


def _topped_up(data: Dataset, run: Run, rows: Ints, repeats: Floats) -> tuple[Ints, Floats]:
    added = rows_of_small_clusters(data, run, rows)
    return np.append(rows, added), np.append(repeats, np.ones(len(added)))
