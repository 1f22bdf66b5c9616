"""Distances from rows to centres, to float64's precision, and the rule for ties."""

from collections.abc import Callable
from functools import partial

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.fast.blocking import blocks, dot_products, pick, shift, squared_norms
from kmeans_core.fast.parallel import over_shards
from kmeans_core.textbook import TIE

# |x|² - 2x·c + |c|² has lost six bits or more when it is below this share of |x|².
CANCELLED = 1 / 64
# An inertia below this share of the terms that it is the difference of is added up again from the rows.
TRUSTED_SHARE = 1e-5
FEW_DIFFERENCES = 2**12  # so few that subtracting is quicker than setting up the product


def costs(rows: Floats, centers: Floats) -> Floats:
    """(k, n) squared distances: by a matrix product, then by direct subtraction wherever that cancelled."""
    if len(rows) * centers.size <= FEW_DIFFERENCES:
        return squared_norms(centers[:, None] - rows)
    if len(centers) == 1:
        return costs_to(rows, centers[0])[None]
    origin = middle(centers)
    shifted_centers = centers - origin
    center_norms = squared_norms(shifted_centers)[:, None]
    shifted_centers *= -2
    parts = []
    for block in blocks(*rows.shape):
        shifted = shift(rows[block], origin)
        norms = squared_norms(shifted)
        cost = dot_products(shifted_centers, shifted)
        cost += norms
        cost += center_norms
        mend_cancelled(cost, norms, partial(pick, rows[block]), centers)
        parts.append(cost)
    return parts[0] if len(parts) == 1 else np.hstack(parts)


def mend_cancelled(cost: Floats, norms: Reals, rows_at: Callable[[Ints], Floats], centers: Floats) -> None:
    """Work out again, by direct subtraction, the (k, n) costs that are small beside their rows' squared norms."""
    center, row = np.divmod(np.flatnonzero(cost < CANCELLED * norms), len(norms))
    for some in blocks(len(row), centers.shape[1]):
        cost[center[some], row[some]] = squared_norms(rows_at(row[some]) - centers.take(center[some], axis=0))


def costs_to(rows: Floats, point: Floats) -> Floats:
    """Each row's squared distance to one point."""
    return np.concatenate([squared_norms(shift(rows[block], point)) for block in blocks(*rows.shape)])


def own_costs(rows: Floats, centers: Floats, labels: Ints) -> Floats:
    """Each row's squared distance to the centre that its label names."""
    out = np.empty(len(rows))

    def measure(shard: slice) -> None:
        for block in blocks(shard, rows.shape[1]):
            out[block] = squared_norms(rows[block] - centers.take(labels[block], axis=0))

    over_shards(measure, len(rows), 2 * rows.size)
    return out


def first_lowest(values: Floats) -> Ints:
    """Like `argmin` along the first axis of numbers that are not negative, but near ties go to the first."""
    return (values <= np.minimum.reduce(values) * (1 + TIE)).argmax(axis=0)


def middle(rows: Floats) -> Floats:
    """A rough median of each column: an origin that outliers cannot pull away from most rows."""
    some = np.sort(rows[:: len(rows) // 64 + 1], axis=0)
    return some[len(some) // 2]
