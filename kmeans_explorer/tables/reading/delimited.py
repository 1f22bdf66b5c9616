"""Reading delimited text whose Layout is known."""

import numpy as np

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.reading.decoding import Text
from kmeans_explorer.tables.reading.records import check_quotes, parse_records
from kmeans_explorer.tables.reading.tidying import split, tidy
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import ENCODINGS, SEPARATORS, Column, ReadOptions

HEAD_ROWS = 1000  # the table must start within these

_HEAD_BYTES = 1 << 18
_LONGEST_HEAD = 1 << 23
_FEWEST_LINES = 20


def text_grid(source: Text, layout: Layout) -> Grid:
    dialect = layout.dialect
    text = tidy(source.utf8, dialect)
    head = head_lines(text)
    top = split(b"".join(head).decode(), dialect.delimiter)[: layout.start] if layout.start else []
    heights = [len(f"{' '.join(row)}.".encode().splitlines()) for row in top]  # a quoted cell may span lines
    start = sum(heights)

    line_end = b"\n" if head[0].endswith(b"\n") else b"\r"
    body_lines = text.count(line_end) + (not text.endswith(line_end)) - start
    check_shape(body_lines, len(layout.headings))
    records = parse_records(text, sum(map(len, head[:start])), layout)
    lines = start + 1 + np.arange(len(records.columns[0]))
    if (len(lines) != body_lines or start > layout.start) and b'"' in text:
        check_quotes(text, dialect.delimiter)
        lines[1:] += np.cumsum(records.line_breaks())[:-1]

    separated = f"separated by {SEPARATORS.get(dialect.separator, dialect.separator)}"
    return Grid(
        [Column(heading, cells) for heading, cells in zip(layout.headings, records.columns, strict=True)],
        lines,
        f"{ENCODINGS.get(source.encoding, source.encoding)} text, {separated}",
        ReadOptions(source.encoding, dialect.separator, header_row=layout.header_row),
        uneven={fault: lines[rows] for fault, rows in records.uneven.items()},
        above=sum(heights[:-1]) if layout.header_row else start,
        text_sample=source.sample,
    )


def head_lines(text: bytes) -> list[bytes]:
    """The first whole lines: fewer when they are long."""
    for size in _HEAD_BYTES, 4 * _HEAD_BYTES, _LONGEST_HEAD:
        lines = text[:size].splitlines(keepends=True)
        if len(text) <= size:
            return lines[:HEAD_ROWS] or [b""]
        if len(lines) > _FEWEST_LINES:
            break
    if len(lines) == 1:
        raise InputError(f"The file's first line is longer than {_LONGEST_HEAD >> 20} MB, so it is not a table.")
    return lines[:-1][:HEAD_ROWS]
