"""Clusters are numbered by size, largest first, once for a whole run."""

from dataclasses import replace
from typing import Protocol

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.lloyd import Descent, Limits, Rows, lloyd
from kmeans_core.run import Step


class NumberedRows(Rows, Protocol):
    def renumber(self, order: Ints) -> None:
        """From now on, call cluster `order[j]` j."""


def number_by_size(story: Descent, rows: NumberedRows, limits: Limits) -> Descent:
    """Renumber every step of `story`, and `rows`, which hold its last assignment."""
    while ((sizes := story.steps[-1].sizes)[1:] > sizes[:-1]).any():
        order = np.argsort(-sizes, kind="stable")
        story = Descent(_renumbered(story.steps, order), story.stopped)
        rows.renumber(order)
        # A row midway between two centres belongs to the lower number, and that may now be the other centre.
        totals = rows.assign(story.centers)
        if totals.moved:
            story.steps[-1] = replace(totals.step(story.centers), moved=story.steps[-1].moved or totals.moved)
            if story.stopped == "converged" or not totals.filled:
                rest = lloyd(rows, story.centers, limits)
                story = Descent(story.steps + rest.steps[1:], rest.stopped)
    return story


def _renumbered(steps: list[Step], order: Ints) -> list[Step]:
    """The same story, with cluster `order[j]` called j."""
    new_number = np.argsort(order).tolist()
    centers = {id(step.centers): step.centers for step in steps}  # neighbouring steps share an array, and still will
    centers = {key: array.take(order, axis=0) for key, array in centers.items()}
    return [
        Step(
            step.kind,
            centers[id(step.centers)],
            step.inertia,
            step.sizes.take(order),
            step.moved,
            step.rows,
            tuple(new_number[cluster] for cluster in step.clusters),
        )
        for step in steps
    ]
