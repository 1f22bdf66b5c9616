"""Where a column's ordinary values end, so that one mistyped value decides nothing about the rest."""

import numpy as np

from kmeans_core import Floats
from kmeans_core.metrics import evenly_spaced
from kmeans_explorer.features.step import Draft, Mask
from kmeans_explorer.tables import in_threads

MOST_QUANTILES = 10_000
FEWEST_QUANTILES = 500
MOST_CELLS = 1_000_000
TAIL = 0.05
REACH = 1.5
FEWEST_VALUES = 9  # among fewer, none can be called extreme


def quantiles_of(draft: Draft) -> Floats:
    """(columns of numbers, m): each one's values in order, thinned evenly if there are many, and repeated by weight."""
    numbers, rows = draft.numbers, len(draft.rows)
    size = min(MOST_QUANTILES, max(FEWEST_QUANTILES, MOST_CELLS // len(numbers)))
    places = evenly_spaced(rows, size)

    def thinned(at: int) -> Floats:
        values = draft.values[:, at]
        if draft.weights is None:
            return np.sort(values)[places]
        order = np.argsort(values)
        return values[order[evenly_spaced(rows, size, draft.weights[order])]]

    return np.array(in_threads(thinned, numbers, rows))


def fences(quantiles: Floats) -> tuple[Floats, Floats]:
    """Tukey's (1977) fences, but around the middle 90%: 6.6 standard deviations out in a bell-shaped column.

    Values equal to the median are not counted, or every sale would be extreme in a column that is mostly zero.
    """
    count = quantiles.shape[1]
    median = quantiles[:, count // 2]
    others = np.count_nonzero(quantiles != median[:, None], axis=1)
    tail = np.ceil(TAIL * (others - 1)).astype(np.intp).clip(0)
    each = np.arange(len(quantiles))
    low, high = quantiles[each, tail], quantiles[each, count - 1 - tail]
    with np.errstate(over="ignore"):
        reach = np.where(others >= FEWEST_VALUES, REACH * (high - low), np.inf)
        return low - reach, high + reach


def ordinary(quantiles: Floats) -> Mask:
    """Which of the values lie within their column's fences."""
    low, high = fences(quantiles)
    return (quantiles >= low[:, None]) & (quantiles <= high[:, None])
