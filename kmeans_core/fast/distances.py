"""Distances from rows to centres, to float64's precision, and the rule for ties."""

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints
from kmeans_core.checks import as_rows_and_centers
from kmeans_core.fast.blocking import blocks, dot_products, squared_norms

# Numbers that agree this closely count as equal, so that rounding in the input's last bits never decides a tie.
TIE = 1e-12
# |x|² - 2x·c + |c|² has lost six bits or more when it is below this share of |x|².
CANCELLED = 1 / 64
# An inertia below this share of the terms that it is the difference of is added up again from the rows.
TRUSTED_SHARE = 1e-5
FEW_DIFFERENCES = 2**12  # so few that subtracting is quicker than setting up the product


def squared_distances(X: ArrayLike, centers: ArrayLike) -> Floats:
    """(n, k) squared Euclidean distances."""
    return costs(*as_rows_and_centers(X, centers)).T


def two_nearest(X: ArrayLike, centers: ArrayLike) -> tuple[Ints, Floats, Ints, Floats]:
    """Each row's nearest centre and its distance, then the same for the runner-up (-1 and infinity if k is 1)."""
    rows, points = as_rows_and_centers(X, centers)
    labels, squared = np.full((2, len(rows)), -1), np.full((2, len(rows)), np.inf)
    for block in blocks(len(rows), len(points)):
        cost = costs(rows[block], points)
        columns = np.arange(cost.shape[1])
        for rank in range(min(2, len(points))):
            nearest = labels[rank, block] = first_lowest(cost)
            squared[rank, block] = cost[nearest, columns]
            cost[nearest, columns] = np.inf
    return labels[0], np.sqrt(squared[0]), labels[1], np.sqrt(squared[1])


def costs(rows: Floats, centers: Floats) -> Floats:
    """(k, n) squared distances: by a matrix product, then by direct subtraction wherever that cancelled."""
    if len(rows) * centers.size <= FEW_DIFFERENCES:
        return squared_norms(centers[:, None] - rows)
    origin = middle(centers)
    shifted_centers = centers - origin
    center_norms = squared_norms(shifted_centers)[:, None]
    shifted_centers *= -2
    out = np.empty((len(centers), len(rows)))
    for block in blocks(len(rows), max(centers.shape)):
        shifted = rows[block] - origin
        norms = squared_norms(shifted)
        cost = dot_products(shifted_centers, shifted)
        cost += norms
        cost += center_norms
        center, row = np.divmod(np.flatnonzero(cost < CANCELLED * norms), len(norms))
        for some in blocks(len(row), rows.shape[1]):
            differences = rows[block].take(row[some], axis=0) - centers.take(center[some], axis=0)
            cost[center[some], row[some]] = squared_norms(differences)
        out[:, block] = cost
    return out


def costs_to(rows: Floats, point: Floats) -> Floats:
    """Each row's squared distance to one point."""
    return np.concatenate([squared_norms(rows[block] - point) for block in blocks(*rows.shape)])


def own_costs(rows: Floats, centers: Floats, labels: Ints) -> Floats:
    """Each row's squared distance to the centre that its label names."""
    out = np.empty(len(rows))
    for block in blocks(*rows.shape):
        out[block] = squared_norms(rows[block] - centers.take(labels[block], axis=0))
    return out


def first_lowest(values: Floats) -> Ints:
    """Like `argmin` along the first axis of numbers that are not negative, but near ties go to the first."""
    return (values <= np.minimum.reduce(values) * (1 + TIE)).argmax(axis=0)


def middle(rows: Floats) -> Floats:
    """A rough median of each column: an origin that outliers cannot pull away from most rows."""
    some = np.sort(rows[:: len(rows) // 64 + 1], axis=0)
    return some[len(some) // 2]
