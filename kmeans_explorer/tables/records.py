"""Splitting delimited text into columns with Arrow, without losing the rows that have too few or too many fields."""

import csv
import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import kind_of
from kmeans_explorer.tables.rows import Row

_BLOCK_BYTES = 1 << 23  # also the longest row that can be read


@dataclass
class Records:
    """A row for every record, blank ones included, so that each can be traced to its line."""

    columns: list[pa.ChunkedArray]
    short: list[int] = field(default_factory=list)  # filled up with empty cells
    long: list[int] = field(default_factory=list)  # the surplus is kept in the last cell
    closed_up: list[int] = field(default_factory=list)  # had extra tabs for alignment

    def lines_above(self, row: int) -> int:
        breaks = (pc.sum(pc.count_substring_regex(column[:row], r"\r\n?|\n")).as_py() or 0 for column in self.columns)
        return row + sum(breaks)


def parse_records(text: bytes, start: int, delimiter: str, width: int) -> Records:
    """The records from byte `start` on."""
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
    fields = csv.reader(ragged.values(), delimiter=delimiter)
    rows = [_fit(at, row, width, delimiter, records) for at, row in zip(ragged, fields, strict=True)]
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


def _fit(at: int, row: Row, width: int, delimiter: str, records: Records) -> Row:
    if len(row) == 1:  # a spreadsheet may have taken the line for one cell, and saved it in quotes
        inner = next(csv.reader([row[0]], delimiter=delimiter)) if len(row[0].splitlines()) == 1 else row
        if len(inner) == width and "number" in map(kind_of, inner):
            return inner
    if len(row) < width:
        records.short.append(at)
        return row + [""] * (width - len(row))
    if not "".join(row[width:]).strip():
        return row[:width]
    if delimiter == "\t" and len(cells := [cell for cell in row if cell]) == width:
        records.closed_up.append(at)
        return cells
    records.long.append(at)
    return [*row[: width - 1], delimiter.join(row[width - 1 :])]
