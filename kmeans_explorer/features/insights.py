"""What helps a person choose columns: their shapes, their weight in the distance, and copies among them."""

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import ColumnAudit, categories_of, once_per_column, summary_of
from kmeans_explorer.features.building import BLOCK_CELLS, Features
from kmeans_explorer.features.fitted import signed_log
from kmeans_explorer.features.fitting import log_unit
from kmeans_explorer.tables import Column

BINS = 16
HEAVY_SKEW = 2.0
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


@once_per_column
def _bins(column: Column) -> list[int]:
    return _count_in_bins(column, None)


@once_per_column
def _logged_bins(column: Column) -> list[int]:
    return _count_in_bins(column, log_unit(_present(column)))


def _count_in_bins(column: Column, unit: float | None) -> list[int]:
    summary = summary_of(column)
    if summary is None or summary.distinct == 1:
        return []
    # Whole numbers in a short range get a bar each, or some bins would stand empty between them.
    span = summary.high - summary.low + 1
    bins = int(span) if summary.whole and span <= 2 * BINS and not unit else BINS
    values = signed_log(_present(column), unit) / 2  # halved, so that the range cannot overflow
    values -= values.min()
    return np.bincount(np.minimum((values / (values.max() or 1) * bins).astype(np.intp), bins - 1)).tolist()


@once_per_column
def log_would_help(column: Column) -> bool:
    """Whether a long upper tail would decide the clusters, and a logarithm tames it."""
    summary = summary_of(column)
    if summary is None or summary.distinct <= 10 or summary.mean <= summary.median:
        return False
    values = _present(column)
    skew = _skew(values)
    return skew > HEAVY_SKEW and abs(_skew(signed_log(values, log_unit(values)))) < skew / 2


def _present(column: Column) -> Floats:
    assert column.numbers is not None
    return column.numbers[~np.isnan(column.numbers)] if column.missing else column.numbers


def _skew(values: Floats) -> float:
    centred = values / np.abs(values).max()
    centred -= centred.mean()
    squares = centred * centred
    return float((squares * centred).mean() / (squares.mean() ** 1.5 or 1))


def distance_shares(features: Features) -> dict[str, float]:
    """Each used column's share of the mean squared distance between two rows, which is its share of the variance."""
    matrix = features.matrix
    means, spreads = matrix.mean(axis=0), np.zeros(matrix.shape[1])
    for block in np.array_split(matrix, 1 + matrix.size // BLOCK_CELLS):
        centred = block - means
        spreads += np.einsum("ij,ij->j", centred, centred)
    shares = dict.fromkeys(features.sources, 0.0)
    for source, share in zip(features.sources, (spreads / (spreads.sum() or 1)).tolist(), strict=True):
        shares[source] += share
    return {features.column(source).name: share for source, share in shares.items()}


def duplicated_columns(features: Features) -> dict[str, str]:
    """Each column that repeats an earlier one, perhaps in other units, and that earlier one.

    Copies cast the same shadow on any direction, so only neighbours in the order of shadows are compared.
    """
    sample = features.matrix[:: 1 + len(features.matrix) // COPY_SAMPLE_ROWS]
    if len(sample) < 5:  # so few rows line up by chance
        return {}
    varied = np.flatnonzero(np.ptp(sample, axis=0))
    units = _unit_rows(sample.T[varied])
    order = np.argsort(np.abs(units @ np.random.default_rng(0).normal(size=len(sample))))
    units, columns = units[order], varied[order]
    pairs = []
    for gap in range(1, min(COPY_NEIGHBOURS + 1, len(units))):
        alike = np.abs(np.einsum("ij,ij->i", units[gap:], units[:-gap])) > COPY_CORRELATION
        pairs += np.sort(np.column_stack([columns[gap:][alike], columns[:-gap][alike]])).tolist()

    originals: dict[str, str] = {}
    for pair in sorted(pairs):
        first, copy = (features.fitted.coordinates[at] for at in pair)
        if first.category is None and copy.category is None and copy.source not in originals:
            one, other = _unit_rows(features.matrix.T[pair])
            if abs(one @ other) > COPY_CORRELATION:
                originals[copy.source] = originals.get(first.source, first.source)
    return {features.column(copy).name: features.column(first).name for copy, first in originals.items()}


def _unit_rows(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    centred /= np.abs(centred).max(axis=1, keepdims=True)
    return centred / np.linalg.norm(centred, axis=1, keepdims=True)
