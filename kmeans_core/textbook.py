"""The assignment step as a textbook gives it. `fast/` gives the same answers sooner, and is tested against this.

With `lloyd.py` it is the whole of k-means: `lloyd(TextbookRows(X), X[:3], Limits(max_iter=100))`.
"""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.cluster_totals import Totals

# Numbers that agree this closely count as equal, so that rounding in the input's last bits never decides a tie.
TIE = 1e-12


class TextbookRows:
    def __init__(self, X: Floats) -> None:
        self.X = X
        self.labels = np.full(len(X), -1)

    def assign(self, centers: Floats) -> Totals:
        """Give each row to its nearest centre, and add up each cluster."""
        squared = self._squared_distances(centers)
        lowest = squared.min(axis=1, keepdims=True)
        labels = (squared <= lowest * (1 + TIE)).argmax(axis=1)  # the first of the nearest
        moved = int(np.count_nonzero(labels != self.labels))
        self.labels = labels
        clusters = [self.X[labels == j] for j in range(len(centers))]
        sums = np.array([rows.sum(axis=0) for rows in clusters])
        sizes = np.array([len(rows) for rows in clusters], float)
        return Totals(sums, weights=sizes, sizes=sizes, inertia=float(lowest.sum()), moved=moved, rows=len(labels))

    def far_rows(self, centers: Floats, count: int) -> Floats:
        """New centres for empty clusters: again and again, the row farthest from all centres so far."""
        for _ in range(count):
            farthest = self._squared_distances(centers).min(axis=1).argmax()
            centers = np.vstack([centers, self.X[farthest]])
        return centers[-count:]

    def _squared_distances(self, centers: Floats) -> Floats:
        """(rows, centres)"""
        return ((self.X[:, None] - centers) ** 2).sum(axis=2)
