"""Samples in which a row's weight acts like so many repeats of it, whatever the order of the rows."""

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.dataset import Dataset
from kmeans_core.run import Run

FEWEST_OF_CLUSTER = 30


def as_repeats(weights: Floats) -> Floats:
    """Whole numbers count rows. Other weights only say how rows compare, so they are brought to an average of 1."""
    if (weights == weights.round()).all():
        return weights
    return weights / weights.sum() * np.count_nonzero(weights)


def repeated_count(data: Dataset) -> float:
    """How many rows there are, counted with their repeats."""
    return len(data.X) if data.weights is None else float(as_repeats(data.weights).sum())


def evenly_spaced(count: int, size: int, weights: Floats | None = None) -> Ints:
    """A systematic sample: up to `size` places among `count` rows. A heavy row is drawn several times."""
    ends = None if weights is None else as_repeats(weights).cumsum()
    total = count if ends is None else round(ends[-1])
    size = min(size, total)
    places = (np.arange(size) + 0.5) * (total / size)
    return places.astype(np.intp) if ends is None else ends.searchsorted(places, side="right")


def even_sample(data: Dataset, size: int) -> Ints:
    """Up to `size` rows that count alike, as if drawn from a table that repeats each row by its weight."""
    weights = None if data.weights is None else data.weights[data.order]
    return data.order[evenly_spaced(len(data.order), size, weights)]


def independent_rows(data: Dataset, size: int) -> Ints:
    """Like `even_sample`, for judging what chance could do: copies of a measured row are no fresh evidence.

    Where columns hold few values, many people give the same row, and each of them counts. Where two columns alone tell
    the rows apart, as for towns weighted by population, no more rows are drawn than there are different ones.
    """
    rows = even_sample(data, size)
    X = data.X[rows]
    distinct = 1 + int((X[1:] != X[:-1]).any(axis=1).sum())  # equal rows are drawn side by side
    if not FEWEST_OF_CLUSTER <= distinct <= len(rows) / 2:
        return rows
    values = 1 + np.count_nonzero(np.diff(np.sort(X, axis=0), axis=0), axis=0)
    measured = np.count_nonzero(values > distinct / 2) >= 2
    return even_sample(data, distinct) if measured else rows


def weighted_rows(data: Dataset, size: int) -> tuple[Ints, Floats]:
    """Up to `size` different rows, and how many times each counts."""
    if len(data.order) <= size:
        return data.order, as_repeats(data.row_weights[data.order])
    drawn = even_sample(data, size)
    firsts = np.flatnonzero(np.diff(drawn, prepend=-1))
    return drawn[firsts], np.diff(firsts, append=len(drawn)).astype(float)


def rows_of_small_clusters(data: Dataset, run: Run, rows: Ints) -> Ints:
    """Rows to add to a sample, so that no cluster is judged on a handful of its rows or on none."""
    taken = np.bincount(run.labels[rows], minlength=run.k)
    added = [rows[:0]]
    for cluster in np.flatnonzero(taken < np.minimum(run.sizes, FEWEST_OF_CLUSTER)):
        members = data.order[run.labels[data.order] == cluster]
        if len(others := members[~np.isin(members, rows)]):
            added.append(others[evenly_spaced(len(others), FEWEST_OF_CLUSTER - taken[cluster])])
    return np.concatenate(added)
