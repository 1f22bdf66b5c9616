"""What the workbook library does not tell: how much room a sheet will need, and how its cells are shown.

The library makes room for the whole rectangle around a sheet's values, and spells out each repeat of a text, so a
small file can ask for more memory than there is. The size that a sheet states for itself cannot be relied on.
"""

import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from html import unescape

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.reading.objects import changes_meaning
from kmeans_explorer.tables.size import check_unpacked
from kmeans_explorer.wording import quoted

Place = tuple[int, int]  # a row and a column, from 0

_TAG = re.compile(
    rb"<table:(?:(?P<cell>(?:covered-)?table-cell)|(?P<row>table-row)|table)(?=[ />])(?P<attributes>[^<>]*)>"
    rb"(?:\s*<text:p>(?P<text>[^<]*))?"
)


@dataclass
class SheetFacts:
    name: str
    size: int = 0  # of its part of the file, unpacked
    rows: int = 0  # as far as there are values; 0 if that is surely within the limit
    columns: int = 0
    values: int = 0
    text_size: int = 0
    formats: Iterable[tuple[Place, str]] = ()  # those that change a number's meaning
    merges: list[tuple[Place, Place]] | None = None  # None where the library tells them

    @property
    def most_cells(self) -> int:
        return min(limits.MAX_SHEET_CELLS, max(limits.ALWAYS_SHEET_CELLS, self.size))

    def check(self, packed: int) -> None:
        check_unpacked(self.text_size, packed)
        if self.rows * self.columns > self.most_cells:
            raise InputError(
                f"Sheet {quoted(self.name)} has values as far as row {self.rows:,} and column {self.columns:,}, which "
                f"spans more than its limit of {self.most_cells:,} cells. Delete far-away cells, or save it as CSV."
            )


def old_excel_facts(data: bytes) -> Iterator[SheetFacts]:
    import xlrd

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
    except Exception as error:  # xlrd meets damage with errors of every class
        raise InputError("The workbook is damaged, or protected by a password. Save it again from Excel.") from error
    codes = [getattr(book.format_map.get(style.format_key), "format_str", None) or "" for style in book.xf_list]
    styles = {at: code for at, code in enumerate(codes) if changes_meaning(code)}
    for sheet in book.sheets():
        cells = [((row, at), cell) for row in range(sheet.nrows) for at, cell in enumerate(sheet.row(row))]
        text_size = sum(len(cell.value) for _, cell in cells if isinstance(cell.value, str))
        formats = [(place, styles[cell.xf_index]) for place, cell in cells if cell.xf_index in styles]
        yield SheetFacts(sheet.name, text_size=text_size, formats=formats)


def open_document_facts(content: bytes, packed: int) -> list[SheetFacts]:
    """Cells have no addresses here: rows and cells follow one another, and say how often they repeat."""
    sheets: list[SheetFacts] = []
    for tag in _TAG.finditer(content):
        attributes = tag["attributes"].decode(errors="replace")
        times = _count("repeated", attributes)
        if not tag["cell"] and not tag["row"]:
            name = re.search(r'table:name="([^"]*)', attributes)
            formats: list[tuple[Place, str]] = []
            merges: list[tuple[Place, Place]] = []
            sheet = SheetFacts(unescape(name[1]) if name else "", len(content), formats=formats, merges=merges)
            sheets.append(sheet)
            rows, column = range(0), 0
        elif sheets and tag["row"]:
            rows, column = range(rows.stop, rows.stop + times), 0
        elif sheets:
            columns, column = range(column, column + times), column + times
            if "value-type" not in attributes:
                continue
            sheet.rows, sheet.columns = rows.stop, max(sheet.columns, column)
            sheet.text_size += len(tag["text"] or b"") * len(rows) * times
            sheet.check(packed)  # the library loads every sheet of this format at once
            if code := _format_shown(attributes, tag["text"] or b""):
                formats += [((row, at), code) for row in rows for at in columns]
            if (height := _count("rows-spanned", attributes)) > 1:
                merges.append(((rows.start, columns.start), (rows.start + height - 1, columns.start)))
    return sheets


def _count(name: str, attributes: str) -> int:
    found = name in attributes and re.search(f"{name}=.([0-9]{{1,12}})", attributes)
    return int(found[1]) if found else 1


def _format_shown(attributes: str, text: bytes) -> str:
    if 'value-type="percentage"' in attributes:
        return "0.0%"
    if time := re.search(r'time-value="PT([0-9]+)H([0-9]+)M', attributes):
        figures = [int(figure) for figure in re.findall(rb"[0-9]{1,9}", text)]
        return "[h]:mm:ss" if len(figures) != 2 else "[h]:mm" if figures == list(map(int, time.groups())) else "mm:ss"
    if text in (b"TRUE", b"FALSE"):
        return "boolean"
    return "0" * len(text) if text.isdigit() and text.startswith(b"0") and len(text) > 1 else ""
