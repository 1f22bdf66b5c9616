"""Splitting delimited text into columns with Arrow, without losing the rows that have too few or too many fields."""

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from kmeans_core import Ints
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.arrow_cells import holds
from kmeans_explorer.tables.cells import Row, kind_of
from kmeans_explorer.tables.file_notes import Unevenness
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.reading.tidying import split

_BLOCK_BYTES = 1 << 23  # also the longest row that can be read


@dataclass
class Records:
    """A row for every record, blank ones included, so that each can be traced to its line."""

    columns: list[pa.ChunkedArray]
    uneven: dict[Unevenness, list[int]] = field(default_factory=dict)

    def line_breaks(self) -> Ints:
        """How many each record has inside its cells."""
        breaks = np.zeros(len(self.columns[0]), np.intp)
        for column in self.columns:
            if holds(column, "\n") or holds(column, "\r"):
                breaks += pc.count_substring_regex(column, r"\r\n?|\n").to_numpy()
        return breaks


def parse_records(text: bytes, start: int, layout: Layout) -> Records:
    """The records from byte `start` on."""
    delimiter, width = layout.dialect.delimiter, len(layout.headings)
    if start == len(text):
        return Records([pa.chunked_array([], pa.string())] * width)
    try:
        return Records(_parse(text, start, delimiter, width).columns)
    except pa.ArrowInvalid:
        ragged: dict[int, str] = {}
    try:
        even = _parse(text, start, delimiter, width, ragged)
    except pa.ArrowInvalid as error:
        raise InputError(
            f"A row is longer than {_BLOCK_BYTES >> 20} MB, or opens a quote and never closes it."
        ) from error
    records = Records([])
    rows = []
    for at, line in ragged.items():
        row, fault = _fitted(split(line, delimiter)[0], layout)
        rows.append(row)
        if fault:
            records.uneven.setdefault(fault, []).append(at)
    cells = pa.array(rows, pa.list_(pa.string(), width))
    mended = pa.table([pc.list_element(cells, at) for at in range(width)], even.column_names)
    is_ragged = np.zeros(len(even) + len(mended), bool)
    is_ragged[list(ragged)] = True
    whole = pa.concat_tables([even, mended])
    if is_ragged[: len(even)].any():
        whole = whole.take(np.where(is_ragged, len(even) + np.cumsum(is_ragged), np.cumsum(~is_ragged)) - 1)
    records.columns = whole.columns
    return records


def check_quotes(text: bytes, delimiter: str) -> None:
    """A stray quote would swallow the lines after it into one cell."""
    mark = re.escape(delimiter).encode()
    rest = rb"[^%s\r\n]*+" % mark
    cell = rb'"(?:[^"\r\n]++|"")*+"%s|"(?:[^"]++|"")*+" *+|(?!")%s' % (rest, rest)
    sound = re.match(rb"(?:(?:%s)(?:[%s\r\n]|\Z))*+" % (cell, mark), text)
    if sound and sound.end() < len(text):
        line = len(text[: sound.end() + 1].splitlines())
        raise InputError(f'Line {line} opens a quote (") that is not closed. Close or remove it.')


def _parse(text: bytes, start: int, delimiter: str, width: int, ragged: dict[int, str] | None = None) -> pa.Table:
    def set_aside(row: arrow_csv.InvalidRow) -> str:
        assert ragged is not None
        ragged[row.number - 1] = row.text
        return "skip"

    names = [str(at) for at in range(width)]
    return arrow_csv.read_csv(
        pa.BufferReader(pa.py_buffer(text)[start:]),
        # Arrow numbers the rows that it sets aside only when it reads on one thread.
        arrow_csv.ReadOptions(column_names=names, block_size=_BLOCK_BYTES, use_threads=ragged is None),
        arrow_csv.ParseOptions(
            delimiter=delimiter,
            newlines_in_values=b'"' in text,
            ignore_empty_lines=False,
            invalid_row_handler=None if ragged is None else set_aside,
        ),
        arrow_csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )


def _fitted(row: Row, layout: Layout) -> tuple[Row, Unevenness | None]:
    """A row with too few or too many fields, at the table's width."""
    delimiter, width = layout.dialect.delimiter, len(layout.headings)
    if len(row) == 1:  # a spreadsheet may have taken the line for one cell, and saved it in quotes
        inner, *more = split(row[0], delimiter)
        if len(inner) == width and not more and "number" in map(kind_of, inner):
            return inner, None
    if len(row) < width:
        return row + [""] * (width - len(row)), "short"
    if not "".join(row[width:]).strip():
        return row[:width], None
    if delimiter == "\t" and len(cells := [cell for cell in row if cell]) == width:
        return cells, "tabs"
    values = [kind_of(row[at]) for at in layout.kinds if at < width]
    if values and "text" not in values and width - 1 not in layout.kinds and kind_of(row[width - 1]) == "text":
        return [*row[: width - 1], delimiter.join(row[width - 1 :])], "remark"
    # No value is left under a name that may not be its own, or the export would pass it off as sound.
    name = row[:1] if width > 2 or (width == 2 and 0 not in layout.kinds) else []
    return [*name, *[""] * (width - 1 - len(name)), delimiter.join(row)], "long"
