"""Writing a workbook.

XlsxWriter makes the file, its header row and any further sheets. It takes a Python call for each cell and keeps
sixteen digits of a number, so the table's rows are rendered by Arrow and set into the first sheet.
"""

import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.arrow_cells import as_text, bytes_of, is_numeric, seconds_of
from kmeans_explorer.tables.table import DECIMAL_PROPERTY, Column, Table
from kmeans_explorer.tables.threads import in_batches, in_threads
from kmeans_explorer.tables.writing.typed import exact_numbers
from kmeans_explorer.wording import quoted

EXCEL_ROWS = 1_048_576
EXCEL_COLUMNS = 16_384
EXCEL_CHARACTERS = 32_767

_FIRST_SHEET = "xl/worksheets/sheet1.xml"
_DATE_FORMATS = {"date": "yyyy-mm-dd", "timestamp": "yyyy-mm-dd hh:mm:ss", "time": "hh:mm:ss", "duration": "[h]:mm:ss"}
_FORMATTED = r"[%:]|^0[0-9]|^[0-9]+[- ][0-9]"  # text that a number would not show as without its format
_DAYS_TO_1970 = 25_569
_FIRST_TRUE_DAY = 61  # Excel believes in 29 February 1900
_UNPRINTABLE = r"[\x00-\x08\x0b\x0c\x0e-\x1f\x{fffe}\x{ffff}]"


def write_xlsx(table: Table, sink: BinaryIO, sheets: Mapping[str, Sequence[Sequence[object]]]) -> None:
    check_fits(table)
    frame, styles = _frame(table, sheets)
    numbers = in_threads(lambda column: exact_numbers(column, table.reading), table.columns, table.rows)

    def render(rows: slice) -> pa.Buffer:
        row = pa.array(np.arange(rows.start, rows.stop) + 2).cast(pa.string())
        parts = []
        for at, column in enumerate(table.columns):
            exact = numbers[at]
            content = _content((column.cells if exact is None else exact)[rows], styles)
            if column.number_format:
                is_formatted = pc.match_substring_regex(column.cells[rows], _FORMATTED)
                content = pc.if_else(is_formatted, _styled(content, styles[column.number_format]), content)
            if exact is not None and content.null_count:
                content = pc.coalesce(content, _content(column.cells[rows], styles))
            parts.append(_joined(f'<c r="{xl_col_to_name(at)}', row, content, "</c>").fill_null(""))
        return bytes_of(_joined('<row r="', row, '">', *parts, "</row>").combine_chunks())

    with zipfile.ZipFile(sink, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book:
        for name in frame.namelist():
            if name != _FIRST_SHEET:
                book.writestr(name, frame.read(name))
        span = f'<dimension ref="A1:{xl_col_to_name(len(table.columns) - 1)}{table.rows + 1}"/>'.encode()
        top, end, bottom = re.sub(b"<dimension [^>]*>", span, frame.read(_FIRST_SHEET)).partition(b"</sheetData>")
        size = sum(column.cells.nbytes + 80 * table.rows for column in table.columns)
        with book.open(_FIRST_SHEET, "w", force_zip64=size > zipfile.ZIP64_LIMIT) as sheet:
            sheet.write(top)
            for rows in in_batches(table, render):
                sheet.write(rows)
            sheet.write(end + bottom)


def check_fits(table: Table, more_columns: int = 0) -> None:
    if table.rows >= EXCEL_ROWS or len(table.columns) + more_columns > EXCEL_COLUMNS:
        raise InputError(
            f"An Excel sheet holds {EXCEL_ROWS - 1:,} rows and {EXCEL_COLUMNS:,} columns, and this table has "
            f"{table.rows:,} and {len(table.columns):,}. Choose CSV or Parquet."
        )
    for column in filter(_has_overlong_cell, table.columns):
        raise InputError(
            f"An Excel cell holds {EXCEL_CHARACTERS:,} characters, and column {quoted(column.name)} has a longer one. "
            "Choose CSV or Parquet."
        )


def _has_overlong_cell(column: Column) -> bool:
    return column.cells.type == pa.string() and (pc.max(pc.utf8_length(column.cells)).as_py() or 0) > EXCEL_CHARACTERS


def _frame(table: Table, sheets: Mapping[str, Sequence[Sequence[object]]]) -> tuple[zipfile.ZipFile, dict[str, int]]:
    """The workbook without the table's rows, and the number of the style for each kind of date or format."""
    file = io.BytesIO()
    options = {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False, "nan_inf_to_errors": True}
    with Workbook(file, options) as book:
        book.set_custom_property(DECIMAL_PROPERTY, table.reading.decimal or ".")
        bold = book.add_format({"bold": True})
        patterns = _DATE_FORMATS | {own: own for column in table.columns if (own := column.number_format)}
        formats = {kind: book.add_format({"num_format": pattern}) for kind, pattern in patterns.items()}
        data = book.add_worksheet("Data")
        data.freeze_panes(1, 0)
        for at, column in enumerate(table.columns):
            data.write_string(0, at, column.title, bold)
            widest = max(len(text) for text in [column.title, *column.text(range(min(20, table.rows)))])
            data.set_column(
                at, at, min(40, max(9, widest + 2)), formats.get(column.number_format or _date_kind(column.cells.type))
            )
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))  # even {=A1} is text
            for at, row in enumerate(rows):
                sheet.write_row(at, 0, row, None if at else bold)
            sheet.autofit()
    return zipfile.ZipFile(file), {kind: format.xf_index for kind, format in formats.items()}


