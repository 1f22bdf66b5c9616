"""What helps a person choose columns: their shapes, their part in the distance, and copies among them."""

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import ColumnAudit, categories_of, summary_of
from kmeans_explorer.cache import once_each
from kmeans_explorer.features.globe import Globe
from kmeans_explorer.features.learned_distance import LearnedDistance
from kmeans_explorer.features.logarithm import log_unit, signed_log
from kmeans_explorer.features.prepared import Features
from kmeans_explorer.tables import Column

BINS = 16
SAMPLE_ROWS = 20_000
COPY_CORRELATION = 0.9999
COPY_SAMPLE_ROWS = 2_000
COPY_NEIGHBOURS = 10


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


def distance_shares(features: Features) -> dict[str, float]:
    """Each used column's share of the squared distance: how far a row moves when that column alone moves as usual."""
    if features.preparation.step(Globe):
        return {}
    sample = features.matrix[:: 1 + len(features.matrix) // SAMPLE_ROWS]
    if learned := features.preparation.step(LearnedDistance):
        spreads = learned.undo(sample).var(axis=0) * np.square(learned.mixing).sum(axis=1)
    else:
        spreads = sample.var(axis=0)
    shares = dict.fromkeys(features.used, 0.0)
    for coordinate, share in zip(features.coordinates, (spreads / (spreads.sum() or 1)).tolist(), strict=True):
        shares[coordinate.source] += share
    return {features.column(source).name: share for source, share in shares.items()}


def duplicated_columns(features: Features) -> dict[str, str]:
    """Each column of numbers that repeats an earlier one, perhaps in other units, and that earlier one.

    Copies cast the same shadow on any direction, so only neighbours in the order of shadows are compared.
    """
    names = [coordinate.source for coordinate in features.coordinates if coordinate.category is None]
    if len(features.rows) < 5 or len(names) < 2:  # so few rows line up by chance
        return {}
    some = features.with_rows(np.arange(0, len(features.rows), 1 + len(features.rows) // COPY_SAMPLE_ROWS))
    units = _unit_rows(some, names)
    order = np.argsort(np.abs(units @ np.random.default_rng(0).normal(size=len(some.rows))))
    units, pairs = units[order], []
    for gap in range(1, min(COPY_NEIGHBOURS + 1, len(units))):
        alike = np.abs(np.einsum("ij,ij->i", units[gap:], units[:-gap])) > COPY_CORRELATION
        pairs += np.sort(np.column_stack([order[gap:][alike], order[:-gap][alike]])).tolist()

    originals: dict[str, str] = {}
    for first, copy in ((names[one], names[other]) for one, other in sorted(pairs)):
        if copy not in originals:
            one, other = _unit_rows(features, [first, copy])
            if abs(one @ other) > COPY_CORRELATION:
                originals[copy] = originals.get(first, first)
    return {features.column(copy).name: features.column(first).name for copy, first in originals.items()}


def _unit_rows(features: Features, names: list[str]) -> Floats:
    """Each column centred and of length 1, so that a product of two is their correlation. A gap counts as the mean."""
    rows = np.array([features.original(name)[:, 0] for name in names])
    present = ~np.isnan(rows)
    rows = np.nan_to_num(rows)
    rows /= np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-300)
    rows -= present * rows.sum(axis=1, keepdims=True) / np.maximum(present.sum(axis=1, keepdims=True), 1)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 1e-9, lengths, np.inf)
