"""A pandas DataFrame as a Table."""

import hashlib
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from kmeans_core import Floats
from kmeans_explorer.tables.cells import as_text, plain_layout, typed_cells
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.read import AUTOMATIC, table_of_grid
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import NoRowsError, Precedent, ReadOptions, Table

if TYPE_CHECKING:
    import pandas as pd


def table_of_frame(
    frame: "pd.DataFrame", name: str, options: ReadOptions = AUTOMATIC, precedent: Precedent | None = None
) -> Table:
    """A row for each of the frame's rows. Its index is not a column."""
    if frame.empty:
        raise NoRowsError(f"{name} has no {'columns' if len(frame) else 'rows'}.")
    grid = grid_of_frame(frame, "Data frame")
    return table_of_grid(grid, name, options, precedent, _content_digest(grid.columns))


def grid_of_frame(frame: "pd.DataFrame", format: str) -> Grid:
    check_shape(*frame.shape)
    columns, stored, orders = [], {}, {}
    for at, (_, series) in enumerate(frame.items()):
        cells, numbers = _cells(series)
        columns.append(cells)
        if numbers is not None:
            stored[at] = numbers
        if series.dtype == "category" and series.cat.ordered:
            orders[at] = tuple(as_text(_cells(series.cat.categories.to_series())[0]).to_pylist())
    headings = [_heading(label) for label in frame.columns]
    return Grid(headings, columns, AUTOMATIC, format, lambda row: f"row {row + 1}", stored=stored, orders=orders)


def _heading(label: object) -> str:
    levels = label if isinstance(label, tuple) else (label,)
    return " ".join(str(level) for level in levels if level not in (None, ""))


def _cells(series: "pd.Series[Any]") -> tuple[pa.ChunkedArray, Floats | None]:
    try:
        cells = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # of mixed types, or of one that Arrow lacks
        return typed_cells(series.astype(object).where(series.notna(), None).tolist())
    return plain_layout(cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells])), None


def _content_digest(columns: list[pa.ChunkedArray]) -> str:
    digest = hashlib.sha256()
    for cells in columns:
        digest.update(str(cells.type).encode())
        digest.update(pa.record_batch([cells.combine_chunks()], ["cells"]).serialize())
    return digest.hexdigest()
