"""Reading a sheet of an Excel or OpenDocument workbook."""

import io
import re
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from kmeans_core import Floats
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.body import data_rows, used_columns
from kmeans_explorer.tables.cells import cell_text, kind_of, typed_cells
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.header import HEAD_ROWS, find_header
from kmeans_explorer.tables.rows import SAMPLE_COLUMNS, SAMPLE_ROWS, Pattern
from kmeans_explorer.tables.sheet_span import TOO_FAR, check_spans
from kmeans_explorer.tables.size import check_shape
from kmeans_explorer.tables.table import DECIMAL_PROPERTY, NoRowsError, NoSheetError, ReadOptions
from kmeans_explorer.tables.unpack import ZIP, opened_zip
from kmeans_explorer.wording import quoted, quoted_list

_PROPERTIES = "docProps/custom.xml"


def read_workbook(data: bytes, options: ReadOptions) -> Grid:
    check_spans(data)
    try:
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            sheets = tuple(sheet.name for sheet in book.sheets_metadata if str(sheet.typ).endswith("WorkSheet"))
            sheet = _chosen_sheet(book, sheets, options.sheet)
    except PasswordError as error:
        raise InputError("The workbook is protected by a password. Save a copy without one.") from error
    except (CalamineError, OSError) as error:
        if "Cell limit" in str(error):
            raise InputError(f"A sheet spans {TOO_FAR}") from error
        raise InputError("The file is a damaged workbook, or no workbook at all. Save it again from Excel.") from error
    if sheet.start is None:
        raise NoRowsError(f"Sheet {quoted(sheet.name)} is empty.")

    check_shape(sheet.height, sheet.width)
    margin = sheet.start[0]
    rows: list[list[Any]] = [[]] * margin + sheet.to_python(preserve_errors=True, empty_as_none=True)
    head = [
        [cell_text(cell) for cell in row] for row in rows[: margin + max(20, min(HEAD_ROWS, 50_000 // sheet.width))]
    ]
    pattern = Pattern(head)
    header = find_header(head, pattern, options.header_row)
    body = rows[header.start :]
    typed = _columns(body, sheet.width)
    kept, skipped = data_rows([cells for cells, _ in typed], header, pattern)
    if len(kept) < len(body):  # without a label such as "Total", a column may be all of one type
        typed = _columns([body[at] for at in kept], sheet.width)
    headings = header.headings or [""] * sheet.width
    used = used_columns(headings, [cells for cells, _ in typed])
    return Grid(
        headings[used],
        [cells for cells, _ in typed[used]],
        ReadOptions(decimal=_stored_decimal(data), header_row=header.row, sheet=sheet.name),
        f"Workbook, sheet {quoted(sheet.name)}",
        lambda row: f"row {header.start + kept[row] + 1}",
        skipped,
        stored={at: numbers for at, (_, numbers) in enumerate(typed[used]) if numbers is not None},
        sheets=sheets,
    )


def _stored_decimal(data: bytes) -> str | None:
    if not data.startswith(ZIP):
        return None
    with opened_zip(data) as archive:
        properties = archive.read(_PROPERTIES).decode(errors="replace") if _PROPERTIES in archive.namelist() else ""
    found = re.search(rf'name="{DECIMAL_PROPERTY}"><vt:lpwstr>([.,])<', properties)
    return found[1] if found else None


def _chosen_sheet(book: CalamineWorkbook, sheets: tuple[str, ...], name: str | None) -> CalamineSheet:
    """By default the first visible sheet that has at least half as many numbers as any other."""
    if name is not None:
        if name not in sheets:
            raise NoSheetError(f"The workbook has no sheet {quoted(name)}. It has {quoted_list(sheets)}.")
        return book.get_sheet_by_name(name, load_merged_cells=False)
    hidden = {sheet.name for sheet in book.sheets_metadata if str(sheet.visible).endswith("Hidden")}
    contenders: list[tuple[float, CalamineSheet]] = []
    for name in [name for name in sheets if name not in hidden] or sheets:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        contenders.append((_numbers_in(sheet), sheet))
        most = max(numbers for numbers, _ in contenders)
        contenders = [(numbers, sheet) for numbers, sheet in contenders if 2 * numbers >= most]
    if not contenders:
        raise NoRowsError("The workbook has no sheet of cells.")
    return contenders[0][1]


def _numbers_in(sheet: CalamineSheet) -> float:
    """An estimate from the first rows. Other cells count a little, so that an empty sheet comes last."""
    cells = [cell for row in sheet.to_python(nrows=SAMPLE_ROWS) for cell in row[:SAMPLE_COLUMNS]]
    weights = [1 if kind_of(text) in ("number", "quantity") else 0.01 for text in map(cell_text, cells) if text]
    return sum(weights) / max(1, len(cells)) * sheet.height * sheet.width


def _columns(rows: list[list[Any]], width: int) -> list[tuple[pa.ChunkedArray, Floats | None]]:
    return [typed_cells(cells) for cells in (zip(*rows, strict=True) if rows else [()] * width)]
