"""Bytes to a Table, and a Table with added columns back to bytes."""

from kmeans_explorer.tables.arrow_cells import as_text
from kmeans_explorer.tables.cells import loose_name
from kmeans_explorer.tables.columns import find_codes
from kmeans_explorer.tables.dates import dates_of
from kmeans_explorer.tables.file_notes import OddCells
from kmeans_explorer.tables.read import read_table, reread, table_of_frame
from kmeans_explorer.tables.size import check_file
from kmeans_explorer.tables.table import (
    DECIMALS,
    DURATION,
    ENCODINGS,
    SEPARATORS,
    AmbiguityError,
    Codes,
    Column,
    NoRowsError,
    Precedent,
    ReadOptions,
    Table,
)
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.tables.writing import Format, stored_cells, write_table, writing_notes

__all__ = [
    "DECIMALS",
    "DURATION",
    "ENCODINGS",
    "SEPARATORS",
    "AmbiguityError",
    "Codes",
    "Column",
    "Format",
    "NoRowsError",
    "OddCells",
    "Precedent",
    "ReadOptions",
    "Table",
    "as_text",
    "check_file",
    "dates_of",
    "find_codes",
    "in_threads",
    "loose_name",
    "read_table",
    "reread",
    "stored_cells",
    "table_of_frame",
    "write_table",
    "writing_notes",
]
