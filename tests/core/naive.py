"""Plain answers, and data to compare on."""

import numpy as np

from kmeans_core.textbook import TextbookRows


def squared(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def nearest(X, centers):
    rows = TextbookRows(X)
    rows.assign(centers)
    return rows.labels


def inertia(X, centers):
    return squared(X, centers).min(axis=1).sum()


def groups(rows, columns, count, spread=2.0, seed=0):
    rng = np.random.default_rng(seed)
    centers = rng.normal(size=(count, columns)) * spread
    return centers[rng.integers(count, size=rows)] + rng.normal(size=(rows, columns))
