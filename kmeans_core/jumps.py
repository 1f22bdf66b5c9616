"""Which centre to move, and where to."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.blocks import blocks, weighted_sums
from kmeans_core.dataset import Dataset
from kmeans_core.distances import costs, two_nearest
from kmeans_core.seeding import draw

RND = 0.3
GRD = 0.3


class Jumps:
    """The jumps open to one set of centres."""

    def __init__(self, data: Dataset, centers: Floats) -> None:
        self.data, self.centers = data, centers
        self.labels, nearest, _, second = two_nearest(data.X, centers)
        self.cost, self.second_cost = nearest**2, second**2
        self.inertia = float((self.cost * data.row_weights).sum())

    def propose(self, count: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
        """`count` jumps: the centre that each one moves, and all centres after it."""
        k = len(self.centers)
        targets = draw(self.data, self.cost * self.data.row_weights, 2 * count + k, rng)
        after = self._inertias(self.data.X[targets])
        # A centre that jumps within its own cluster only slides back.
        after[np.arange(len(targets)), self.labels[targets]] = np.inf
        kind = rng.random(count)
        best_first = np.argsort(after.min(axis=1).astype(np.float32), kind="stable")
        chosen = np.where(kind < GRD, best_first[np.cumsum(kind < GRD) - 1], np.arange(count))
        movers = np.where(kind < 1 - RND, after[chosen].astype(np.float32).argmin(axis=1), rng.integers(k, size=count))
        centers = np.tile(self.centers, (count, 1, 1))
        centers[np.arange(count), movers] = self.data.X[targets[chosen]]
        return movers, centers

    def _inertias(self, targets: Floats) -> Floats:
        """(targets, k): the inertia just after each centre has jumped to each target, as a share of that now."""
        X, weights, k = self.data.X, self.data.row_weights, len(self.centers)
        after = np.zeros((len(targets), k))
        for block in blocks(len(X), len(targets)):
            to_target = costs(X[block], targets)
            if_kept = np.minimum(to_target, self.cost[block])
            if_left = np.minimum(to_target, self.second_cost[block], out=to_target)
            if_left -= if_kept
            members = (self.labels[block, None] == np.arange(k)) * weights[block, None]
            after += weighted_sums(if_left, members) + np.einsum("ji,i->j", if_kept, weights[block])[:, None]
        return after / self.inertia
