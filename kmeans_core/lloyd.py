"""Lloyd's algorithm, over any rows that can answer with totals: in memory, on two threads or on a cluster."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kmeans_core.arrays import Floats, Progress
from kmeans_core.checks import TOO_CLOSE, BadInputError
from kmeans_core.run import Step, Stop
from kmeans_core.totals import Totals


class Rows(Protocol):
    def assign(self, centers: Floats) -> Totals:
        """Give each row to its nearest centre."""

    def far_rows(self, centers: Floats, count: int) -> Floats:
        """Up to `count` different rows that are far from all of `centers`."""


@dataclass(frozen=True)
class Limits:
    max_iter: int  # 0 only assigns, and may leave clusters empty
    tol: float  # an iteration must lower the inertia by more than this share
    progress: Progress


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
    """Assign the rows and move the centres, in turn, until no row changes cluster or a limit is reached."""
    totals = rows.assign(centers)
    steps = [assign_step(centers, totals)]
    for _ in range(limits.max_iter):
        limits.progress()
        before, totals = totals, _iterate(rows, totals, steps)
        if not totals.moved:
            return Descent(steps, "converged")
        if limits.tol and before.inertia - totals.inertia <= limits.tol * totals.inertia and totals.filled:
            return Descent(steps, "tolerance")
    while limits.max_iter and not totals.filled:
        totals = _revive(rows, totals, steps)
    return Descent(steps, "max_iter")


def assign_step(centers: Floats, totals: Totals) -> Step:
    sizes = np.rint(totals.sizes).astype(np.int64)
    return Step("assign", centers, totals.inertia, sizes, totals.weights, totals.moved, totals.rows)


def _iterate(rows: Rows, before: Totals, steps: list[Step]) -> Totals:
    """Move each centre to the mean of its rows, and assign again."""
    last, weights, filled = steps[-1], before.weights[:, None], before.filled
    centers = (
        before.sums / weights if filled else np.divide(before.sums, weights, out=last.centers.copy(), where=weights > 0)
    )
    shift = centers - last.centers
    inertia = max(before.inertia - float(before.weights.dot(np.vecdot(shift, shift))), 0.0)
    if not filled:
        steps.append(Step("move", centers, inertia, last.sizes, last.weights, 0, last.rows))
        return _revive(rows, before, steps)
    totals = rows.assign(centers)
    # The subtraction above can cancel, but the truth is never below what follows, and equals it if no row moves.
    inertia = max(inertia, totals.inertia) if totals.moved else totals.inertia
    steps += Step("move", centers, inertia, last.sizes, last.weights, 0, last.rows), assign_step(centers, totals)
    return totals


def _revive(rows: Rows, before: Totals, steps: list[Step]) -> Totals:
    """Put the centres of empty clusters on far rows, and assign again."""
    last, empty = steps[-1], np.flatnonzero(before.weights == 0)
    far = rows.far_rows(np.delete(last.centers, empty, axis=0), len(empty))
    if len(far) < len(empty):
        raise BadInputError(TOO_CLOSE)
    centers = last.centers.copy()
    centers[empty] = far
    totals = rows.assign(centers)
    steps += (
        Step("revive", centers, last.inertia, last.sizes, last.weights, 0, last.rows, tuple(empty.tolist())),
        assign_step(centers, totals),
    )
    return totals
