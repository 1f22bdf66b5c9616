"""The one way from a file's bytes to a Table."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pyarrow as pa

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.columns import build_columns
from kmeans_explorer.tables.delimited import read_delimited
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.size import check_file
from kmeans_explorer.tables.table import DECIMALS, Column, NoRowsError, NoSheetError, Precedent, ReadOptions, Table
from kmeans_explorer.tables.unpack import DAMAGED, ZIP, unpack
from kmeans_explorer.wording import listed

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
AUTOMATIC = ReadOptions()
_FEWEST_SUMMED_ROWS = 4


def read_table(data: bytes, name: str, options: ReadOptions = AUTOMATIC, precedent: Precedent | None = None) -> Table:
    """The content decides the format; `name` is for people."""
    check_file(len(data))
    with ThreadPoolExecutor(1) as pool:
        hashed = pool.submit(hashlib.sha256, data)
        grid = None
        if precedent and precedent.sheet and not options.sheet:
            with suppress(NoSheetError):
                grid = _read_grid(unpack(data), name, replace(options, sheet=precedent.sheet))
        grid = grid or _read_grid(unpack(data), name, options)
    file_digest = hashed.result().hexdigest()
    return replace(table_of_grid(grid, name, options, precedent, file_digest), file_digest=file_digest)


def table_of_grid(grid: Grid, name: str, options: ReadOptions, precedent: Precedent | None, source: str) -> Table:
    if not grid.columns or not len(grid.columns[0]):
        raise NoRowsError(
            "The file has column names but no rows of data." if any(grid.headings) else "The file is empty."
        )
    columns, reading, notes = build_columns(grid, options, precedent)
    for row in len(grid.columns[0]) - 1, 0:
        if reading.header_row is not None and _holds_sums(columns, row):
            grid = grid.without_totals(row)
            columns, reading, notes = build_columns(grid, options, precedent)
            break
    pa.default_memory_pool().release_unused()  # Arrow would keep its working space, which numpy cannot reuse
    digest = hashlib.sha256(f"{source}{grid.headings}{reading!r}".encode()).hexdigest()
    return Table(name, columns, reading, _summary(grid, reading), grid.notes + notes, digest, grid.sheets)


def _read_grid(data: bytes, name: str, options: ReadOptions) -> Grid:
    if not data:
        raise NoRowsError("The file is empty.")
    if data.startswith((ZIP, _OLD_EXCEL)):
        from kmeans_explorer.tables.workbook import read_workbook

        return read_workbook(data, options)
    if data.startswith(b"PAR1") and (data.endswith(b"PAR1") or b"\x15" in data[:20]):
        from kmeans_explorer.tables.parquet import read_parquet

        return read_parquet(data)
    if name.lower().endswith((".xlsx", ".xlsm", ".ods")) and b"\0" in data[:1000]:
        raise InputError(DAMAGED)
    return read_delimited(data, options)


def _holds_sums(columns: tuple[Column, ...], row: int) -> bool:
    """Whether the first or last row adds up the others in most columns of numbers, and in two at least."""
    numbers = [column.numbers for column in columns if column.numbers is not None and not np.isnan(column.numbers[row])]
    if len(numbers) < 2 or len(numbers[0]) <= _FEWEST_SUMMED_ROWS:
        return False
    misses = 0
    for values in numbers:
        others = values[:-1] if row else values[1:]
        adds_up = np.isclose(np.nansum(others), values[row], rtol=1e-4, atol=0)
        misses += not (adds_up and np.count_nonzero(np.nan_to_num(others)) >= _FEWEST_SUMMED_ROWS - 1)
        if misses > min(len(numbers) // 2, len(numbers) - 2, 10):
            return False
    return True


def _summary(grid: Grid, reading: ReadOptions) -> str:
    how = [grid.format]
    if reading.separator or reading.decimal == ",":
        how.append(f"decimal {DECIMALS[reading.decimal or '.']}")
    if reading.header_row is not None:
        how.append(f"names in row {reading.header_row}" if reading.header_row else "no header")
    return ", ".join(how) + (f"; skipped {listed(grid.skipped)}." if grid.skipped else ".")
