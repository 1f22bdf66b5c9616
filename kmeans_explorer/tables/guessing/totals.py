"""Rows of totals. A label alone proves nothing, since Total is also a company: the figures must add up."""

import re
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.tables.arrow_cells import as_text, cells_among, matches
from kmeans_explorer.tables.cells import Row
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.guessing.pattern import filled

_TOTAL = re.compile(
    r"(?i)(((grand|overall) )?(totals?|sum|average|avg|mean)( g[ée]n[ée]ral)?|totaal|totale|totaux|moyenne|summe"
    r"|mittelwert|durchschnitt|(ins)?gesamt(summe|ergebnis)?|razem"
    r"|итого|всего|合计|总计|合計|平均[值分]?)( \(.*\))?[:：]?"
)
_STATISTIC = re.compile(_TOTAL.pattern + r"|median|(min|max)(imum)?|count|s\.?[de]\.?|std?\.? ?(dev)?|standard \w+")
_SUBTOTAL = r"(?i)^\s*(.+ (total|ergebnis|汇总)|sub-?total|sous-total|zwischensumme|小计)\s*$"
_LAST_ROWS = 12
_COLUMNS = 30
_SMALL = range(10)


def totals_rows(grid: Grid, numbers: Sequence[Floats]) -> tuple[list[int], dict[int, str]]:
    """The rows that sum up others; and those that are only labelled so, with their labels."""
    last, numbers = len(grid.lines) - 1, numbers[:_COLUMNS]
    ends = grid.text(slice(1), _COLUMNS) | grid.text(slice(-_LAST_ROWS, None), _COLUMNS)
    labels = {row: "".join(filled(cells)[:1]) for row, cells in ends.items()}
    totals = {row: label for row, label in labels.items() if _TOTAL.fullmatch(label) and _is_unique(ends[row], grid)}
    has_subtotals = totals or any(re.match(_SUBTOTAL, cell) for cell in ends[last][:2])
    subtotals = _subtotals(grid, numbers) if has_subtotals else []

    # A block of statistics at the foot goes together, if one of them is proven. Max is also a name.
    foot = list(takewhile(lambda row: _STATISTIC.fullmatch(labels.get(row, "")), range(last, 0, -1)))
    for block in *(foot[:height] for height in range(len(foot), 0, -1)), [0], [last]:
        others = [np.delete(values, block + subtotals) for values in numbers] if totals.keys() & block else []
        is_proven = any(_sums_up([values[row] for values in numbers], others) for row in block if row in totals)
        if is_proven or (len(block) == 1 and _is_unlabelled_total(block[0], numbers)):
            return sorted({*block, *subtotals}), {}
    only_labelled = {row: totals[row] for row in (0, last) if row in totals}
    return (subtotals if totals or last in subtotals else []), only_labelled


def _is_unique(row: Row, grid: Grid) -> bool:
    """A label that recurs is one of its column's categories."""
    at = next(at for at, cell in enumerate(row) if cell.strip())
    return bool(cells_among([row[at].strip()], grid.columns[at].cells).sum() == 1)


def _sums_up(figures: list[float], others: list[Floats]) -> bool:
    """One sum is proof, since rates stand beside counts. Small sums and means are met by chance, so all must agree."""
    pairs = [pair for pair in zip(figures, others, strict=True) if not np.isnan(pair[0]) and _addends(pair[1]) > 1]
    sums = [figure for figure, rest in pairs if _is_sum(figure, rest, 1e-3)]
    if any(figure not in _SMALL for figure in sums):
        return True
    return bool(pairs) and all(_is_sum(figure, rest, 1e-3) or _is_mean(figure, rest) for figure, rest in pairs)


def _is_unlabelled_total(row: int, numbers: Sequence[Floats]) -> bool:
    """It must add up in most columns, and in two at least. Small whole numbers do that by chance."""
    columns = [values for values in numbers if not np.isnan(values[row])]
    sums = [values for values in columns if _is_sum(values[row], values[:-1] if row else values[1:], 1e-4)]
    telling = [values for values in sums if _addends(values) > 3 and values[row] not in _SMALL]
    return len(telling) >= 2 and 2 * len(sums) >= len(columns)


def _subtotals(grid: Grid, numbers: Sequence[Floats]) -> list[int]:
    """Rows labelled as a pivot table labels its subtotals, which add up the rows since the last such one."""
    labelled = np.any([matches(as_text(column.cells), _SUBTOTAL) for column in grid.columns[:2]], axis=0)
    found = [-1]
    for row in np.flatnonzero(labelled).tolist():
        start = found[-1] + 1
        sums = [_is_sum(values[row], values[start:row], 1e-3) for values in numbers if abs(values[row]) > 0]
        if any(sums) and (all(sums) or (row - start > 1 and 2 * sum(sums) >= len(sums))):
            found.append(row)
    return found[1:]


def _is_sum(figure: float, others: Floats, tolerance: float) -> bool:
    return abs(float(np.nansum(others)) - float(figure)) < tolerance * abs(float(figure))


def _is_mean(figure: float, others: Floats) -> bool:
    places = next((places for places in range(9) if round(figure, places) == figure), 9)
    return bool(abs(np.nanmean(others) - figure) <= min(0.501 * 10**-places, 0.2 * np.nanstd(others)))


def _addends(values: Floats) -> int:
    return int(np.count_nonzero(np.abs(values) > 0))
