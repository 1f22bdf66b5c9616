"""Wide rows whose cells nearly all hold their column's usual value, as a category of many levels gives.

Measured from the origin, those cells are zero. So a row costs what its other cells do, however many columns there are.
"""

from typing import Any

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.fast.blocking import Selection, dot_products, pick, squared_norms, weighted_sums, within
from kmeans_core.fast.distances import mend_cancelled, middle
from kmeans_core.fast.packing import WIDEST_FLOAT32, PackedRows

CELLS_PER_LOOKUP = 32  # a product gets through this many cells in the time that it takes to look one up


def pack(X: Floats, weights: Floats | None = None, counts: Floats | None = None) -> PackedRows:
    """In the layout that makes the product quickest."""
    n, d = X.shape
    if d > WIDEST_FLOAT32:
        usual = middle(X)
        dense = (X[:: n // 1000 + 1] != usual).mean(axis=0) > 1 / CELLS_PER_LOOKUP
        if dense.sum() < d / 2:
            unusual = usual != X
            unusual[:, dense] = False
            lookups = np.count_nonzero(unusual, axis=1).max()
            if dense.sum() + lookups * CELLS_PER_LOOKUP < d / 2:
                return SparseRows(X, weights, counts, np.flatnonzero(dense), np.flatnonzero(unusual))
    return PackedRows(X, weights, counts)


class SparseRows(PackedRows):
    """The `dense` columns are packed as usual. Each row lists its other unusual `cells`, padded with zeros."""

    def __init__(self, X: Floats, weights: Floats | None, counts: Floats | None, dense: Ints, cells: Ints) -> None:
        self.dense, self.cells = dense, cells
        super().__init__(X, weights, counts)

    def estimate(self, packed_centers: Reals, which: Selection) -> tuple[Reals, Reals]:
        packed = pick(self.packed, which)
        estimates = dot_products(packed_centers[:, [*self.dense, -2, -1]], packed)
        by_center = np.ascontiguousarray(packed_centers)
        for columns, values in zip(self.columns, self.values, strict=True):
            products = by_center.take(pick(columns, which), axis=1)
            products *= pick(values, which)
            estimates += products
        return estimates, packed[:, -2]

    def estimate_all(self, packed_centers: Reals) -> Reals:
        return self.estimate(packed_centers, slice(0, len(self.X)))[0]

    def costs(self, points: Floats, which: Selection) -> Floats:
        if (packed_points := self.pack_centers(points)) is None:
            return super().costs(points, which)
        packed_points[:, -2:] /= 1 + self.error  # these are to be true, not on the safe side
        estimates, norms = self.estimate(packed_points, which)
        cost = np.asarray(estimates, np.float64)
        mend_cancelled(cost, norms, lambda places: self.X.take(within(which, places), axis=0), points)
        return cost

    def sums(self, shares: Floats, which: Selection) -> Floats:
        sums = np.outer(shares.sum(axis=1), self.origin)
        sums[:, self.dense] += weighted_sums(shares, np.asarray(pick(self.packed, which)[:, :-2], np.float64))
        cluster, place = shares.nonzero()
        rows = within(which, place)
        for columns, values in zip(self.columns, self.values, strict=True):
            np.add.at(sums, (cluster, columns.take(rows)), shares[cluster, place] * values.take(rows))
        return sums

    def _pack(self, dtype: type[np.floating[Any]]) -> float:
        n, d = self.X.shape
        row, column = np.divmod(self.cells, d)
        slot = np.arange(len(row)) - row.searchsorted(row)  # 0 for the first such cell of a row, then 1, and so on
        shape = (slot.max(initial=-1) + 1, n)
        self.columns, self.values = np.zeros(shape, np.intp), np.zeros(shape)
        self.columns[slot, row] = column
        self.values[slot, row] = self.X[row, column] - self.origin[column]

        shifted = self.X.take(self.dense, axis=1) - self.origin[self.dense]
        norms = squared_norms(shifted) + squared_norms(self.values.T)
        self.packed = np.column_stack([shifted, self._raised(norms), np.ones(n)])
        self.scatter = self._weighted_sum(norms, slice(0, n))
        return float(norms.max())
