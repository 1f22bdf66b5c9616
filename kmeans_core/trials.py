"""Quick looks at where several sets of centres would end up, all in one product.

Nothing here is recorded or trusted: the search repeats what looks promising with Lloyd's loop.
"""

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.blocks import dot_products
from kmeans_core.distances import costs
from kmeans_core.nearest import PackedRows, tag_with_index
from kmeans_core.shards import cluster_sums

MOM = 0.5
KEEP = 0.7


class Trials:
    """Copies of one clustering, each with its own centres, that descend side by side."""

    def __init__(self, rows: PackedRows, labels: Ints, inertia: float, centers: Floats) -> None:
        count, self.k, _ = centers.shape
        self.rows, self.centers = rows, centers
        self.weights = np.ones(len(labels)) if rows.weights is None else rows.weights
        self.unit = float(self.weights.mean())
        self.estimated = rows.error * rows.scatter < 1e-2 * inertia
        sums, mass = cluster_sums(rows.X, labels, self.k, rows.weights)
        self.totals = np.tile(np.column_stack([sums, mass]), (count, 1, 1))
        self.labels = np.tile(labels.astype(np.intp), (count, 1))
        self.means = centers
        self.work = 0

    def keep(self, which: Ints) -> None:
        self.centers, self.totals, self.labels, self.means = (
            self.centers[which],
            self.totals[which],
            self.labels[which],
            self.means[which],
        )

    def lloyd_step(self) -> Floats:
        """Returns each trial's inertia before its centres moved."""
        labels, lowest = _nearest(self._costs(self.means))
        self._transfer(np.flatnonzero(labels != self.labels), labels)
        return np.einsum("ti,i->t", lowest, self.weights)

    def fast_step(self) -> bool:
        labels, _ = _nearest(self._costs(self.centers))
        before = self.means
        movers = np.flatnonzero(labels != self.labels)
        self._transfer(movers, labels)
        self.centers = self.means + MOM * (self.means - before)
        return len(movers) > 0

    def hartigan_step(self, rng: np.random.Generator) -> bool:
        """Move rows that gain by it once the shift of both centres is counted."""
        size = np.maximum(self.totals[:, :, -1] / self.unit, 1)
        cost = self._costs(self.centers, size / (size + 1))
        count, k, n = cost.shape
        own = self.labels + np.arange(0, count * k, k)[:, None]
        cost.reshape(-1)[own * n + np.arange(n)] *= ((size + 1) / np.maximum(size - 1, 1)).astype(cost.dtype).take(own)
        labels, _ = _nearest(cost)
        movers = np.flatnonzero(labels != self.labels)
        before = self.means
        # Each move gains if made alone. Holding some back stops pairs of rows from swapping for ever.
        self._transfer(movers[rng.random(len(movers)) < KEEP], labels)
        self.centers = self.means + MOM * (self.means - before) * (size > 20)[..., None]
        return len(movers) > 0

    def _costs(self, centers: Floats, factors: Floats | None = None) -> Reals:
        centers = centers.reshape(-1, centers.shape[-1])
        self.work += len(self.labels)
        packed = self.rows.pack_centers(centers) if self.estimated else None
        if packed is None:
            cost = costs(self.rows.X, centers)
            if factors is not None:
                cost *= factors.reshape(-1, 1)
        else:
            if factors is not None:
                packed *= factors.reshape(-1, 1)
            cost = dot_products(packed, self.rows.packed)
        return cost.reshape(len(self.labels), self.k, -1)

    def _transfer(self, movers: Ints, labels: Ints) -> None:
        trial, row = np.divmod(movers, self.labels.shape[1])
        width = self.totals.shape[2]
        cells = (trial * (self.k * width))[:, None] + np.arange(width)
        carried = np.ones((len(row), width))
        carried[:, :-1] = self.rows.X.take(row, axis=0)
        if self.rows.weights is not None:
            carried *= self.weights.take(row)[:, None]
        old, new = self.labels.take(movers), labels.take(movers).astype(np.intp)
        totals = self.totals.reshape(-1)
        np.add.at(totals, (cells + (new * width)[:, None]).ravel(), carried.ravel())
        np.subtract.at(totals, (cells + (old * width)[:, None]).ravel(), carried.ravel())
        self.labels.put(movers, new)
        mass = self.totals[:, :, -1:]
        self.centers = self.means = np.divide(
            self.totals[:, :, :-1], mass, out=self.means.copy(), where=mass > 1e-9 * self.unit
        )


def _nearest(cost: Reals) -> tuple[Ints, Reals]:
    tagged, mask = tag_with_index(cost)
    best = np.minimum.reduce(tagged, axis=1)
    return best & mask, best.view(cost.dtype)
