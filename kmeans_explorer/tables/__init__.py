"""Bytes to a Table, and a Table with added columns back to bytes."""

from kmeans_explorer.tables.read import read_table
from kmeans_explorer.tables.table import (
    DECIMALS,
    ENCODINGS,
    SEPARATORS,
    AmbiguityError,
    Column,
    NoRowsError,
    NoSheetError,
    ReadOptions,
    Table,
)
from kmeans_explorer.tables.write import Format, write_table, writing_notes

__all__ = [
    "DECIMALS",
    "ENCODINGS",
    "SEPARATORS",
    "AmbiguityError",
    "Column",
    "Format",
    "NoRowsError",
    "NoSheetError",
    "ReadOptions",
    "Table",
    "read_table",
    "write_table",
    "writing_notes",
]
