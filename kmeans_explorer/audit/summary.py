"""The few figures that the audit and the scaling need from a column of numbers."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.tables import Column

Result = TypeVar("Result")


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


def summarise(values: Floats) -> Summary | None:
    """None if every value is missing. Sums run over the sorted values, so row order cannot change a single bit."""
    ordered = np.sort(values)
    ordered = ordered[: ordered.searchsorted(np.nan)]
    present = len(ordered)
    if not present:
        return None
    distinct = 1 + int(np.count_nonzero(ordered[1:] != ordered[:-1]))
    whole = _all_whole(ordered[:: 1 + present // 64]) and _all_whole(ordered)
    low, lower, median, upper, high = (_quantile(ordered, quarter / 4) for quarter in range(5))
    mean, deviation = (low, 0.0) if distinct == 1 else _mean_and_deviation(ordered, max(-low, high))
    return Summary(present, distinct, whole, low, lower, median, upper, high, mean, deviation)


def once_per_column(compute: Callable[[Column], Result]) -> Callable[[Column], Result]:
    """Keep each result for as long as its column lives, and no longer."""
    results: WeakKeyDictionary[Column, Result] = WeakKeyDictionary()

    @wraps(compute)
    def remembered(column: Column) -> Result:
        if column not in results:
            results[column] = compute(column)
        return results[column]

    return remembered


@once_per_column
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
