"""The few figures that the audit and the scaling need from a column of numbers."""

import math
from dataclasses import dataclass, replace

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.cache import once_each
from kmeans_explorer.tables import Column

ROUNDING = 1e-14  # values this close, beside their size, are one value: a total of 1 and 0.9999999999999999


@dataclass(frozen=True)
class Summary:
    present: int
    distinct: int
    whole: bool
    low: float
    lower_quartile: float
    median: float
    upper_quartile: float
    high: float
    mean: float
    deviation: float


def summarise(values: Floats, weights: Floats | None = None) -> Summary | None:
    """None if every value is missing. Sums run over the sorted values, so row order cannot change a single bit."""
    if weights is not None:
        return _summarise_weighted(values, weights)
    ordered = np.sort(values)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    present = len(ordered)
    if not present:
        return None
    distinct = 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
    whole = _all_whole(ordered[:: 1 + present // 64]) and _all_whole(ordered)
    low, lower, median, upper, high = (_quantile(ordered, quarter / 4) for quarter in range(5))
    if distinct == 1 or (not whole and high - low <= ROUNDING * max(-low, high)):
        return Summary(present, 1, median.is_integer(), median, median, median, median, median, median, 0.0)
    mean, deviation = _mean_and_deviation(ordered, max(-low, high))
    return Summary(present, distinct, whole, low, lower, median, upper, high, mean, deviation)


def _summarise_weighted(values: Floats, weights: Floats) -> Summary | None:
    """As if each value were there as many times as its weight."""
    counts = (weights > 0) & ~np.isnan(values)
    if not (plain := summarise(values[counts])) or plain.distinct == 1:
        return plain
    order = np.lexsort((weights[counts], values[counts]))
    ordered, weights = values[counts][order], weights[counts][order]
    reached = weights.cumsum()
    # Whole weights are repeats. Fractions have no size of their own, so the smallest counts as one row.
    one_row = 1.0 if _all_whole(weights) else float(weights.min())

    def quantile(share: float) -> float:
        position = share * (reached[-1] / one_row - 1)
        ranks = one_row * (np.array([math.floor(position), math.ceil(position)]) + 0.5)
        below, above = ordered[np.minimum(reached.searchsorted(ranks), len(ordered) - 1)]
        return float(below + (above - below) * (position % 1))

    mean = float(np.average(ordered, weights=weights))
    deviation = math.sqrt(np.average((ordered - mean) ** 2, weights=weights))
    lower, median, upper = map(quantile, (0.25, 0.5, 0.75))
    return replace(plain, lower_quartile=lower, median=median, upper_quartile=upper, mean=mean, deviation=deviation)


@once_each
def summary_of(column: Column) -> Summary | None:
    return None if column.numbers is None else summarise(column.numbers)


def _all_whole(values: Floats) -> bool:
    return bool((np.rint(values) == values).all())


def _quantile(ordered: Floats, share: float) -> float:
    position = share * (len(ordered) - 1)
    below, above = float(ordered[math.floor(position)]), float(ordered[math.ceil(position)])
    weight = position % 1
    return below if below == above else below * (1 - weight) + above * weight


def _mean_and_deviation(scratch: Floats, largest: float) -> tuple[float, float]:
    """Overwrites `scratch`. Dividing by a power of two is exact, and keeps the squares of 1e200 or 1e-200 finite."""
    unit = math.ldexp(0.5, math.frexp(largest)[1])
    scratch /= unit
    mean = float(scratch.sum()) / len(scratch)
    scratch -= mean
    scratch *= scratch
    return mean * unit, math.sqrt(scratch.sum() / len(scratch)) * unit
