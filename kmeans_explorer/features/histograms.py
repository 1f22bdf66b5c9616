"""A column's shape, as a few bars."""

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import ColumnAudit, categories_of, summary_of
from kmeans_explorer.cache import once_each
from kmeans_explorer.features.logarithm import log_unit, signed_log
from kmeans_explorer.tables import Column

BINS = 16


def histogram(column: Column, audit: ColumnAudit, logged: bool = False) -> list[int]:
    """Rows in equal bins, or in the commonest categories. Empty where there is no shape to show."""
    if column.numbers is not None:
        return (_logged_bins if logged else _bins)(column)
    if audit.kind != "category":
        return []
    counts = np.bincount(categories_of(column).codes + 1)[1:]
    return sorted(counts.tolist(), reverse=True)[:BINS]


@once_each
def _bins(column: Column) -> list[int]:
    return _count_in_bins(column, None)


@once_each
def _logged_bins(column: Column) -> list[int]:
    return _count_in_bins(column, log_unit(_present(column)))


def _count_in_bins(column: Column, unit: float | None) -> list[int]:
    summary = summary_of(column)
    if summary is None or summary.distinct == 1:
        return []
    # Whole numbers in a short range get a bar each, or some bins would stand empty between them.
    span = summary.high - summary.low + 1
    bins = int(span) if summary.whole and span <= 2 * BINS and not unit else BINS
    values = signed_log(_present(column), unit) if unit else _present(column)
    values = values / 2  # so that the range cannot overflow
    values -= values.min()
    return np.bincount(np.minimum((values / (values.max() or 1) * bins).astype(np.intp), bins - 1)).tolist()


def _present(column: Column) -> Floats:
    assert column.numbers is not None
    return column.numbers[~np.isnan(column.numbers)] if column.missing else column.numbers
