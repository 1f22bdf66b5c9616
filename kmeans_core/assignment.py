"""Given the centres: each row's cluster, and how far it lies from them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints
from kmeans_core.checks import as_rows_and_centers
from kmeans_core.fast import blocks, costs, first_lowest, nearest_labels


@dataclass(frozen=True, eq=False)
class Assignment:
    labels: Ints
    distances: Floats  # to the row's own centre
    runners_up: Ints  # the next nearest centre; -1 if there is only one
    runner_up_distances: Floats  # infinite if there is only one


def predict(X: ArrayLike, centers: ArrayLike) -> Ints:
    """The index of each row's nearest centre; of equally near ones, the first."""
    return nearest_labels(*as_rows_and_centers(X, centers))


def assign(X: ArrayLike, centers: ArrayLike) -> Assignment:
    """The labels that `predict` gives, with the Euclidean distances and the runners-up."""
    rows, points = as_rows_and_centers(X, centers)
    labels = nearest_labels(rows, points)
    runners_up = np.full(len(rows), -1)
    own_cost, next_cost = np.empty(len(rows)), np.full(len(rows), np.inf)
    for block in blocks(len(rows), len(points)):
        cost = costs(rows[block], points)
        each_row = np.arange(cost.shape[1])
        own_cost[block] = cost[labels[block], each_row]
        if len(points) > 1:
            cost[labels[block], each_row] = np.inf
            runners_up[block] = first_lowest(cost)
            next_cost[block] = cost[runners_up[block], each_row]
    return Assignment(labels, np.sqrt(own_cost), runners_up, np.sqrt(next_cost))


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    """(n, k) squared Euclidean distances."""
    return costs(*as_rows_and_centers(X, centers)).T
