"""A coreset: a weighted sample that stands in for many rows, small far-away groups included.

Rows are drawn by their sensitivity (Feldman and Langberg, 2011), as a rough clustering into regions estimates it.
"""

import numpy as np

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.dataset import Dataset
from kmeans_core.fast import nearest_of_all, own_costs
from kmeans_core.lloyd import Limits, lloyd
from kmeans_core.seeding import plus_plus

REGIONS = 48
PILOT_ROWS = 2000
FIRST_PICK = 0.382  # no round fraction, which a sum of equal chances could meet exactly


def coreset(data: Dataset, size: int, k: int, progress: Progress) -> Dataset:
    """About `size` rows, weighted so that any inertia on them estimates that on all rows; `data` if it is as small."""
    if np.count_nonzero(data.row_weights) <= size * 1.25:
        return data
    if size not in data.samples:
        data.samples[size] = _draw(data, size, progress)
    return data.samples[size] if data.samples[size].distinct_rows(k) == k else data


def _draw(data: Dataset, size: int, progress: Progress) -> Dataset:
    regions, cost = _regions(data, progress)
    # Stepping evenly through the regions, one after another, gives each its exact share of the sample.
    order = data.order[np.argsort(regions.take(data.order), kind="stable")]
    regions, cost = regions.take(order), cost.take(order)
    weights = data.row_weights if data.weights is None else data.weights[order]
    progress()
    region_weights = np.bincount(regions, None if data.weights is None else weights)
    # A far group is kept either by its distance from the centre of the region it fell in, or as a region of its own.
    chances = _as_chances(np.multiply(cost, weights, out=cost), 0.4 * size)
    chances += _as_chances(weights / region_weights[regions], 0.2 * size)
    chances += _as_chances(weights.copy(), 0.4 * size)
    np.minimum(chances, 1, out=chances)
    running = chances.cumsum()
    picked = running.searchsorted(np.arange(FIRST_PICK, running[-1]))
    picked = picked[np.diff(picked, prepend=-1) > 0]  # rounding can pick a certain row twice
    regions, weights = regions[picked], weights[picked] / chances[picked]
    weights *= region_weights[regions] / np.bincount(regions, weights)[regions]
    rows = order[picked]
    return Dataset(data.X.take(rows, axis=0), weights, weights / data.row_weights[rows] * data.row_counts[rows])


def _regions(data: Dataset, progress: Progress) -> tuple[Ints, Floats]:
    """A rough clustering of all rows: each one's label and squared distance."""
    pilot = Dataset(data.X[data.sample_rows(PILOT_ROWS)])
    start = plus_plus(pilot, pilot.distinct_rows(REGIONS), np.random.default_rng(0), progress)
    centers = lloyd(pilot.rows(len(start)), start, Limits(5, progress=progress)).centers
    labels, _ = nearest_of_all(data.packed, centers)
    return labels, own_costs(data.X, centers, labels)


def _as_chances(importance: Floats, size: float) -> Floats:
    """Scale in place to chances that add up to about `size`. What outliers cannot use goes to the other rows."""
    certain = np.zeros(len(importance), bool)
    while rest := importance.sum(where=~certain):
        least_certain = rest / (size - np.count_nonzero(certain))
        now_certain = importance >= least_certain
        if importance.sum(where=now_certain & ~certain) < 0.1 * rest:
            np.minimum(importance, least_certain, out=importance)
            return np.divide(importance, least_certain, out=importance)
        certain |= now_certain
    return certain.astype(np.float64)
