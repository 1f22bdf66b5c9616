"""Bytes to a Table, and a Table with added columns back to bytes."""

from kmeans_explorer.tables.cells import as_text
from kmeans_explorer.tables.missing_codes import find_codes
from kmeans_explorer.tables.parquet import stored_cells
from kmeans_explorer.tables.read import read_table
from kmeans_explorer.tables.size import check_file
from kmeans_explorer.tables.table import (
    DECIMALS,
    ENCODINGS,
    SEPARATORS,
    AmbiguityError,
    Codes,
    Column,
    NoRowsError,
    NoSheetError,
    ReadOptions,
    Table,
)
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.tables.write import Format, write_table, writing_notes

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "SEPARATORS",
    "AmbiguityError",
    "Codes",
    "Column",
    "Format",
    "NoRowsError",
    "NoSheetError",
    "ReadOptions",
    "Table",
    "as_text",
    "check_file",
    "find_codes",
    "in_threads",
    "read_table",
    "stored_cells",
    "write_table",
    "writing_notes",
]
