"""Reading and writing Parquet."""

from typing import BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import parquet

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import plain_layout
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.size import check_shape, check_unpacked
from kmeans_explorer.tables.table import DECIMAL_PROPERTY, Column, ReadOptions, Table
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.tables.typed import exact_numbers


def read_parquet(data: bytes) -> Grid:
    try:
        layout = parquet.read_metadata(pa.BufferReader(data))
        check_shape(layout.num_rows, layout.num_columns)
        check_unpacked(sum(layout.row_group(at).total_byte_size for at in range(layout.num_row_groups)), len(data))
        # Repeated text is stored once, so it is measured before it is spelled out.
        text = [
            column.path
            for column in layout.schema
            if column.logical_type.type == "STRING" and not column.max_repetition_level
        ]
        table = parquet.ParquetFile(pa.BufferReader(data), metadata=layout, read_dictionary=text).read()
        table.validate(full=True)
    except MemoryError:
        raise
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError("The Parquet file is damaged or was cut short. Save it again.") from error
    check_unpacked(sum(_spelled_out_size(chunk) for column in table.columns for chunk in column.chunks))
    columns = [plain_layout(column) for column in table.columns]
    decimal = "," if (table.schema.metadata or {}).get(DECIMAL_PROPERTY.encode()) == b"," else "."
    return Grid(table.column_names, columns, ReadOptions(decimal=decimal), "Parquet", lambda row: f"row {row + 1}")


def _spelled_out_size(cells: pa.Array) -> int:
    if not pa.types.is_dictionary(cells.type):
        return cells.nbytes
    return pc.sum(pc.binary_length(cells.dictionary).take(cells.indices)).as_py() or 0


def write_parquet(table: Table, sink: BinaryIO) -> None:
    columns = in_threads(lambda column: stored_cells(column, table.reading), table.columns, table.rows)
    whole = pa.table(columns, table.names, metadata={DECIMAL_PROPERTY: table.reading.decimal or "."})
    repetitive = [field.name for field in whole.schema if not pa.types.is_floating(field.type)]
    parquet.write_table(whole, sink, use_dictionary=repetitive)


def stored_cells(column: Column, reading: ReadOptions) -> pa.ChunkedArray:
    """As numbers if every cell is one or is empty. A single "NA" or "007" keeps the column as it was typed."""
    numbers = exact_numbers(column, reading)
    if numbers is None:
        return column.cells
    others = column.cells.filter(numbers.is_null())
    if pc.any(pc.not_equal(pc.ascii_trim(others, " "), "")).as_py():
        return column.cells
    whole = pc.all(pc.equal(pc.floor(numbers), numbers)).as_py()
    if whole and not pc.any(pc.match_substring_regex(column.cells, "[.,eE]")).as_py():
        return numbers.cast(pa.int64())
    return numbers
