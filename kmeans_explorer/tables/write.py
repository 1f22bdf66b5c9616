"""A Table with added columns, back to bytes."""

from collections.abc import Mapping, Sequence
from typing import BinaryIO, Literal

import pyarrow as pa
from pyarrow import csv, parquet

from kmeans_explorer.tables.table import Table

Format = Literal["csv", "xlsx", "parquet"]


def write_table(
    table: Table,
    added: Mapping[str, pa.Array],
    format: Format,
    sink: BinaryIO,
    sheets: Mapping[str, Sequence[Sequence[object]]] = {},
) -> tuple[str, ...]:
    whole = pa.table({column.name: column.cells for column in table.columns} | dict(added))
    (parquet.write_table if format == "parquet" else csv.write_csv)(whole, sink)
    return ()
