"""Distances from rows to centres."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    rows = np.asarray(X, dtype=np.float64)
    return np.stack([((rows - center) ** 2).sum(axis=1) for center in np.asarray(centers)], axis=1)


def predict(X: ArrayLike, centers: ArrayLike) -> Ints:
    return squared_distances(X, centers).argmin(axis=1)


def two_nearest(X: ArrayLike, centers: ArrayLike) -> tuple[Ints, Floats, Ints, Floats]:
    squared = squared_distances(X, centers)
    rows, labels = np.arange(len(squared)), squared.argmin(axis=1)
    distance = np.sqrt(squared[rows, labels])
    squared[rows, labels] = np.inf
    runner_up = squared.argmin(axis=1) if squared.shape[1] > 1 else np.full(len(rows), -1)
    return labels, distance, runner_up, np.sqrt(squared.min(axis=1))
