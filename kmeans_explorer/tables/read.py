"""The one way from a file's bytes, or a data frame, to a Table."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import guessing, reading
from kmeans_explorer.tables.columns import build_columns, with_unique_names
from kmeans_explorer.tables.file_notes import Skipped, TotalKept, UnevenLines
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.size import check_file
from kmeans_explorer.tables.skipping import without_margins, without_non_data, without_totals
from kmeans_explorer.tables.table import DECIMALS, Column, NoRowsError, Precedent, ReadOptions, Table
from kmeans_explorer.tables.values import Values, read_values
from kmeans_explorer.wording import listed

if TYPE_CHECKING:
    import pandas as pd

_AUTOMATIC = ReadOptions()


def read_table(data: bytes, name: str, options: ReadOptions = _AUTOMATIC, precedent: Precedent | None = None) -> Table:
    """The content decides the format; `name` is for people."""
    check_file(len(data))
    precedent = precedent or Precedent()
    with ThreadPoolExecutor(1) as pool:
        hashed = pool.submit(hashlib.sha256, data)
        grid, layout = _parse(reading.unpack(data), name, options, precedent)
    file_digest = hashed.result().hexdigest()
    return replace(_table(grid, layout, name, options, precedent, file_digest), file_digest=file_digest)


def table_of_frame(
    frame: "pd.DataFrame", name: str, options: ReadOptions = _AUTOMATIC, precedent: Precedent | None = None
) -> Table:
    """A row for each of the frame's rows. Its index is not a column."""
    if frame.empty:
        raise NoRowsError(f"{name} has no {'columns' if len(frame) else 'rows'}.")
    grid = reading.frame_grid(frame)
    return _table(grid, None, name, options, precedent or Precedent(), reading.content_digest(grid))


def reread(table: Table, options: ReadOptions, precedent: Precedent) -> Table:
    """The same cells, with their numbers worked out as if the table had been read with this precedent."""
    if table.precedent == precedent or table.lines is None:
        return table
    columns = [replace(column, numbers=None, unit="", stored_as_fraction=False) for column in table.columns]
    notes = tuple(note for note in table.notes if isinstance(note, UnevenLines | TotalKept))
    grid = Grid(
        columns, table.lines, "", replace(table.reading, decimal=None), text_sample=table.text_sample, notes=notes
    )
    values = read_values(grid, options.decimal, precedent)
    again = _finished(grid, values, table.name, options, precedent, table.digest)
    reading = replace(table.reading, decimal=again.reading.decimal, codes=again.reading.codes)
    return replace(
        table, columns=again.columns, reading=reading, notes=again.notes, digest=again.digest, precedent=precedent
    )


def _parse(data: bytes, name: str, options: ReadOptions, precedent: Precedent) -> tuple[Grid, Layout | None]:
    """Only text and sheets, which people lay out as they please, need a Layout."""
    if reading.is_parquet(data):
        return reading.parquet_grid(data), None
    if reading.is_spss_or_stata(data):
        return reading.spss_or_stata_grid(data, options.encoding), None
    if reading.is_workbook(data):
        book = reading.open_workbook(data)
        chosen = options.sheet or (precedent.sheet if precedent.sheet in book.names else None)
        sheet = book.sheet(chosen or guessing.guess_sheet({name: book.glimpse(name) for name in book.visible}))
        layout = guessing.guess_layout(sheet.head, options.header_row, precedent)
        return book.grid(sheet, layout), layout
    if name.lower().endswith((".xlsx", ".xlsm", ".ods")) and b"\0" in data[:1000]:
        raise InputError(reading.DAMAGED)

    text = reading.decode(data, options.encoding)
    if reading.is_arff(text):
        return reading.arff_grid(text), None
    lines = reading.head_lines(text.utf8)
    if not any(line.strip() for line in lines):
        raise NoRowsError("The file is empty.")
    dialect = guessing.guess_dialect(text.utf8, lines, options.separator)
    head = reading.split(reading.tidy(b"".join(lines), dialect).decode(), dialect.delimiter)
    layout = replace(guessing.guess_layout(head, options.header_row, precedent), dialect=dialect)
    return reading.text_grid(text, layout), layout


def _table(
    grid: Grid, layout: Layout | None, name: str, options: ReadOptions, precedent: Precedent, source: str
) -> Table:
    def prepared(grid: Grid) -> tuple[Grid, Values]:
        if not len(grid.lines):
            has_names = any(column.name for column in grid.columns)
            raise NoRowsError("The file has column names but no rows of data." if has_names else "The file is empty.")
        named = with_unique_names(without_margins(grid) if layout else grid)
        return named, read_values(named, options.decimal, precedent)

    if layout is None or options.keep_rows:
        return _finished(*prepared(grid), name, options, precedent, source)
    grid = without_non_data(grid, layout)
    named, values = prepared(grid)
    grid = without_totals(grid, values)
    if len(grid.lines) < len(named.lines):  # a total may have swayed what its columns seem to hold
        named, values = prepared(grid)
    return _finished(replace(named, notes=grid.notes), values, name, options, precedent, source)


def _finished(grid: Grid, values: Values, name: str, options: ReadOptions, precedent: Precedent, source: str) -> Table:
    columns, codes, notes = build_columns(grid, values, options, precedent)
    pa.default_memory_pool().release_unused()  # Arrow would keep its working space, which numpy cannot reuse
    chosen = replace(
        grid.reading,
        # Setting the mark refuses numbers with the other one, so a file that mixes them could not be read again by it.
        decimal=None if values.mixed_marks else values.decimal,
        codes=codes,
        missing_codes=options.missing_codes,
        keep_rows=options.keep_rows,
        day_first=options.day_first,
    )
    above = [Skipped("above the table", ((1, grid.above),), grid.line_word)] if grid.above else []
    skipped = (*above, *sorted(grid.skipped, key=lambda skip: skip.runs))
    return Table(
        name,
        columns,
        chosen,
        _summary(grid, values.decimal, skipped),
        grid.notes + notes,
        _digest(source, grid, columns, chosen),
        grid.sheets,
        text_sample=grid.text_sample,
        skipped=skipped,
        lines=grid.lines,
        precedent=precedent,
    )


def _summary(grid: Grid, decimal: str, skipped: tuple[Skipped, ...]) -> str:
    how = [grid.format]
    if grid.reading.separator or decimal == ",":
        how.append(f"decimal {DECIMALS[decimal]}")
    if (row := grid.reading.header_row) is not None:
        how.append(f"names in row {row}" if row else "no header")
    return ", ".join(how) + (f"; skipped {listed(skipped)}." if skipped else ".")


def _digest(source: str, grid: Grid, columns: tuple[Column, ...], chosen: ReadOptions) -> str:
    """Of the source and of what came of reading it, so that an option that changes nothing leaves it as it is."""
    checksums = [None if column.numbers is None else int(column.numbers.view(np.uint64).sum()) for column in columns]
    shapes = [(column.name, column.missing, column.unit) for column in columns]
    encoding = chosen.encoding if grid.text_sample or not chosen.separator else None
    separator = chosen.separator if len(columns) > 1 else None
    rows = (int(grid.lines[0]), len(grid.lines))
    facts = (source, chosen.sheet, encoding, separator, chosen.day_first, rows, shapes, checksums)
    return hashlib.sha256(repr(facts).encode()).hexdigest()
