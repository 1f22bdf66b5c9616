"""Reading delimited text."""

import re
from collections.abc import Callable, Iterator

import numpy as np

from kmeans_core import Ints
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.body import data_rows, used_columns
from kmeans_explorer.tables.dialect import decode, find_dialect, split, tidy, unwrapped
from kmeans_explorer.tables.grid import Grid, keep_rows
from kmeans_explorer.tables.header import HEAD_ROWS, Header, find_header
from kmeans_explorer.tables.reading_notes import SHOWN, UnevenLines
from kmeans_explorer.tables.records import Records, check_quotes, parse_records
from kmeans_explorer.tables.rows import Pattern, Row, is_comment, usual_length
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import ENCODINGS, SEPARATORS, NoRowsError, ReadOptions

_HEAD_BYTES = 1 << 18
_LONGEST_HEAD = 1 << 23
_FEWEST_LINES = 20


def read_delimited(data: bytes, options: ReadOptions) -> Grid:
    text, encoding = decode(data, options.encoding)
    if re.match(rb"[^\r\n]*+\r\r\n", text):  # Python's csv module on Windows, misused
        text = text.replace(b"\r\r\n", b"\n")
    text = unwrapped(text)
    head = b"".join(_head_lines(text))
    if not head.strip():
        raise NoRowsError("The file is empty.")
    dialect = find_dialect(head, options.separator)
    text = tidy(text, dialect)
    lines = _head_lines(text)
    rows = split(b"".join(lines), dialect.delimiter)
    pattern = Pattern(rows)
    header = find_header(rows, pattern, options.header_row)
    headings = _aligned(header, rows[header.start :])

    above = sum(1 + _line_breaks(row) for row in rows[: header.start])
    body_lines = max(text.count(b"\n"), 0 if b"\n" in head else text.count(b"\r")) - above
    check_shape(body_lines, len(headings))
    records = parse_records(text, sum(map(len, lines[:above])), dialect.delimiter, len(headings))
    multiline = len(records.columns[0]) != body_lines + (not text.endswith((b"\n", b"\r"))) and b'"' in text
    if multiline or above > header.start:
        check_quotes(text, dialect.delimiter)

    kept, skipped = data_rows(records.columns, header, pattern, records.short)
    columns = keep_rows(records.columns, kept)
    used = used_columns(headings, columns)

    def line(record: int) -> int:
        return above + 1 + (records.lines_above(record) if multiline else record)

    separated = f"separated by {SEPARATORS.get(dialect.separator, dialect.separator)}"
    return Grid(
        headings[used],
        columns[used],
        ReadOptions(encoding, dialect.separator, header_row=header.row),
        f"{ENCODINGS.get(encoding, encoding)} text, {separated}",
        lambda row: f"line {line(kept[row])}",
        skipped,
        tuple(_ragged_notes(records, kept, line)),
        np.flatnonzero(np.isin(kept, records.long)).tolist() if records.long else (),
    )


def _head_lines(text: bytes) -> list[bytes]:
    """The first whole lines: fewer when they are long."""
    for size in _HEAD_BYTES, 4 * _HEAD_BYTES, _LONGEST_HEAD:
        lines = text[:size].splitlines(keepends=True)
        if len(text) <= size:
            return lines[:HEAD_ROWS]
        if len(lines) > _FEWEST_LINES:
            break
    if len(lines) == 1:
        raise InputError(f"The file's first line is longer than {_LONGEST_HEAD >> 20} MB, so it is not a table.")
    return lines[:-1][:HEAD_ROWS]


def _line_breaks(row: Row) -> int:
    return len(f"{' '.join(row)}.".encode().splitlines()) - 1


def _aligned(header: Header, below: list[Row]) -> Row:
    """A heading for each column."""
    headings = list(header.headings)
    while headings and not headings[-1].strip():
        headings.pop()
    below = [row for row in below if row and not is_comment(row)]
    length = usual_length([len(row) for row in below])
    full = [row for row in below if len(row) == length]
    if len(header.headings) == len(headings) == length - 1 > 0 and any(row[-1].strip() for row in full):
        names = [row[0] for row in full]
        if len(set(names)) == len(names) and 2 * len(full) > len(below):  # R's row names, which never repeat
            return ["", *headings]
    return headings + [""] * (max(length, 1) - len(headings))


def _ragged_notes(records: Records, kept: Ints, line: Callable[[int], int]) -> Iterator[UnevenLines]:
    for kind, rows in ("short", records.short), ("long", records.long), ("tabs", records.closed_up):
        if rows and (rows := np.intersect1d(rows, kept, assume_unique=True).tolist()):
            yield UnevenLines(kind, tuple(map(line, rows[:SHOWN])), len(rows))  # type: ignore[arg-type]
