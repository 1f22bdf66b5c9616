"""Reading Parquet."""

import io
import json
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.grid import Grid, whole_grid
from kmeans_explorer.tables.reading.frame import arrow_column, series_column
from kmeans_explorer.tables.size import check_packed_cells, check_shape, check_unpacked
from kmeans_explorer.tables.table import DECIMAL_PROPERTY, INDEX_PROPERTY, Column

_DAMAGED = "The Parquet file is damaged or was cut short. Save it again."
_TEXT_TYPES = (pa.string(), pa.large_string(), pa.binary(), pa.large_binary())
_UNNAMED_INDEX = "__index_level_"


def is_parquet(data: bytes) -> bool:
    return data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\x15" in data[:20])


def parquet_grid(data: bytes) -> Grid:
    try:
        table = _read(data)
        properties = table.schema.metadata or {}
        index = (table.schema.pandas_metadata or {}).get("index_columns", [])
        index += json.loads(properties.get(INDEX_PROPERTY.encode(), "[]"))
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError, json.JSONDecodeError) as error:
        raise InputError(_DAMAGED) from error
    check_unpacked(sum(_spelled_out_size(chunk) for column in table.columns for chunk in column.chunks), len(data))
    columns = [_column(field, cells, data) for field, cells in zip(table.schema, table.columns, strict=True)]
    indices = [_as_index(column) for column in columns if column.name in index]
    ranges = [_as_index(column) for level in index if (column := _range_column(level, len(table)))]
    decimal = {b".": ".", b",": ","}.get(properties.get(DECIMAL_PROPERTY.encode(), b""))
    return whole_grid(
        [*ranges, *indices, *(column for column in columns if column.name not in index)], "Parquet", decimal
    )


def _read(data: bytes) -> pa.Table:
    from pyarrow import parquet

    about = parquet.read_metadata(pa.BufferReader(data))
    check_shape(about.num_rows, about.num_columns)
    check_packed_cells(about.num_rows * about.num_columns, len(data))
    check_unpacked(sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups)), len(data))
    # Asking for a dictionary would forget the order of one that has it.
    ordered = {field.name for field in about.schema.to_arrow_schema() if getattr(field.type, "ordered", False)}
    # Repeated text is stored once, so it is measured before it is spelled out.
    text = [
        column.path
        for column in about.schema
        if column.physical_type == "BYTE_ARRAY"
        and column.logical_type.type in ("STRING", "NONE")
        and not column.max_repetition_level
        and column.path not in ordered
    ]
    # In nanoseconds, Spark's timestamps would wrap around after the year 2262.
    file = parquet.ParquetFile(
        pa.BufferReader(data), metadata=about, read_dictionary=text, coerce_int96_timestamp_unit="us"
    )
    table = file.read()
    table.validate(full=True)
    return table


def _spelled_out_size(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type) or cells.type.value_type not in _TEXT_TYPES:
        return 0
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0


def _column(field: pa.Field, cells: pa.ChunkedArray, data: bytes) -> Column:
    if (field.metadata or {}).get(b"ARROW:extension:name", b"").startswith(b"pandas."):
        import pandas as pd  # only pandas knows what its periods and intervals mean

        frame = pd.read_parquet(
            io.BytesIO(data), "pyarrow", columns=[field.name], to_pandas_kwargs={"ignore_metadata": True}
        )
        return series_column(field.name, frame[field.name])
    return arrow_column(field.name, cells)


def _range_column(level: Any, rows: int) -> Column | None:
    """pandas stores an evenly spaced index as a description. 0, 1, 2 with no name says nothing."""
    if not isinstance(level, dict) or (level["name"], level["start"], level["step"]) == (None, 0, 1):
        return None
    if len(range(level["start"], level["stop"], level["step"])) != rows:  # the rows have been filtered since
        return None
    values = np.arange(level["start"], level["stop"], level["step"])
    return Column(_UNNAMED_INDEX if level["name"] is None else str(level["name"]), pa.chunked_array([values]))


def _as_index(column: Column) -> Column:
    return replace(column, name="index" if column.name.startswith(_UNNAMED_INDEX) else column.name, is_index=True)
