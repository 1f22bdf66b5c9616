"""Rows of totals. A label alone proves nothing, since Total is also a company: the figures must add up."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow.compute as pc

from kmeans_core import Floats
from kmeans_explorer.tables.cells import as_text
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.guessing.non_data import cells_equal_to

_TOTAL = re.compile(
    r"(((grand|overall) )?(totals?|sum|average|mean)( g[ée]n[ée]ral)?|totaal|totale|totaux|moyenne|summe|mittelwert"
    r"|(ins)?gesamt(summe|ergebnis)?|razem|итого|всего|合计|总计|合計|平均[值分]?)( \(.*\))?[:：]?",
    re.IGNORECASE,
)
# Max is also a name, so these count only beside a row of totals.
_STATISTIC = re.compile(r"median|min(imum)?|max(imum)?|count|s\.?[de]\.?|std?\.? ?(dev)?|standard \w+", re.IGNORECASE)
_SUBTOTAL = r"(?i)^\s*(.+ (total|ergebnis|汇总)|sub-?total|sous-total|zwischensumme|小计)\s*$"
_LAST_ROWS = 12
_COLUMNS = 30


def totals_rows(grid: Grid, numbers: Sequence[Floats]) -> tuple[list[int], dict[int, str]]:
    """The rows that sum up others; and those that are only labelled so, with their labels."""
    count, numbers = len(grid.lines), numbers[:_COLUMNS]
    first = max(0, count - _LAST_ROWS)
    ends = dict(enumerate(grid.text(slice(1), _COLUMNS))) | dict(
        enumerate(grid.text(slice(first, None), _COLUMNS), first)
    )
    labels = {row: _label(cells, grid) for row, cells in ends.items()}
    foot = count
    while labels.get(foot - 1):
        foot -= 1
    labelled = {row: label for row, label in labels.items() if _TOTAL.fullmatch(label) and not 0 < row < foot}
    is_data = np.arange(count) < foot
    is_data[list(labelled)] = False
    has_subtotals = labelled or any(re.match(_SUBTOTAL, cell) for cell in ends[count - 1][:2])
    subtotals = _subtotals(grid, numbers) if has_subtotals else []
    is_data[subtotals] = False

    totals = [row for row in labelled if _sums_up(row, numbers, is_data)]
    if any(totals):  # at the foot
        totals += range(foot, count)
    if not labelled:
        totals = [row for row in (count - 1, 0) if _is_unlabelled_total(row, numbers)][:1]
    return sorted({*totals, *subtotals}), {row: label for row, label in labelled.items() if row not in totals}


def _label(cells: list[str], grid: Grid) -> str:
    """The first cell, if it names a statistic and is not one of its column's categories."""
    at, label = next(((at, cell.strip()) for at, cell in enumerate(cells) if cell.strip()), (0, ""))
    names_one = _TOTAL.fullmatch(label) or _STATISTIC.fullmatch(label)
    return label if names_one and cells_equal_to(label, grid.columns[at].cells).sum() == 1 else ""


def _sums_up(row: int, numbers: Sequence[Floats], is_data: np.ndarray) -> bool:
    """One sum is proof, since rates stand beside counts. A mean is often met by chance, so all must agree."""
    columns = [(values[row], values[is_data & ~np.isnan(values)]) for values in numbers if not np.isnan(values[row])]
    columns = [(figure, others) for figure, others in columns if np.count_nonzero(others) > 1]
    if any(figure and np.isclose(others.sum(), figure, rtol=1e-3, atol=0) for figure, others in columns):
        return True
    return bool(columns) and all(_is_mean(figure, others) for figure, others in columns)


def _is_mean(figure: float, others: Floats) -> bool:
    places = next((places for places in range(9) if round(figure, places) == figure), 9)
    return bool(abs(others.mean() - figure) <= min(0.501 * 10**-places, 0.2 * others.std()))


def _is_unlabelled_total(row: int, numbers: Sequence[Floats]) -> bool:
    """It must add up in most columns, and in two at least. Small whole numbers do that by chance."""
    figures = [values for values in numbers if not np.isnan(values[row])]
    sums = [values for values in figures if np.isclose(np.nansum(values) - values[row], values[row], rtol=1e-4, atol=0)]
    telling = [
        values for values in sums if np.count_nonzero(np.nan_to_num(values)) > 3 and values[row] not in range(10)
    ]
    return len(telling) >= 2 and 2 * len(sums) >= len(figures)


def _subtotals(grid: Grid, numbers: Sequence[Floats]) -> list[int]:
    """Rows labelled as a pivot table labels its subtotals, which add up the rows since the last such one."""
    labels = (
        pc.match_substring_regex(as_text(column.cells), _SUBTOTAL).fill_null(False) for column in grid.columns[:2]
    )
    found, start = [], 0
    for row in np.flatnonzero(np.any([is_labelled.to_numpy() for is_labelled in labels], axis=0)).tolist():
        figures = [values for values in numbers if values[row] and not np.isnan(values[row])]
        sums = sum(np.isclose(np.nansum(values[start:row]), values[row], rtol=1e-3, atol=0) for values in figures)
        if sums and 2 * sums >= len(figures) and (row - start > 1 or sums == len(figures)):
            found.append(row)
            start = row + 1
    return found
