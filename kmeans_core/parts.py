"""Rows that lie in parts elsewhere, such as on the workers of a cluster. Only totals and samples travel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from kmeans_core.arrays import Floats, Ints, no_progress
from kmeans_core.cluster_totals import Totals
from kmeans_core.dataset import Dataset
from kmeans_core.fast import far_rows
from kmeans_core.lloyd import Limits, lloyd
from kmeans_core.numbering import number_by_weight
from kmeans_core.run import Run
from kmeans_core.search import coreset

# Takes a title for a progress line, and a function that can be pickled. Returns its result for each part, in order.
MapParts = Callable[[str, Callable[[Dataset], Any]], list[Any]]

FEWEST_SAMPLED = 500  # rows from a part, however small its share


class RowsInParts:
    """Fit `sample(share)` as usual, then `refine` that Run on all rows. No part may be empty."""

    def __init__(self, map_parts: MapParts) -> None:
        self.map_parts = map_parts
        self.centers: Floats | None = None
        self.passes = 0

    def sample(self, share: float) -> Dataset:
        """A coreset of about this share of the rows. Unlike a plain sample, it keeps small groups that lie far away."""
        samples: list[Dataset] = self.map_parts("Sampling", partial(_sample, share))
        X = np.vstack([sample.X for sample in samples])
        if all(sample.weights is None for sample in samples):
            return Dataset(X)
        weights = np.concatenate([sample.row_weights for sample in samples])
        return Dataset(X, weights, np.concatenate([sample.row_counts for sample in samples]))

    def refine(self, run: Run) -> Run:
        """Lloyd's algorithm on all parts, from where `run` ended. The labels stay with the parts: it has none."""
        limits = Limits(run.settings.max_iter, run.settings.tol, run.settings.shift_tol)
        descent = lloyd(self, run.centers, limits)
        if run.settings.init != "given":
            descent = number_by_weight(descent, self, limits)
        return replace(
            run,
            steps=run.steps + tuple(descent.steps),
            centers=descent.centers,
            labels=run.labels[:0],
            inertia=descent.inertia,
            n_iter=run.n_iter + descent.iterations,
            stopped=descent.stopped,
        )

    def assign(self, centers: Floats) -> Totals:
        self.passes += 1
        work = partial(_totals, self.centers, centers)
        totals: list[Totals] = self.map_parts(f"Pass {self.passes} over all rows", work)
        self.centers = centers
        return sum(totals[1:], totals[0])

    def far_rows(self, centers: Floats, count: int) -> Floats:
        found = self.map_parts("Finding far rows", partial(_far_rows, centers, count))
        return far_rows(np.vstack(found), centers, count)

    def renumber(self, order: Ints) -> None:
        assert self.centers is not None
        self.centers = self.centers[order]


def _sample(share: float, part: Dataset) -> Dataset:
    sample = coreset(part, max(FEWEST_SAMPLED, round(share * len(part.X))), 1, no_progress)
    return Dataset(sample.X, sample.weights, sample.counts)  # without what it has cached, which need not travel


def _totals(previous: Floats | None, centers: Floats, part: Dataset) -> Totals:
    rows = part.rows(len(centers))
    if previous is not None:
        rows.assign(previous)  # no labels are kept between passes, and the loop needs to know how many rows move
    return rows.assign(centers)


def _far_rows(centers: Floats, count: int, part: Dataset) -> Floats:
    return far_rows(part.rows_with_weight, centers, count)
