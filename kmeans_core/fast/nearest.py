"""The nearest centre of many rows, fast: a float32 estimate with a known error, and float64 where it is in doubt.

With x and c measured from a common origin, one product of [x, |x|², 1] and [-2c, 1, |c|²] gives every |x - c|².
Rounding the inputs, the norms and the d + 2 terms of the sum costs at most e(|x|² + |c|²), where e is d + 8 units of
round-off for each of the two. Both norms are raised by the share e, so an estimate D is never below the truth. It is
at most 2e(|x|² + |c|²) above it, and as |c|² <= 2|x|² + 2D, the truth is at least D(1 - 4e) - 6e|x|².
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.checks import as_rows_and_centers
from kmeans_core.fast.blocking import blocks, dot_products, squared_norms
from kmeans_core.fast.distances import TIE, costs, costs_to, first_lowest, middle, own_costs

WIDEST_FLOAT32 = 512  # with more columns, the error bound would leave too many rows in doubt
FLOAT32_NORMS = (1e-20, 1e32)  # squares that float32 holds with room to spare
LOOKUP_CELLS = 2**19


class PackedRows:
    """Rows, with a copy laid out for the product. Never changed once built, so threads can share it."""

    def __init__(self, X: Floats, weights: Floats | None = None, counts: Floats | None = None) -> None:
        self.X, self.weights, self.counts = X, weights, counts
        self.origin = middle(X)
        narrow = X.shape[1] <= WIDEST_FLOAT32
        if not (narrow and FLOAT32_NORMS[0] < self._pack(np.float32) < FLOAT32_NORMS[1]):
            self._pack(np.float64)
        weight = len(X) if weights is None else float(weights.sum())
        # How large the terms can be when an inertia is worked out from the sums of clusters.
        self.magnitude = self.scatter + (self.scatter**0.5) * weight**0.5 * float(squared_norms(self.origin)) ** 0.5

    def _pack(self, dtype: type[np.floating[Any]]) -> float:
        """Returns the largest squared norm."""
        n, d = self.X.shape
        limits = np.finfo(dtype)
        self.epsilon, self.largest = float(limits.eps), float(limits.max) / 8
        self.error = (d + 8) * self.epsilon + TIE
        self.least_lead = 2 * (float(limits.tiny) * (d + 2)) ** 0.5  # smaller ones may be due to underflow
        self.packed: Reals = np.empty((n, d + 2), dtype)
        self.scatter = reach = 0.0  # the weighted sum of the squared norms, and the largest
        # numpy is slow along short rows, so each step below treats a block as one long run of cells, or of whole rows.
        whole_row = f"V{d * self.packed.itemsize}"
        origins = np.tile(self.origin, (next(blocks(n, d)).stop, 1))
        with np.errstate(over="ignore", invalid="ignore"):
            for block in blocks(n, d):
                packed = self.packed[block]
                shifted = self.X[block] - origins[: len(packed)]
                packed[:, :d].view(whole_row)[:] = shifted.astype(dtype).view(whole_row)
                norms = np.square(shifted, out=shifted).dot(np.ones(d))
                self.scatter += float((norms if self.weights is None else norms * self.weights[block]).sum())
                reach = max(reach, float(norms.max()))
                packed[:, d] = norms * (1 + self.error) + self.least_lead**2 / 4
                packed[:, d + 1] = 1
        return reach

    def pack_centers(self, centers: Floats) -> Reals | None:
        """The other factor of the product, or None if a centre is so far out that it would overflow."""
        shifted = centers - self.origin
        norms = np.vecdot(shifted, shifted)
        if np.maximum.reduce(norms) > self.largest:
            return None
        packed = np.empty((len(centers), self.packed.shape[1]), self.packed.dtype, order="F")
        packed[:, :-2] = -2 * shifted
        packed[:, -2] = 1
        packed[:, -1] = norms * (1 + self.error)
        return packed

    def nearest(self, centers: Floats, rows: Ints | None = None) -> tuple[Ints, Reals]:
        """The label of each of `rows` (or of all), and its lead: at least how much nearer it is than any other."""
        count = len(self.X if rows is None else rows)
        labels: Ints = np.zeros(count, np.int16 if len(centers) < 2**15 else np.intp)
        leads = np.zeros(count, self.packed.dtype)
        if len(centers) == 1:
            return labels, leads + np.inf
        packed_centers = self.pack_centers(centers)
        if packed_centers is not None:
            for block in blocks(count, max(packed_centers.shape), LOOKUP_CELLS):
                packed = self.packed[block] if rows is None else self.packed.take(rows[block], axis=0)
                self._estimate(packed_centers, packed, labels[block], leads[block])
        doubtful = (leads <= self.least_lead).nonzero()[0]
        for block in blocks(len(doubtful), max(centers.shape)):
            some = doubtful[block]
            labels[some] = first_lowest(costs(self.X.take(some if rows is None else rows[some], axis=0), centers))
        return labels, leads

    def _estimate(self, packed_centers: Reals, packed: Reals, labels: Ints, leads: Reals) -> None:
        tagged, mask = tag_with_index(dot_products(packed_centers, packed))
        best = np.minimum.reduce(tagged)
        labels[:] = best & mask
        # Subtracting wraps the winner round to the largest unsigned number, which leaves the runner-up lowest.
        best += 1
        tagged -= best
        second = np.minimum.reduce(tagged)
        second += best

        blur = 2 * (mask + 4) * self.epsilon  # from the tags, and from the rounding below
        near, far = best.view(packed.dtype), second.view(packed.dtype)
        far *= 1 - 4 * self.error - blur
        near += packed[:, -2] * (6 * self.error)  # costs more lead than taking it from `far`, which could go negative
        np.subtract(np.sqrt(far, out=far), np.sqrt(near, out=near), out=leads)


def tag_with_index(cost: Reals) -> tuple[Ints, int]:
    """Overwrite the lowest bits of (k, n) costs with the centre's index; return them as integers, and the mask.

    Floats that are not negative sort as their bits do, so one `min` finds both the lowest cost and its centre.
    That is many times faster than `argmin`.
    """
    k = len(cost)
    mask = (1 << (k - 1).bit_length()) - 1
    tagged: Ints = cost.view(np.uint32 if cost.itemsize == 4 else np.uint64)
    tagged &= (1 << 8 * cost.itemsize) - 1 - mask
    tagged |= np.arange(k, dtype=tagged.dtype)[:, None]
    return tagged, mask


def predict(X: ArrayLike, centers: ArrayLike) -> Ints:
    """The index of each row's nearest centre; of equally near ones, the first."""
    return nearest_labels(*as_rows_and_centers(X, centers))


def nearest_labels(rows: Floats, centers: Floats) -> Ints:
    labels = np.empty(len(rows), np.intp)
    for block in blocks(len(rows), rows.shape[1], 2**20):
        labels[block], _ = PackedRows(rows[block]).nearest(centers)
    return labels


def far_rows(X: Floats, centers: Floats, count: int) -> Floats:
    """Up to `count` rows, each the farthest from `centers` and from those before it."""
    cost = own_costs(X, centers, nearest_labels(X, centers))
    picked: list[int] = []
    while len(picked) < count and cost.any():
        tied = np.flatnonzero(cost >= cost.max() * (1 - TIE))
        picked.append(tied[np.lexsort(X[tied].T)[0]] if len(tied) > 1 else tied[0])  # by value, not by position
        np.minimum(cost, costs_to(X, X[picked[-1]]), out=cost)
    return X[picked]
