"""Rows with more columns than there are rows lie in a flat space of their own, where every distance costs less."""

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.fast.distances import middle


class Span:
    """Coordinates in that space, which keep all distances. Rows that are not so wide keep their own."""

    def __init__(self, X: Floats) -> None:
        self.origin = middle(X)
        self.axes = np.linalg.qr((X - self.origin).T).Q if X.shape[1] > 2 * len(X) else None

    def inside(self, points: Floats) -> Floats:
        return points if self.axes is None else (points - self.origin) @ self.axes

    def outside(self, points: Floats) -> Floats:
        return points if self.axes is None else points @ self.axes.T + self.origin
