"""A file's cells as typed, the numbers they stand for, and how they were read."""

from dataclasses import dataclass

import pyarrow as pa

from kmeans_core.arrays import Floats


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # the line or sheet row, from 1; 0 when the file has no header
    sheet: str | None = None
    missing_codes: bool = True  # whether a recurring code such as -999 counts as missing


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique and never empty
    cells: pa.ChunkedArray  # as typed: strings from a text file, the stored type where the format has one
    numbers: Floats | None  # (rows,) with NaN where missing; None unless the column holds numbers
    missing: int


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # the file's name
    columns: tuple[Column, ...]
    reading: ReadOptions  # the choices that were made
    summary: str  # one line: how the file was read and what was skipped
    notes: tuple[str, ...]  # what else a person should know, a sentence each
    digest: str  # of the content: equal digests mean equal names, cells and numbers

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)
