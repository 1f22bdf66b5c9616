"""Taking out of a grid what is not data, and keeping a record of each line taken."""

from dataclasses import replace

import numpy as np

from kmeans_core import Ints
from kmeans_explorer.tables import guessing
from kmeans_explorer.tables.arrow_cells import cells_among
from kmeans_explorer.tables.file_notes import Reason, Skipped, TotalKept
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.values import Values


def without_non_data(grid: Grid, layout: Layout) -> Grid:
    gone = np.empty(0, np.intp)
    for reason, rows in guessing.non_data_rows(grid, layout).items():
        grid = _recorded(grid, reason, np.setdiff1d(rows, gone))
        gone = np.union1d(gone, rows)
    return grid.without(gone)


def without_totals(grid: Grid, values: Values) -> Grid:
    totals, only_labelled = guessing.totals_rows(grid, [found.values for found in values.numbers.values()])
    notes = tuple(TotalKept(label, grid.place(row)) for row, label in only_labelled.items())
    rows = np.array(totals, np.intp)
    return _recorded(replace(grid, notes=grid.notes + notes), "totals", rows).without(rows)


def without_margins(grid: Grid) -> Grid:
    """Trailing separators and a sheet's margins leave empty columns with no name."""

    def is_used(at: int) -> bool:
        column = grid.columns[at]
        return bool(column.name.strip()) or not cells_among([""], column.cells).all()

    positions = range(len(grid.columns))
    first, last = next(filter(is_used, positions), 0), next(filter(is_used, reversed(positions)), 0)
    return replace(grid, columns=grid.columns[first : last + 1])


def _recorded(grid: Grid, reason: Reason, rows: Ints) -> Grid:
    if not len(rows):
        return grid
    lines = grid.lines[rows]
    ends = np.flatnonzero(np.diff(lines) > 1)
    firsts, lasts = lines[np.append(0, ends + 1)], lines[np.append(ends, -1)]
    runs = tuple(zip(firsts.tolist(), lasts.tolist(), strict=True))
    return replace(grid, skipped=(*grid.skipped, Skipped(reason, runs, grid.line_word)))
