"""Successive halving (Karnin, Koren and Somekh, 2013): swaps descend side by side, and the worse half drops out."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.search.hartigan import Trials
from kmeans_core.search.proposals import SwapProposals

STAGES = (4, 6, 12)  # steps in each


@dataclass(frozen=True, eq=False)
class TriedSwap:
    mover: int
    target: Floats  # (d,) where that centre jumped to
    centers: Floats  # (k, d) where the descent ended
    inertia: float


def successive_halving(
    proposals: SwapProposals, count: int, least_change: float, rng: np.random.Generator
) -> list[TriedSwap]:
    """Try `count` swaps. Returns the control, in which no centre jumps, and then the finalists, best first.

    A trial whose labels differ from the control's in no more than the share `least_change` has slid back.
    """
    movers, targets = proposals.draw(count, rng)
    movers, targets = np.append(0, movers), np.vstack([proposals.centers[0], targets])
    starts = np.tile(proposals.centers, (count + 1, 1, 1))
    starts[np.arange(count + 1), movers] = targets
    trials = Trials(proposals.data, proposals.labels, proposals.inertia, starts)
    alive = np.arange(count + 1)
    for steps in STAGES:
        inertias, labels = trials.descend(steps), trials.labels
        ranked = np.argsort(inertias, kind="stable")
        changed = np.array([np.count_nonzero(differs) for differs in labels != labels[0]])
        elsewhere = changed / labels.shape[1] > least_change
        kept = np.append(0, ranked[elsewhere[ranked]][: max(len(alive) // 2, 2)])
        trials.keep(kept)
        alive, inertias = alive[kept], inertias[kept]
    return list(map(TriedSwap, movers[alive].tolist(), targets[alive], trials.means, inertias.tolist()))
