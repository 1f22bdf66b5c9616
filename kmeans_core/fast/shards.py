"""Rows in memory, as Lloyd's loop sees them: given centres, they answer with totals."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.fast.blocking import blocks, weighted_sums
from kmeans_core.fast.distances import TRUSTED_SHARE, own_costs
from kmeans_core.fast.nearest import PackedRows, far_rows
from kmeans_core.fast.parallel import Helper
from kmeans_core.totals import Totals

MOST = 0.5  # when this share of the rows is stale, looking at all of them beats picking those out
SHARED_WORK = 2**18  # the least, in rows looked at times their cost, that repays waking a second thread


class Shard:
    """One fit's labels for some rows. It looks again only at rows whose label may have changed (after Hamerly).

    When centres move, a row's lead over its runner-up shrinks by at most the two longest moves. `drift` adds those
    up, and a row keeps its label until the drift has used up the lead that it had when last looked at.
    """

    sums: Floats
    weights: Floats
    sizes: Floats

    def __init__(self, rows: PackedRows) -> None:
        self.rows = rows
        self.centers: Floats | None = None
        self.looked_at = len(rows.X)  # in the last assignment

    def assign(self, centers: Floats) -> Totals:
        if self.centers is None:
            self.labels = self._look_at_all(centers)
            self._count(len(centers))
            moved = len(self.labels)
        else:
            moved = self._relabel(self._stale_rows(centers, self.centers), centers)
        self.centers = centers
        inertia = self._inertia(centers)
        return Totals(self.sums, self.weights, self.sizes, inertia, moved, len(self.labels))

    def far_rows(self, centers: Floats, count: int) -> Floats:
        X, weights = self.rows.X, self.rows.weights
        return far_rows(X if weights is None else X[weights > 0], centers, count)

    def renumber(self, order: Ints) -> None:
        assert self.centers is not None
        self.labels = np.argsort(order).astype(self.labels.dtype).take(self.labels)
        self.centers, self.sums = self.centers[order], self.sums[order]
        self.weights, self.sizes = self.weights[order], self.sizes[order]

    def _look_at_all(self, centers: Floats) -> Ints:
        labels, self.safe_until = self.rows.nearest(centers)
        self.drift = 0.0
        return labels

    def _stale_rows(self, centers: Floats, previous: Floats) -> Ints | None:
        """The rows to look at again; None if that is most of them."""
        shift = centers - previous
        self.drift += sum(move**0.5 for move in sorted(np.vecdot(shift, shift).tolist())[-2:])
        used_up = self.drift * (1 + 4 * self.rows.epsilon) + self.rows.least_lead
        stale = self.safe_until <= min(used_up, self.rows.largest)
        return stale.nonzero()[0] if np.count_nonzero(stale) < MOST * len(stale) else None

    def _relabel(self, stale: Ints | None, centers: Floats) -> int:
        self.looked_at = len(self.labels if stale is None else stale)
        if stale is None:
            labels = self._look_at_all(centers)
            movers = changed = (labels != self.labels).nonzero()[0]
        else:
            labels, leads = self.rows.nearest(centers, stale)
            leads += self.drift
            self.safe_until[stale] = leads
            changed = (labels != self.labels.take(stale)).nonzero()[0]
            movers = stale.take(changed)
        for block in blocks(len(movers), max(centers.shape)):
            self._transfer(movers[block], labels.take(changed[block]))
        return len(movers)

    def _transfer(self, movers: Ints, labels: Ints) -> None:
        shares = transfer_shares(self.labels.take(movers), labels, len(self.weights))
        counts, weights = self.rows.counts, self.rows.weights
        self.sizes = self.sizes + np.add.reduce(shares if counts is None else shares * counts.take(movers), axis=1)
        if weights is not None:
            shares *= weights.take(movers)
        self.sums = self.sums + weighted_sums(shares, self.rows.X.take(movers, axis=0))
        self.weights = self.sizes if weights is None else self.weights + np.add.reduce(shares, axis=1)
        self.labels[movers] = labels

    def _count(self, k: int) -> None:
        self.sums, self.weights = cluster_sums(self.rows.X, self.labels, k, self.rows.weights)
        unweighted = self.rows.weights is None
        self.sizes = self.weights if unweighted else np.bincount(self.labels, self.rows.counts, k).astype(np.float64)

    def _inertia(self, centers: Floats) -> float:
        """From the sums alone where that is precise; else from the rows, and then the sums are refreshed too."""
        rows = self.rows
        # With x and c measured from the origin, the sum of |x - c|² is that of |x|² + c·(c - 2x).
        terms = (centers - rows.origin) * (self.weights[:, None] * (centers + rows.origin) - 2 * self.sums)
        inertia = rows.scatter + float(np.add.reduce(terms, axis=None))
        # Weights that were added and taken away again leave a residue, which must not pass for a cluster's weight.
        weights_are_sure = rows.weights is None or self.weights.min() > TRUSTED_SHARE**2 * self.weights.max()
        if inertia > TRUSTED_SHARE * rows.magnitude and weights_are_sure:
            return inertia
        self._count(len(centers))
        cost = own_costs(rows.X, centers, self.labels)
        return float((cost if rows.weights is None else cost * rows.weights).sum())


class Shards:
    """Several shards that answer as one, on two threads."""

    def __init__(self, parts: list[PackedRows]) -> None:
        self.shards = [Shard(part) for part in parts]
        self.helper = Helper()

    @property
    def labels(self) -> Ints:
        return np.concatenate([shard.labels for shard in self.shards])

    def assign(self, centers: Floats) -> Totals:
        work = sum(shard.looked_at for shard in self.shards) * (sum(centers.shape) + 8)
        first, *others = (self.helper.map if work >= SHARED_WORK else map)(lambda s: s.assign(centers), self.shards)
        return sum(others, first)

    def far_rows(self, centers: Floats, count: int) -> Floats:
        return far_rows(np.vstack([shard.far_rows(centers, count) for shard in self.shards]), centers, count)

    def renumber(self, order: Ints) -> None:
        for shard in self.shards:
            shard.renumber(order)


def transfer_shares(old: Ints, new: Ints, k: int) -> Floats:
    """(k, movers): 1 in the cluster that each row joins, and -1 in the one that it leaves."""
    clusters = np.arange(k, dtype=new.dtype)[:, None]
    return ((new == clusters).view(np.int8) - (old == clusters).view(np.int8)).astype(np.float64)


def cluster_sums(X: Floats, labels: Ints, k: int, weights: Floats | None = None) -> tuple[Floats, Floats]:
    """Each cluster's weighted sum of rows (k, d) and total weight (k,)."""
    sums, totals = np.zeros((k, X.shape[1])), np.zeros(k)
    clusters = np.arange(k, dtype=labels.dtype)[:, None]
    for block in blocks(len(X), k):
        shares = (labels[block] == clusters).astype(np.float64)
        if weights is not None:
            shares *= weights[block]
        totals += np.add.reduce(shares, axis=1)
        sums += weighted_sums(shares, X[block])
    return sums, totals