def _date_kind(type: pa.DataType) -> str:
    if pa.types.is_timestamp(type):
        return "" if type.tz else "timestamp"  # Excel has no time zones, so those times stay text
    if pa.types.is_duration(type):
        return "duration"
    return "date" if pa.types.is_date(type) else "time" if pa.types.is_time(type) else ""


def _days(cells: pa.ChunkedArray, kind: str) -> pa.ChunkedArray:
    """Excel's count of days; null before it begins."""
    if kind == "duration":
        days = pc.divide(seconds_of(cells), 86_400)
        return pc.if_else(pc.less(days, 0), None, days)
    fine = cells.cast(pa.time64("us") if kind == "time" else pa.timestamp("us"), safe=False)
    days = pc.divide(fine.cast(pa.int64()).cast(pa.float64(), safe=False), 86_400e6)
    if kind == "time":
        return days
    days = pc.add(days, _DAYS_TO_1970)
    return pc.if_else(pc.less(days, _FIRST_TRUE_DAY), None, days)


def _content(cells: pa.ChunkedArray, styles: dict[str, int]) -> pa.ChunkedArray:
    """Each cell's XML from the end of its address to its closing tag; null for an empty cell."""
    if pa.types.is_boolean(cells.type):
        return _joined('" t="b"><v>', cells.cast(pa.int8()).cast(pa.string()), "</v>")
    text = as_text(cells)
    if kind := _date_kind(cells.type):
        days = _days(cells, kind)
        fits, typed = days.is_valid(), _joined(f'" s="{styles[kind]}"><v>', as_text(days), "</v>")
    elif is_numeric(cells.type):
        size = pc.abs(cells.cast(pa.float64(), safe=False))
        fits = pc.is_finite(size) if pa.types.is_floating(cells.type) else pc.less(size, 1e15)
        typed = _joined('"><v>', text, "</v>")
    else:
        return _inline(text)
    return typed if pc.all(fits).as_py() else pc.if_else(fits, typed, _inline(text))


def _styled(content: pa.ChunkedArray, style: int) -> pa.ChunkedArray:
    return _joined(f'" s="{style}', content)


def _inline(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """Stored as text, so nothing in it is ever run as a formula."""
    if pc.any(pc.match_substring_regex(text, rf"[&<>\r_]|{_UNPRINTABLE}")).as_py():
        text = pc.replace_substring_regex(text, "_x[0-9A-Fa-f]{4}_", r"_x005F\0")
        for old, new in [("&", "&amp;"), ("<", "&lt;"), (">", "&gt;"), ("\r", "&#13;")]:
            text = pc.replace_substring(text, old, new)
        for odd in set("".join(text.filter(pc.match_substring_regex(text, _UNPRINTABLE)).to_pylist())):
            if (odd < " " and odd not in "\t\n") or odd in "\ufffe\uffff":
                text = pc.replace_substring(text, odd, f"_x{ord(odd):04X}_")
    text = pc.if_else(pc.equal(text, ""), None, text)
    return _joined('" t="inlineStr"><is><t xml:space="preserve">', text, "</t></is>")


def _joined(*parts: pa.Array | pa.ChunkedArray | str) -> pa.ChunkedArray:
    return pc.binary_join_element_wise(*parts, "")
