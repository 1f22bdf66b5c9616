"""Lloyd's algorithm (1957, published 1982): rows join their nearest centre, centres move to their means, and so on.

The loop asks the rows only for totals, so it is the same for the rows of `textbook.py`, `fast/` and `parts.py`.
"""

from dataclasses import dataclass, replace
from typing import Protocol

import numpy as np

from kmeans_core.arrays import Floats, Progress, no_progress
from kmeans_core.checks import TOO_CLOSE, BadInputError
from kmeans_core.cluster_totals import Totals
from kmeans_core.run import Step, Stop


class Rows(Protocol):
    def assign(self, centers: Floats) -> Totals:
        """Give each row to its nearest centre."""

    def far_rows(self, centers: Floats, count: int) -> Floats:
        """Up to `count` different rows that are far from all of `centers`."""


@dataclass(frozen=True)
class Limits:
    max_iter: int  # 0 only assigns, and may leave clusters empty
    tol: float = 0  # an iteration must lower the inertia by more than this share
    shift_tol: float = 0  # and the squares of the centres' moves must add up to more than this
    progress: Progress = no_progress


@dataclass(frozen=True, eq=False)
class Descent:
    steps: list[Step]  # the last is an "assign"
    stopped: Stop

    @property
    def centers(self) -> Floats:
        return self.steps[-1].centers

    @property
    def inertia(self) -> float:
        return self.steps[-1].inertia

    @property
    def iterations(self) -> int:
        return sum(step.kind == "move" for step in self.steps)

    def then(self, later: "Descent") -> "Descent":
        return Descent(self.steps + later.steps, later.stopped)


def lloyd(rows: Rows, centers: Floats, limits: Limits) -> Descent:
    """Move the centres and assign the rows, in turn, until no row changes cluster or a limit is reached."""
    totals = rows.assign(centers)
    steps = [assign_step(centers, totals)]
    for _ in range(limits.max_iter):
        limits.progress()
        last = steps[-1]
        if totals.filled:
            centers = totals.sums / totals.weights[:, None]
            totals = rows.assign(centers)
            steps += _move_step(last, centers, totals), assign_step(centers, totals)
        else:
            means = _means_of_filled(totals, centers)
            centers = _revived(rows, means, totals)
            totals = rows.assign(centers)
            move = _move_step(last, means, totals)
            steps += move, _revive_step(move, centers), assign_step(centers, totals)
        if not totals.moved:
            return Descent(steps, "converged")
        if _is_slight(last, steps[-1], limits) and totals.filled:
            return Descent(steps, "tolerance")

    while limits.max_iter and not totals.filled:
        centers = _revived(rows, centers, totals)
        totals = rows.assign(centers)
        steps += _revive_step(steps[-1], centers), assign_step(centers, totals)
    return Descent(steps, "max_iter")


def _means_of_filled(totals: Totals, centers: Floats) -> Floats:
    """The centre of an empty cluster stays where it is."""
    weights = totals.weights[:, None]
    return np.divide(totals.sums, weights, out=centers.copy(), where=weights > 0)


def _revived(rows: Rows, centers: Floats, totals: Totals) -> Floats:
    """The centres, with those of empty clusters put on far rows."""
    empty = totals.weights == 0
    far = rows.far_rows(centers[~empty], int(empty.sum()))
    if len(far) < empty.sum():
        raise BadInputError(TOO_CLOSE)
    revived = centers.copy()
    revived[empty] = far
    return revived


def _is_slight(before: Step, after: Step, limits: Limits) -> bool:
    if limits.tol and before.inertia - after.inertia <= limits.tol * after.inertia:
        return True
    return bool(limits.shift_tol and np.square(after.centers - before.centers).sum() <= limits.shift_tol)


def assign_step(centers: Floats, totals: Totals) -> Step:
    sizes = np.rint(totals.sizes).astype(np.int64)
    return Step("assign", centers, totals.inertia, sizes, totals.weights, totals.moved, totals.rows)


def _move_step(last: Step, means: Floats, after: Totals) -> Step:
    """A centre that moves to its mean lowers the inertia by its cluster's weight times the square of the move."""
    shifts = means - last.centers
    lowered = last.inertia - float(last.weights.dot(np.vecdot(shifts, shifts)))
    # That subtraction can cancel, but the truth is never below what follows, and equals it if no row moves.
    inertia = max(lowered, after.inertia) if after.moved else after.inertia
    return Step("move", means, inertia, last.sizes, last.weights, 0, last.rows)


def _revive_step(last: Step, centers: Floats) -> Step:
    empty = tuple(np.flatnonzero(last.weights == 0).tolist())
    return replace(last, kind="revive", centers=centers, moved=0, clusters=empty)
