"""The columns of a pandas DataFrame or an Arrow table."""

import hashlib
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa

from kmeans_explorer.tables.arrow_cells import as_text
from kmeans_explorer.tables.grid import Grid, whole_grid
from kmeans_explorer.tables.reading.objects import column_of
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import Column

if TYPE_CHECKING:
    import pandas as pd


def frame_grid(frame: "pd.DataFrame") -> Grid:
    check_shape(*frame.shape)
    return whole_grid([series_column(_heading(label), series) for label, series in frame.items()], "Data frame")


def content_digest(grid: Grid) -> str:
    digest = hashlib.sha256()
    for column in grid.columns:
        digest.update(f"{column.cells.type}{column.order}".encode())
        digest.update(pa.record_batch([column.cells.combine_chunks()], ["cells"]).serialize())
    return digest.hexdigest()


def series_column(name: str, series: "pd.Series[Any]") -> Column:
    try:
        cells = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError, TypeError):  # of mixed types, or of one that Arrow lacks
        cells = series.astype(object).where(series.notna(), None)
        return column_of(name, [cell.item() if isinstance(cell, np.generic) else cell for cell in cells])
    return arrow_column(name, cells if isinstance(cells, pa.ChunkedArray) else pa.chunked_array([cells]))


def arrow_column(name: str, cells: pa.ChunkedArray) -> Column:
    """Arrow has several layouts for the same values; the rest of the product needs to know just one."""
    if pa.types.is_dictionary(cells.type):
        column = arrow_column(
            name, pa.chunked_array([c.dictionary_decode() for c in cells.chunks], cells.type.value_type)
        )
        if not cells.type.ordered or not cells.chunks:
            return column
        levels = arrow_column(name, pa.chunked_array([chunk.dictionary for chunk in cells.chunks]))
        return replace(column, order=tuple(dict.fromkeys(as_text(levels.cells).to_pylist())))
    if getattr(cells.type, "extension_name", "").startswith("pandas."):  # periods and intervals
        return series_column(name, cells.to_pandas().astype("string"))
    is_text = cells.type in (pa.large_string(), pa.string_view(), pa.null())
    return Column(name, cells.cast(pa.string()) if is_text else cells)


def _heading(label: object) -> str:
    levels = label if isinstance(label, tuple) else (label,)
    return " ".join(str(level) for level in levels if level is not None).strip()
