"""Clusters are numbered by weight, heaviest first, once for a whole run."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.lloyd import Descent, Limits, Rows, assign_step, lloyd
from kmeans_core.run import Step

SAME_WEIGHT = 1e-10  # as a share of the heaviest cluster's
MOST_RENUMBERINGS = 20  # rows that differ only by rounding can swap clusters for ever


class NumberedRows(Rows, Protocol):
    def renumber(self, order: Ints) -> None:
        """From now on, call cluster `order[j]` j."""


def number_by_weight(descent: Descent, rows: NumberedRows, limits: Limits) -> Descent:
    """Renumber every step of `descent`, and `rows`, which hold its last assignment."""
    for _ in range(MOST_RENUMBERINGS):
        order = _heaviest_first(descent.steps[-1].weights)
        if (order == np.arange(len(order))).all():
            return descent
        descent = Descent(_renumbered(descent.steps, order), descent.stopped)
        rows.renumber(order)
        # A row midway between two centres belongs to the lower number, and that may now be the other centre.
        totals = rows.assign(descent.centers)
        if totals.moved:
            moved = descent.steps[-1].moved or totals.moved
            descent.steps[-1] = replace(assign_step(descent.centers, totals), moved=moved)
            if descent.stopped == "converged" or not totals.filled:
                rest = lloyd(rows, descent.centers, limits)
                descent = Descent(descent.steps + rest.steps[1:], rest.stopped)
    return descent


def _heaviest_first(weights: Floats) -> Ints:
    """Clusters of equal weight keep their order, even if rounding has left their totals a hair apart."""
    heavier = weights > weights[:, None] + SAME_WEIGHT * weights.max()
    return np.argsort(heavier.sum(axis=1), kind="stable")


def _renumbered(steps: list[Step], order: Ints) -> list[Step]:
    """The same steps, with cluster `order[j]` called j."""
    new_number = np.argsort(order).tolist()
    centers = {id(step.centers): step.centers for step in steps}  # neighbouring steps share an array, and still will
    centers = {key: array.take(order, axis=0) for key, array in centers.items()}
    return [
        Step(
            step.kind,
            centers[id(step.centers)],
            step.inertia,
            step.sizes.take(order),
            step.weights.take(order),
            step.moved,
            step.rows,
            tuple(new_number[cluster] for cluster in step.clusters),
        )
        for step in steps
    ]
