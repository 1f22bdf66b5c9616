"""Where the centres start."""

from collections.abc import Callable
from math import log

import numpy as np

from kmeans_core.arrays import Floats, Ints, Progress
from kmeans_core.checks import TOO_CLOSE, BadInputError
from kmeans_core.dataset import Dataset
from kmeans_core.fast import blocks, far_rows, first_lowest

Seeder = Callable[[Dataset, int, np.random.Generator, Progress], Floats]


def plus_plus(data: Dataset, k: int, rng: np.random.Generator, progress: Progress) -> Floats:
    """Greedy k-means++ (Arthur and Vassilvitskii, 2007): of a few rows drawn by squared distance, keep the best."""
    X, weights, everything = data.X, data.row_weights, slice(0, len(data.X))
    picked = [draw_rows(data, weights, 1, rng)[0]]
    cost = np.full(len(X), np.inf)
    while len(picked) < k:
        progress()
        np.minimum(cost, data.packed.costs(X[picked[-1:]], everything)[0], out=cost)
        options = draw_rows(data, cost * weights, 2 + int(log(k)), rng)
        inertias = np.zeros(len(options))
        for block in blocks(len(X), len(options)):
            lowered = np.minimum(data.packed.costs(X[options], block), cost[block])
            inertias += np.einsum("ji,i->j", lowered, weights[block])
        picked.append(options[first_lowest(inertias)])
    return X[picked]


def random_rows(data: Dataset, k: int, rng: np.random.Generator, progress: Progress) -> Floats:
    """Forgy's start (1965): k different rows."""
    # Sorting by exponential waiting times is a weighted draw without replacement (Efraimidis and Spirakis, 2006).
    if data.repeats is None:
        rows = data.order
        waits = rng.exponential(size=len(rows)) / data.row_weights[rows]
    else:
        rows = data.order.repeat(data.repeats[data.order])
        waits = rng.exponential(size=len(rows))
    return data.X[data.first_distinct(rows[np.argsort(waits)], k)]


def random_range(data: Dataset, k: int, rng: np.random.Generator, progress: Progress) -> Floats:
    """Points anywhere in the box that holds the rows."""
    X = data.rows_with_weight
    return rng.uniform(X.min(axis=0), X.max(axis=0), (k, X.shape[1]))


def farthest(data: Dataset, k: int, rng: np.random.Generator, progress: Progress) -> Floats:
    """Gonzalez's start (1985): a random row, then always the row farthest from the centres so far."""
    first = data.X[draw_rows(data, data.row_weights, 1, rng)]
    others = far_rows(data.rows_with_weight, first, k - 1)
    if len(others) < k - 1:
        raise BadInputError(TOO_CLOSE)
    return np.vstack([first, others])


def draw_rows(data: Dataset, chances: Floats, count: int, rng: np.random.Generator) -> Ints:
    """Indices of rows, drawn with replacement in proportion to `chances`."""
    running = chances.take(data.order)
    running.cumsum(out=running)
    if not running[-1]:
        raise BadInputError(TOO_CLOSE)
    return data.order[running.searchsorted((1 - rng.random(count)) * running[-1])]


SEEDERS: dict[str, Seeder] = {
    "k-means++": plus_plus,
    "random": random_rows,
    "random-range": random_range,
    "farthest": farthest,
}
