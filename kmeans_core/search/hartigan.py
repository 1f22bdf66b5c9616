"""Quick looks at where several sets of centres would end up, all in one product.

Nothing here is recorded or trusted: the search repeats what looks promising with Lloyd's loop.
"""

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.fast import PackedRows, blocks, cluster_sums, costs, dot_products, transfer_shares, weighted_sums

MOMENTUM = 0.5  # centres run ahead of their means by this share of their last move, to shorten the descent
NARROW = 24  # up to this many columns, adding cell by cell beats a product
ROUGHEST = 1e-2  # the most that float32's error may be, as a share of the inertia


class Trials:
    """Copies of one clustering, each with its own centres, that descend side by side.

    Clusters are numbered across all trials, so that one flat look-up serves them all.
    """

    def __init__(self, rows: PackedRows, labels: Ints, inertia: float, centers: Floats) -> None:
        count, self.k, _ = centers.shape
        self.rows = rows
        weights = np.ones(len(labels)) if rows.weights is None else rows.weights
        self.unit = float(weights.min())
        self.weights = weights / self.unit  # the lightest row counts as one
        self.carried = np.column_stack([rows.X, np.ones(len(labels))]) * self.weights[:, None]
        self.packed = np.asfortranarray(rows.packed) if rows.error * rows.scatter < ROUGHEST * inertia else None
        self.totals = np.tile(np.column_stack(cluster_sums(rows.X, labels, self.k, self.weights)), (count, 1, 1))
        self.means = centers
        self._index(np.tile(labels, (count, 1)))
        self._lloyd_step()

    @property
    def labels(self) -> Ints:
        return self.clusters - self.firsts

    def keep(self, which: Ints) -> None:
        self.totals, self.means = self.totals[which], self.means[which]
        self._index(self.labels[which])

    def descend(self, steps: int) -> Floats:
        """Returns each trial's inertia."""
        aims = self.means
        for _ in range(steps):
            before = self.means
            if not self._hartigan_step(aims):
                break
            aims = self.means + MOMENTUM * (self.means - before)
        return self._lloyd_step()

    def _lloyd_step(self) -> Floats:
        cost = self._costs(self.means, np.ones(self.means.shape[:2]))
        lowest = np.minimum.reduce(cost, axis=1)
        self._transfer(np.flatnonzero(lowest < cost.take(self.cells)), cost)
        return np.einsum("ti,i->t", lowest, self.weights) * self.unit

    def _hartigan_step(self, centers: Floats) -> bool:
        """Move the rows that gain by it once the shift of both centres is counted. Returns whether any does."""
        size = np.maximum(self.totals[:, :, -1], 1)
        cost = self._costs(centers, size / (size + 1))
        own = cost.take(self.cells)
        own *= ((size + 1) / np.maximum(size - 1, 1)).astype(cost.dtype).take(self.clusters)
        cost.reshape(-1)[self.cells] = own
        movers = np.flatnonzero(np.minimum.reduce(cost, axis=1) < own)
        # Each move gains only if made alone. Together they can overshoot, which shakes small clusters out of ruts.
        self._transfer(movers, cost)
        return len(movers) > 0

    def _index(self, labels: Ints) -> None:
        count, n = labels.shape
        self.firsts = np.arange(0, count * self.k, self.k)[:, None]
        self.clusters = labels + self.firsts
        self.cells = self.clusters * n + np.arange(n)  # where each row's own cost lies

    def _costs(self, centers: Floats, factors: Floats) -> Reals:
        """(trials, k, rows): squared distances, times a factor for each centre."""
        centers, factors = centers.reshape(factors.size, -1), factors.reshape(-1, 1)
        if self.packed is None or (packed_centers := self.rows.pack_centers(centers)) is None:
            cost: Reals = costs(self.rows.X, centers) * factors
        else:
            packed_centers *= factors.astype(packed_centers.dtype)
            cost = dot_products(packed_centers, self.packed)
        return cost.reshape(len(self.totals), self.k, -1)

    def _transfer(self, movers: Ints, cost: Reals) -> None:
        n = len(self.carried)
        trial, row = np.divmod(movers, n)
        old, new = self.clusters.take(movers), cost[trial, :, row].argmin(axis=1) + trial * self.k
        self._carry(row, old, new)
        self.clusters.put(movers, new)
        self.cells.put(movers, new * n + row)
        mass = self.totals[:, :, -1:]
        self.means = np.where(mass > 0.5, self.totals[:, :, :-1] / np.maximum(mass, 0.5), self.means)

    def _carry(self, rows: Ints, old: Ints, new: Ints) -> None:
        """Take rows out of the totals of their old clusters, and add them to those of their new ones."""
        width = self.carried.shape[1]
        totals = self.totals.reshape(-1, width)
        if width <= NARROW:
            carried, cells = self.carried.take(rows, axis=0).ravel(), np.arange(width)
            np.add.at(totals.ravel(), ((new * width)[:, None] + cells).ravel(), carried)
            np.subtract.at(totals.ravel(), ((old * width)[:, None] + cells).ravel(), carried)
            return
        for block in blocks(len(rows), 1, 256):  # neighbours in the list belong to few trials
            first, last = old[block.start] // self.k * self.k, (old[block.stop - 1] // self.k + 1) * self.k
            shares = transfer_shares(old[block] - first, new[block] - first, last - first)
            totals[first:last] += weighted_sums(shares, self.carried.take(rows[block], axis=0))
