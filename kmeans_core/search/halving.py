"""One round of the search: jumps descend side by side, and the worse half drops out at each stage."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.fast import PackedRows
from kmeans_core.search.hartigan import Trials
from kmeans_core.search.proposals import Jumps

STAGES = (4, 6, 12)  # steps in each


@dataclass(frozen=True, eq=False)
class Finish:
    mover: int
    target: Floats  # (d,) where that centre jumped to
    centers: Floats  # (k, d) where the descent ended
    inertia: float


def race(jumps: Jumps, rows: PackedRows, count: int, least_change: float, rng: np.random.Generator) -> list[Finish]:
    """First the control, in which no centre jumps; then the finalists, best first.

    A trial whose labels differ from the control's in no more than the share `least_change` has slid back.
    """
    movers, targets = jumps.propose(count, rng)
    movers, targets = np.append(0, movers), np.vstack([jumps.centers[0], targets])
    starts = np.tile(jumps.centers, (count + 1, 1, 1))
    starts[np.arange(count + 1), movers] = targets
    trials = Trials(rows, jumps.labels, jumps.inertia, starts)
    alive = np.arange(count + 1)
    for steps in STAGES:
        inertias, labels = trials.descend(steps), trials.labels
        ranked = np.argsort(inertias, kind="stable")
        elsewhere = (labels != labels[0]).mean(axis=1) > least_change
        kept = np.append(0, ranked[elsewhere[ranked]][: max(len(alive) // 2, 2)])
        trials.keep(kept)
        alive, inertias = alive[kept], inertias[kept]
    return list(map(Finish, movers[alive].tolist(), targets[alive], trials.means, inertias.tolist()))
