"""Reading a sheet of an Excel or OpenDocument workbook as a person sees it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from kmeans_core import Ints
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import Row
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.reading.delimited import HEAD_ROWS
from kmeans_explorer.tables.reading.objects import cell_text, column_of, shown
from kmeans_explorer.tables.reading.sheet_facts import SheetFacts, old_excel_facts, open_document_facts
from kmeans_explorer.tables.reading.unpack import OLD_EXCEL, opened_zip
from kmeans_explorer.tables.reading.xlsx_parts import XlsxParts
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import Column, NoRowsError, ReadOptions
from kmeans_explorer.wording import quoted, quoted_list

_HEAD_CELLS = 50_000
_GLIMPSED_ROWS = 60


@dataclass(frozen=True)
class Sheet:
    name: str
    rows: list[list[Any]]  # from the sheet's first, all of one width

    @property
    def head(self) -> list[Row]:
        first = next(at for at, row in enumerate(self.rows) if row.count(None) < len(row))
        count = max(20, min(HEAD_ROWS, _HEAD_CELLS // len(self.rows[0])))
        return [[]] * first + [list(map(cell_text, row)) for row in self.rows[first : first + count]]


class Workbook:
    def __init__(self, data: bytes) -> None:
        self._size = len(data)
        self._facts, self._decimal = _about(data)
        with _refusing_damage():
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in self._book.sheets_metadata if str(sheet.typ).endswith("WorkSheet")]
        self.names = tuple(sheet.name for sheet in sheets)
        self.visible = tuple(sheet.name for sheet in sheets if str(sheet.visible).endswith("Visible")) or self.names
        self._loaded: dict[str, tuple[CalamineSheet, SheetFacts]] = {}
        if not sheets:
            raise NoRowsError("The workbook has no sheet of cells.")

    def glimpse(self, name: str) -> tuple[list[str], int]:
        """Some of a sheet's first cells, and how many cells it has. One past a limit shows none."""
        try:
            cells, _ = self._load(name)
        except InputError:
            return [], self._facts(name).values or self._facts(name).size
        top = cells.to_python(nrows=_GLIMPSED_ROWS)
        return [cell_text(cell) for row in top for cell in row[:200]], cells.height * cells.width

    def sheet(self, name: str) -> Sheet:
        if name not in self.names:
            raise InputError(f"The workbook has no sheet {quoted(name)}. It has {quoted_list(self.names)}.")
        cells, facts = self._load(name)
        self._loaded.clear()
        if cells.start is None:
            raise NoRowsError(f"Sheet {quoted(name)} is empty.")
        check_shape(cells.height, cells.width)
        top, left = cells.start
        blank = [None] * cells.width
        rows: list[list[Any]] = [blank] * top + cells.to_python(preserve_errors=True, empty_as_none=True)
        height, columns = len(rows), range(left, left + cells.width)
        for (row, column), number_format in facts.formats:
            if top <= row < height and column in columns:
                rows[row][column - left] = shown(rows[row][column - left], number_format)
        merges = cells.merged_cell_ranges if facts.merges is None else facts.merges
        for (first, column), (last, _) in merges:
            if top <= first < height and column in columns:
                for below in rows[first + 1 : last + 1]:
                    if below != blank and below[column - left] is None:
                        below[column - left] = rows[first][column - left]
        return Sheet(name, rows)

    def grid(self, sheet: Sheet, layout: Layout) -> Grid:
        def columns_at(lines: Ints) -> list[Column]:
            rows = [sheet.rows[line - 1] for line in lines.tolist()]
            cells = zip(*rows, strict=True) if rows else [()] * len(layout.headings)
            return list(map(column_of, layout.headings, cells))

        lines = np.arange(layout.start, len(sheet.rows)) + 1
        return Grid(
            columns_at(lines),
            lines,
            f"Workbook, sheet {quoted(sheet.name)}",
            ReadOptions(decimal=self._decimal, header_row=layout.header_row, sheet=sheet.name),
            above=layout.start - bool(layout.header_row),
            sheets=self.names,
            retyped=columns_at,
        )

    def _load(self, name: str) -> tuple[CalamineSheet, SheetFacts]:
        if name not in self._loaded:
            facts = self._facts(name)
            facts.check(self._size)
            with _refusing_damage():
                self._loaded[name] = self._book.get_sheet_by_name(name, load_merged_cells=facts.merges is None), facts
        return self._loaded[name]


def _about(data: bytes) -> tuple[Callable[[str], SheetFacts], str | None]:
    """The facts of each sheet by its name, and the decimal mark that an export of ours remembers."""
    if data.startswith(OLD_EXCEL):
        sheets = list(old_excel_facts(data))
    else:
        with opened_zip(data) as archive:
            if "xl/workbook.bin" in archive.namelist():
                raise InputError("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx.")
            content = archive.read("content.xml") if "content.xml" in archive.namelist() else None
        if content is None:
            parts = XlsxParts(data)
            return parts.facts, parts.decimal()
        sheets = open_document_facts(content, len(data))
    return lambda name: next((facts for facts in sheets if facts.name == name), SheetFacts(name)), None


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError as error:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from error
    except (CalamineError, OSError) as error:
        if "Cell limit" in str(error):
            raise InputError("A sheet spans too many cells. Delete far-away cells, or save it as CSV.") from error
        raise InputError("The file is a damaged workbook, or no workbook at all. Save it again from Excel.") from error
