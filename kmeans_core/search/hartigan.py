"""Quick looks at where several sets of centres would end up, by Hartigan's moves (1975), all in one product.

Nothing here is recorded or trusted: the search repeats what looks promising with Lloyd's loop.
"""

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.dataset import Dataset
from kmeans_core.fast import blocks, cluster_sums, transfer_shares

MOMENTUM = 0.5  # centres run ahead of their means by this share of their last move, to shorten the descent
NARROW = 24  # up to this many columns, adding cell by cell beats a product
ROUGHEST = 1e-2  # the most that float32's error may be, as a share of the inertia


class Trials:
    """Copies of one clustering, each with its own centres, that descend side by side.

    Clusters are numbered across all trials, so that one flat look-up serves them all.
    """

    def __init__(self, data: Dataset, labels: Ints, inertia: float, centers: Floats) -> None:
        count, self.k, d = centers.shape
        self.rows = rows = data.packed
        self.copies = data.copies
        self.unit = float(data.row_weights[0] / self.copies[0])  # the weight of one copy
        self.carried = np.column_stack([rows.X * self.copies[:, None], self.copies]) if d < NARROW else None
        self.estimates_will_do = rows.error * rows.scatter < ROUGHEST * inertia
        # For each cluster, the sum of its rows and then how many there are.
        self.totals = np.tile(np.column_stack(cluster_sums(rows, labels, self.k, self.copies)), (count, 1, 1))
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
        return np.einsum("ti,i->t", self._lloyd_step(), self.copies) * self.unit

    def _lloyd_step(self) -> Reals:
        """Returns each row's squared distance to its nearest centre, in each trial."""
        cost = self._costs(self.means, np.ones(self.means.shape[:2]))
        lowest = np.minimum.reduce(cost, axis=1)
        self._transfer(np.flatnonzero(lowest < cost.take(self.cells)), cost)
        return lowest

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
        if self.estimates_will_do and (packed_centers := self.rows.pack_centers(centers)) is not None:
            packed_centers *= factors.astype(packed_centers.dtype)
            cost = self.rows.estimate_all(packed_centers)
        else:
            cost = self.rows.costs(centers, slice(0, len(self.copies)))
            cost *= factors
        return cost.reshape(len(self.totals), self.k, -1)

    def _transfer(self, movers: Ints, cost: Reals) -> None:
        n = len(self.copies)
        trial, row = np.divmod(movers, n)
        old, new = self.clusters.take(movers), cost[trial, :, row].argmin(axis=1) + trial * self.k
        self._carry(row, old, new)
        self.clusters.put(movers, new)
        self.cells.put(movers, new * n + row)
        size = self.totals[:, :, -1:]
        self.means = np.where(size > 0.5, self.totals[:, :, :-1] / np.maximum(size, 0.5), self.means)

    def _carry(self, rows: Ints, old: Ints, new: Ints) -> None:
        """Take rows out of the totals of their old clusters, and add them to those of their new ones."""
        totals = self.totals.reshape(-1, self.totals.shape[-1])
        if self.carried is not None:
            carried, places = self.carried.take(rows, axis=0).ravel(), np.arange(totals.size).reshape(totals.shape)
            np.add.at(totals.ravel(), places.take(new, axis=0).ravel(), carried)
            np.subtract.at(totals.ravel(), places.take(old, axis=0).ravel(), carried)
            return
        for block in blocks(len(rows), 1, 256):  # neighbours in the list belong to few trials
            first, last = old[block.start] // self.k * self.k, (old[block.stop - 1] // self.k + 1) * self.k
            shares = transfer_shares(old[block] - first, new[block] - first, last - first)
            shares *= self.copies.take(rows[block])
            totals[first:last, :-1] += self.rows.sums(shares, rows[block])
            totals[first:last, -1] += shares.sum(axis=1)
