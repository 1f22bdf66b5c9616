"""Each cluster's totals, changed only by the rows that move, and the inertia worked out from them."""

from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.cluster_totals import Totals
from kmeans_core.fast.blocking import blocks, squared_norms
from kmeans_core.fast.distances import TRUSTED_SHARE, own_costs
from kmeans_core.fast.packing import PackedRows
from kmeans_core.fast.parallel import over_shards


@dataclass(eq=False)
class Recount:
    """An inertia that was added up from the rows, and how the clusters stood then."""

    inertia: float
    centers: Floats
    sums: Floats
    terms: Floats
    magnitude: float  # of the largest numbers that the totals have handled since


class RunningTotals:
    sums: Floats
    weights: Floats
    sizes: Floats

    def __init__(self, rows: PackedRows, labels: Ints, k: int) -> None:
        self.rows = rows
        self.last_recount: Recount | None = None
        self._count(labels, k)
        # How large the terms can be when an inertia is worked out from the sums.
        reach = (float(self.weights.sum()) * float(squared_norms(rows.origin))) ** 0.5
        self.magnitude = rows.scatter + rows.scatter**0.5 * reach

    def change(self, movers: Ints, old: Ints, new: Ints) -> Totals:
        """What these rows add to the totals by leaving their old clusters for new ones."""
        pieces = blocks(len(movers), max(len(self.sums), self.rows.width)) or [slice(0)]
        return reduce(add, (self._change(movers[piece], old[piece], new[piece]) for piece in pieces))

    def add(self, change: Totals) -> None:
        self.sums, self.weights = self.sums + change.sums, self.weights + change.weights
        self.sizes = self.weights if self.rows.weights is None else self.sizes + change.sizes

    def renumber(self, order: Ints) -> None:
        self.sums, self.weights, self.sizes = self.sums[order], self.weights[order], self.sizes[order]
        self.last_recount = None

    def inertia(self, centers: Floats, labels: Ints) -> float:
        """From the sums where that is precise; else from the rows, and then the sums are refreshed too."""
        # Weights that were added and taken away again leave a residue, which must not pass for a cluster's weight.
        if self.rows.weights is None or self.weights.min() > TRUSTED_SHARE**2 * self.weights.max():
            terms = self._terms(centers)
            inertia = self.rows.scatter + sum(terms.tolist())
            if inertia > TRUSTED_SHARE * self.magnitude:
                self.last_recount = None
                return inertia
            if self.last_recount and (updated := self._since(self.last_recount, centers, terms)):
                return updated
        return self._recount(centers, labels)

    def _change(self, movers: Ints, old: Ints, new: Ints) -> Totals:
        rows, shares = self.rows, transfer_shares(old, new, len(self.sums))
        weights = sizes = np.add.reduce(shares if rows.counts is None else shares * rows.counts.take(movers), axis=1)
        if rows.weights is not None:
            shares *= rows.weights.take(movers)
            weights = np.add.reduce(shares, axis=1)
        return Totals(rows.sums(shares, movers), weights, sizes, inertia=0, moved=len(movers), rows=0)

    def _terms(self, centers: Floats) -> Floats:
        """(k,) With x and c measured from the origin, |x - c|² is |x|² + c·(c - 2x). These add up the last part."""
        origin = self.rows.origin
        return np.vecdot(centers - origin, self.weights[:, None] * (centers + origin) - 2 * self.sums)

    def _since(self, recount: Recount, centers: Floats, terms: Floats) -> float | None:
        """An outlier's term drowns the others, but its cluster stands still. So count only the clusters that change."""
        changed = (terms != recount.terms) | ((centers != recount.centers) | (self.sums != recount.sums)).any(axis=1)
        origin = self.rows.origin
        factors = self.weights[:, None] * np.abs(centers + origin) + 2 * np.abs(self.sums)
        magnitudes = np.vecdot(np.abs(centers - origin), factors) + np.abs(recount.terms)
        recount.magnitude = max(recount.magnitude, float(magnitudes[changed].sum()))
        inertia = recount.inertia + float((terms - recount.terms).sum())
        return inertia if inertia > TRUSTED_SHARE * recount.magnitude else None

    def _recount(self, centers: Floats, labels: Ints) -> float:
        self._count(labels, len(centers))
        cost, weights = own_costs(self.rows.X, centers, labels), self.rows.weights
        inertia = float((cost if weights is None else cost * weights).sum())
        self.last_recount = Recount(inertia, centers, self.sums, self._terms(centers), inertia)
        return inertia

    def _count(self, labels: Ints, k: int) -> None:
        rows = self.rows
        self.sums, self.weights = cluster_sums(rows, labels, k, rows.weights)
        self.sizes = self.weights if rows.weights is None else np.bincount(labels, rows.counts, k).astype(np.float64)


def transfer_shares(old: Ints, new: Ints, k: int) -> Floats:
    """(k, movers): 1 in the cluster that each row joins, and -1 in the one that it leaves."""
    clusters = np.arange(k, dtype=new.dtype)[:, None]
    return ((new == clusters).view(np.int8) - (old == clusters).view(np.int8)).astype(np.float64)


def cluster_sums(rows: PackedRows, labels: Ints, k: int, weights: Floats | None) -> tuple[Floats, Floats]:
    """Each cluster's weighted sum of rows (k, d) and total weight (k,)."""
    n, d = rows.X.shape
    clusters = np.arange(k, dtype=labels.dtype)[:, None]

    def add_up(shard: slice) -> Floats:
        totals = np.zeros((k, d + 1))
        for block in blocks(shard, k):
            shares = (labels[block] == clusters).astype(np.float64)
            if weights is not None:
                shares *= weights[block]
            totals[:, :d] += rows.sums(shares, block)
            totals[:, d] += np.add.reduce(shares, axis=1)
        return totals

    totals = np.add.reduce(over_shards(add_up, n, n * (k + rows.width)))
    return totals[:, :d].copy(), totals[:, d].copy()
