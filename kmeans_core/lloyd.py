"""Lloyd's algorithm, over any rows that can answer with totals: in memory, on two threads or on a cluster."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from kmeans_core.arrays import Floats, Progress
from kmeans_core.checks import TOO_CLOSE
from kmeans_core.run import Step, Stop


@dataclass(eq=False, slots=True)
class Totals:
    """What some rows add up to, each in the cluster of its nearest centre. Totals of different rows add."""

    sums: Floats  # (k, d) weighted
    mass: Floats  # (k,) total weight; exactly 0 for an empty cluster
    inertia: float
    moved: int  # rows whose cluster changed since the last assignment; at the first, all
    rows: int

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.sums + other.sums,
            self.mass + other.mass,
            self.inertia + other.inertia,
            self.moved + other.moved,
            self.rows + other.rows,
        )

    @property
    def filled(self) -> bool:
        return bool(np.count_nonzero(self.mass) == len(self.mass))

    def step(self, centers: Floats) -> Step:
        return Step("assign", centers, self.inertia, np.rint(self.mass).astype(np.int64), self.moved, self.rows)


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

    def then(self, later: "Descent") -> "Descent":
        return Descent(self.steps + later.steps, later.stopped)


def lloyd(rows: Rows, centers: Floats, limits: Limits) -> Descent:
    """Assign the rows and move the centres, in turn, until no row changes cluster or a limit is reached."""
    totals = rows.assign(centers)
    steps = [totals.step(centers)]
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


def _iterate(rows: Rows, before: Totals, steps: list[Step]) -> Totals:
    """Move each centre to the mean of its rows, and assign again."""
    last, mass, filled = steps[-1], before.mass[:, None], before.filled
    centers = before.sums / mass if filled else np.divide(before.sums, mass, out=last.centers.copy(), where=mass > 0)
    shift = centers - last.centers
    inertia = max(before.inertia - float(before.mass.dot(np.vecdot(shift, shift))), 0.0)
    if not filled:
        steps.append(Step("move", centers, inertia, last.sizes, 0, last.rows))
        return _revive(rows, before, steps)
    totals = rows.assign(centers)
    # The subtraction above can cancel, but the truth is never below what follows, and equals it if no row moves.
    inertia = max(inertia, totals.inertia) if totals.moved else totals.inertia
    steps += Step("move", centers, inertia, last.sizes, 0, last.rows), totals.step(centers)
    return totals


def _revive(rows: Rows, before: Totals, steps: list[Step]) -> Totals:
    """Put the centres of empty clusters on far rows, and assign again."""
    last, empty = steps[-1], np.flatnonzero(before.mass == 0)
    far = rows.far_rows(np.delete(last.centers, empty, axis=0), len(empty))
    if len(far) < len(empty):
        raise ValueError(TOO_CLOSE)
    centers = last.centers.copy()
    centers[empty] = far
    totals = rows.assign(centers)
    steps += (
        Step("revive", centers, last.inertia, last.sizes, 0, last.rows, tuple(empty.tolist())),
        totals.step(centers),
    )
    return totals
