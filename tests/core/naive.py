"""The textbook, as plainly as it can be written, and data to compare on."""

import numpy as np


def squared(X, centers):
    return ((X[:, None] - centers) ** 2).sum(axis=2)


def nearest(X, centers):
    distances = squared(X, centers)
    return (distances <= distances.min(axis=1, keepdims=True) * (1 + 1e-12)).argmax(axis=1)


def inertia(X, centers):
    return squared(X, centers).min(axis=1).sum()


def lloyd(X, centers):
    """The labels after each assignment; None if a cluster empties, where textbooks differ."""
    history = [nearest(X, centers)]
    while len(history) < 2 or (history[-1] != history[-2]).any():
        if len(set(history[-1])) < len(centers):
            return None
        centers = np.array([X[history[-1] == j].mean(axis=0) for j in range(len(centers))])
        history.append(nearest(X, centers))
    return history


def groups(rows, columns, count, spread=2.0, seed=0):
    rng = np.random.default_rng(seed)
    centers = rng.normal(size=(count, columns)) * spread
    return centers[rng.integers(count, size=rows)] + rng.normal(size=(rows, columns))
