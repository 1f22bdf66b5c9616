"""Rows so few that numpy's cost per call outweighs the arithmetic: every total afresh, in a dozen calls."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.cluster_totals import Totals
from kmeans_core.fast.distances import TRUSTED_SHARE, costs, first_lowest, middle, own_costs
from kmeans_core.fast.nearest import far_rows
from kmeans_core.textbook import TIE


class FewRows:
    """The product of `packing.py` and its error bound, in float64."""

    def __init__(self, X: Floats, k: int, weights: Floats | None = None, counts: Floats | None = None) -> None:
        n, d = X.shape
        self.X, self.origin = X, middle(X)
        self.weights = np.ones(n) if weights is None else weights
        self.counts = np.ones(n) if counts is None and weights is not None else counts  # None: the same as the weights
        self.weighted = np.ones((n, d + 1), order="F")
        self.weighted[:, :d] = X
        if weights is not None:
            self.weighted *= weights[:, None]

        self.packed, self.packed_centers = np.ones((d + 2, n)), np.ones((k, d + 2))
        shifted = np.subtract(X.T, self.origin[:, None], out=self.packed[:d])
        norms = np.einsum("ji,ji->i", shifted, shifted, out=self.packed[d])
        shifted *= -2
        self.scatter = float(norms.dot(self.weights))
        self.error = (d + 8) * 2.0**-52 + TIE
        self.slack = 6 * self.error * norms + 1e-300
        self.members = np.zeros((k, n), bool)  # whether each row is in each cluster

    @property
    def labels(self) -> Ints:
        return self.members.argmax(axis=0).astype(np.int16)

    def assign(self, centers: Floats) -> Totals:
        shifted = np.subtract(centers, self.origin, out=self.packed_centers[:, :-2])
        np.vecdot(shifted, shifted, out=self.packed_centers[:, -1])
        cost = self.packed_centers @ self.packed
        lowest = np.minimum.reduce(cost)
        members = cost <= lowest * (1 + 5 * self.error) + self.slack
        n = len(lowest)
        if np.count_nonzero(members) > n:
            doubtful = (members.sum(axis=0) > 1).nonzero()[0]
            members[:, doubtful] = False
            members[first_lowest(costs(self.X[doubtful], centers)), doubtful] = True
        moved = n - np.count_nonzero(members & self.members)
        self.members = members

        inertia = float(lowest.dot(self.weights))
        if inertia <= TRUSTED_SHARE * self.scatter:
            inertia = float(own_costs(self.X, centers, self.labels).dot(self.weights))
        shares = members.view(np.uint8).astype(np.float64)
        totals = shares.dot(self.weighted)
        sums, weights = totals[:, :-1], totals[:, -1]
        sizes = weights if self.counts is None else shares.dot(self.counts)
        return Totals(sums, weights, sizes, inertia, int(moved), n)

    def far_rows(self, centers: Floats, count: int) -> Floats:
        return far_rows(self.X[self.weights > 0], centers, count)

    def renumber(self, order: Ints) -> None:
        self.members = self.members[order]
