"""Rows laid out so that one float32 product estimates their squared distances to all centres, with a known error.

With x and c measured from a common origin, the product of [x, |x|², 1] and [-2c, 1, |c|²] is |x - c|². Rounding the
inputs, the norms and the d + 2 terms of the sum costs at most e(|x|² + |c|²), where e is d + 8 units of round-off for
each of the two. Both norms are raised by the share e, so an estimate D is never below the truth. It is at most
2e(|x|² + |c|²) above it, and as |c|² <= 2|x|² + 2D, the truth is at least D(1 - 4e) - 6e|x|².
"""

from functools import cached_property
from typing import Any

import numpy as np

from kmeans_core.arrays import Floats, Reals
from kmeans_core.fast.blocking import Selection, blocks, dot_products, pick, weighted_sums
from kmeans_core.fast.distances import costs, middle
from kmeans_core.fast.parallel import over_shards
from kmeans_core.textbook import TIE

WIDEST_FLOAT32 = 512  # with more columns, the error bound would leave too many rows in doubt
FLOAT32_NORMS = (1e-20, 1e32)  # squares that float32 holds with room to spare


class PackedRows:
    """Rows, with a copy laid out for the product. Never changed once built, so threads can share it."""

    def __init__(self, X: Floats, weights: Floats | None = None, counts: Floats | None = None) -> None:
        self.X, self.weights, self.counts = X, weights, counts
        self.origin = middle(X)
        for dtype in (np.float32, np.float64) if X.shape[1] <= WIDEST_FLOAT32 else (np.float64,):
            limits = np.finfo(dtype)
            self.epsilon, self.largest = float(limits.eps), float(limits.max) / 8
            self.error = (X.shape[1] + 8) * self.epsilon + TIE
            self.least_margin = 2 * (float(limits.tiny) * (X.shape[1] + 2)) ** 0.5  # less may be due to underflow
            if FLOAT32_NORMS[0] < self._pack(dtype) < FLOAT32_NORMS[1]:
                break

    @property
    def width(self) -> int:
        """How many numbers the product reads for a row."""
        return self.packed.shape[1]

    def pack_centers(self, centers: Floats) -> Reals | None:
        """The other factor of the product, or None if a centre is so far out that it would overflow."""
        shifted = centers - self.origin
        norms = np.vecdot(shifted, shifted)
        if np.maximum.reduce(norms) > self.largest:
            return None
        packed = np.empty((len(centers), self.X.shape[1] + 2), self.packed.dtype, order="F")
        packed[:, :-2] = -2 * shifted
        packed[:, -2] = 1
        packed[:, -1] = norms * (1 + self.error)
        return packed

    def estimate(self, packed_centers: Reals, which: Selection) -> tuple[Reals, Reals]:
        """(k, rows) estimates D, and each row's |x|²."""
        packed = pick(self.packed, which)
        return dot_products(packed_centers, packed), packed[:, -2]

    def estimate_all(self, packed_centers: Reals) -> Reals:
        """The same for all rows, and quicker, at the price of a second copy. It suits a sample that is used often."""
        return dot_products(packed_centers, self._by_column)

    def costs(self, points: Floats, which: Selection) -> Floats:
        """(points, rows) squared distances, to float64's precision."""
        return costs(pick(self.X, which), points)

    def sums(self, shares: Floats, which: Selection) -> Floats:
        """`shares @ X[which]`."""
        return weighted_sums(shares, pick(self.X, which))

    @cached_property
    def _by_column(self) -> Reals:
        n = len(self.packed)
        # With a gap after each column: columns that lie a power of two apart would evict each other from the cache.
        by_column = np.empty((n + 16, self.width), self.packed.dtype, order="F")[:n]
        by_column[:] = self.packed
        return by_column

    def _pack(self, dtype: type[np.floating[Any]]) -> float:
        """Returns the largest squared norm."""
        n, d = self.X.shape
        self.packed: Reals = np.empty((n, d + 2), dtype)
        scatters, reaches = zip(*over_shards(self._pack_shard, n, n * (d + 8)), strict=True)
        self.scatter: float = sum(scatters)  # the inertia of a single centre at the origin
        return max(reaches)

    def _pack_shard(self, shard: slice) -> tuple[float, float]:
        """Returns the weighted sum of the squared norms, and the largest."""
        d = self.X.shape[1]
        pieces = blocks(shard, d)
        # numpy is slow along short rows, so each step below treats a block as one long run of cells, or of whole rows.
        whole_row = f"V{d * self.packed.itemsize}"
        origins = np.tile(self.origin, (pieces[0].stop - shard.start, 1))
        scatter = reach = 0.0
        with np.errstate(over="ignore", invalid="ignore"):
            for block in pieces:
                packed = self.packed[block]
                shifted = self.X[block] - origins[: len(packed)]
                packed[:, :d].view(whole_row)[:] = shifted.astype(packed.dtype).view(whole_row)
                norms = np.square(shifted, out=shifted).dot(np.ones(d))
                scatter += self._weighted_sum(norms, block)
                reach = max(reach, float(norms.max()))
                packed[:, d] = self._raised(norms)
                packed[:, d + 1] = 1
        return scatter, reach

    def _raised(self, norms: Floats) -> Floats:
        return norms * (1 + self.error) + self.least_margin**2 / 4

    def _weighted_sum(self, norms: Floats, block: slice) -> float:
        return float((norms if self.weights is None else norms * self.weights[block]).sum())
