"""Which centre to move, and where to."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.dataset import Dataset
from kmeans_core.fast import blocks, first_lowest, weighted_sums
from kmeans_core.seeding import draw_rows

HOPELESS = 1e30  # times the present inertia; more would overflow a float32


class SwapProposals:
    """The swaps open to one set of centres."""

    def __init__(self, data: Dataset, centers: Floats) -> None:
        self.data, self.centers = data, centers
        n = len(data.X)
        self.labels, self.cost, self.second_cost = np.empty(n, np.intp), np.empty(n), np.empty(n)
        for block in blocks(n, len(centers)):
            cost = data.packed.costs(centers, block)
            self.labels[block] = first_lowest(cost)
            own = self.labels[block], np.arange(cost.shape[1])
            self.cost[block] = cost[own]
            cost[own] = np.inf
            self.second_cost[block] = cost.min(axis=0)
        self.inertia = float((self.cost * data.row_weights).sum())

    def draw(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """`count` swaps: the centre that each one moves, and the row that it lands on, drawn by squared distance.

        Half are the cheapest of twice as many, which mends gross faults at once. The others move any centre, and so
        find the rearrangements that look bad at first.
        """
        k, chosen = len(self.centers), (count + 1) // 2
        rows = draw_rows(self.data, self.cost * self.data.row_weights, count + chosen, rng)
        blind, options = rows[: count - chosen], rows[count - chosen :]
        # Rounded, so that the last bits decide no tie.
        after = np.minimum(self._inertias(self.data.X[options]), HOPELESS).astype(np.float32)
        # A centre that jumps within its own cluster only slides back.
        after[np.arange(len(options)), self.labels[options]] = np.inf
        cheapest = np.argsort(after.min(axis=1), kind="stable")[:chosen]
        movers = np.concatenate([after[cheapest].argmin(axis=1), rng.integers(k, size=len(blind))])
        return movers, self.data.X[np.concatenate([options[cheapest], blind])]

    def _inertias(self, targets: Floats) -> Floats:
        """(targets, k): the inertia just after each centre has jumped to each target, as a share of that now."""
        X, weights, k = self.data.X, self.data.row_weights, len(self.centers)
        after = np.zeros((len(targets), k))
        for block in blocks(len(X), len(targets)):
            to_target = self.data.packed.costs(targets, block)
            if_kept = np.minimum(to_target, self.cost[block])
            if_left = np.minimum(to_target, self.second_cost[block], out=to_target)
            if_left -= if_kept
            members = (self.labels[block, None] == np.arange(k)) * weights[block, None]
            after += weighted_sums(if_left, members) + np.einsum("ji,i->j", if_kept, weights[block])[:, None]
        return after / self.inertia
