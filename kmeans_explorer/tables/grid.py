"""Every row below a header, as each format's reader hands them over: cells as typed, and no numbers yet."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from kmeans_core import Ints
from kmeans_explorer.notes import Note
from kmeans_explorer.tables.arrow_cells import as_text, cells_among
from kmeans_explorer.tables.cells import Row
from kmeans_explorer.tables.file_notes import Skipped, Unevenness
from kmeans_explorer.tables.table import Column, ReadOptions


@dataclass(frozen=True)
class Grid:
    columns: list[Column]  # named by their headings, which may be empty or repeated
    lines: Ints  # where each row is in the file, from 1
    format: str  # how the file was read, for people
    reading: ReadOptions = field(default_factory=ReadOptions)  # the choices made so far
    uneven: Mapping[Unevenness, Ints] = field(default_factory=dict)  # lines that did not split as the others did
    above: int = 0  # lines before the names, or before the data if there are no names
    sheets: tuple[str, ...] = ()
    text_sample: str = ""
    skipped: tuple[Skipped, ...] = ()  # below the names
    notes: tuple[Note, ...] = ()
    # A sheet's columns at some of its lines. Without a label such as "Total", a column may be all of one type.
    retyped: Callable[[Ints], list[Column]] | None = None

    @property
    def line_word(self) -> str:
        return "line" if self.reading.separator else "row"

    def place(self, row: int) -> str:
        return f"{self.line_word} {self.lines[row]}"

    def text(self, rows: slice, columns: int) -> dict[int, Row]:
        """Some rows of the first columns, by position."""
        cells = (as_text(column.cells[rows]).fill_null("").to_pylist() for column in self.columns[:columns])
        return dict(zip(range(len(self.lines))[rows], map(list, zip(*cells, strict=True)), strict=True))

    def rows_equal_to(self, row: Row) -> Ints:
        rows = np.arange(len(self.lines))
        for wanted, column in zip(row, self.columns, strict=False):
            cells = column.cells if len(rows) == len(self.lines) else column.cells.take(rows)
            rows = rows[cells_among([wanted.strip()], cells)]
            if not len(rows):
                break
        return rows

    def without(self, rows: Ints) -> "Grid":
        if not len(rows):
            return self
        keep = np.ones(len(self.lines), bool)
        keep[rows] = False
        lines = self.lines[keep]
        if self.retyped:
            columns = self.retyped(lines)
        elif keep[: len(lines)].all():  # the last rows go without a copy
            columns = [replace(column, cells=column.cells[: len(lines)]) for column in self.columns]
        else:
            mask = pa.array(keep)
            columns = [replace(column, cells=column.cells.filter(mask)) for column in self.columns]
        return replace(self, columns=columns, lines=lines)


def whole_grid(columns: list[Column], format: str, decimal: str | None = None) -> Grid:
    """Of a format that states its own names, and holds nothing but data."""
    rows = len(columns[0].cells) if columns else 0
    return Grid(columns, np.arange(1, rows + 1), format, ReadOptions(decimal=decimal))
