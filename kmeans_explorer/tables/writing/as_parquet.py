"""Writing Parquet."""

import json
from typing import BinaryIO

import pyarrow as pa
from pyarrow import parquet

from kmeans_explorer.tables.table import DECIMAL_PROPERTY, INDEX_PROPERTY, Table
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.tables.writing.typed import stored_cells


def write_parquet(table: Table, sink: BinaryIO) -> None:
    columns = in_threads(lambda column: stored_cells(column, table.reading), table.columns, table.rows)
    index = [column.name for column in table.columns if column.is_index]
    properties = {DECIMAL_PROPERTY: table.reading.decimal or ".", INDEX_PROPERTY: json.dumps(index)}
    whole = pa.table(columns, table.names, metadata=properties)
    repetitive = [field.name for field in whole.schema if not pa.types.is_floating(field.type)]
    parquet.write_table(whole, sink, use_dictionary=repetitive)
