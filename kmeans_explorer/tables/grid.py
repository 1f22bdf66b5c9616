"""Cells under a header, as each file format's reader hands them over."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pyarrow as pa

from kmeans_core import Floats, Ints
from kmeans_explorer.notes import Note
from kmeans_explorer.tables.rows import Row
from kmeans_explorer.tables.table import ReadOptions


@dataclass(frozen=True)
class Grid:
    headings: Row  # one for each column; may be empty or repeated
    columns: list[pa.ChunkedArray]
    reading: ReadOptions
    format: str  # how the file was read, for people
    place: Callable[[int], str]  # where a row is in the file: "line 7"
    skipped: tuple[str, ...] = ()
    notes: tuple[Note, ...] = ()
    unreliable: Sequence[int] = ()  # rows whose cells may have shifted
    stored: Mapping[int, Floats] = field(default_factory=dict)  # see Column.stored; by position
    sheets: tuple[str, ...] = ()
    orders: Mapping[int, tuple[str, ...]] = field(default_factory=dict)

    def without_totals(self, row: int) -> "Grid":
        kept = np.delete(np.arange(len(self.columns[0])), row)
        return replace(
            self,
            columns=keep_rows(self.columns, kept),
            place=lambda at: self.place(kept[at]),
            skipped=(*self.skipped, f"1 totals row ({self.place(row)})"),
            unreliable=[at - (at > row) for at in self.unreliable if at != row],
            stored={at: numbers[kept] for at, numbers in self.stored.items()},
        )


def keep_rows(columns: list[pa.ChunkedArray], rows: Ints) -> list[pa.ChunkedArray]:
    if not len(rows) or rows[-1] == len(rows) - 1:
        return [column[: len(rows)] for column in columns]  # no copy
    keep = np.zeros(len(columns[0]), bool)
    keep[rows] = True
    mask = pa.array(keep)
    return [column.filter(mask) for column in columns]
