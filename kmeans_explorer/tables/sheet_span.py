"""Refusing a sheet that spans too many cells before it is loaded.

The workbook reader makes room for the whole rectangle around a sheet's values, so one value typed in a far corner
would ask for more memory than there is. The size that a sheet states for itself cannot be relied on.
"""

import re
from collections.abc import Iterable, Iterator
from zipfile import ZipFile

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.unpack import BLOCK, ZIP, opened_zip

TOO_FAR = f"more than the limit of {limits.MAX_SHEET_CELLS:,} cells. Delete far-away cells, or save it as CSV."

_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(?:(?P<cell>(?:covered-)?table-cell)|(?P<row>table-row)|table)[ />][^<>]*")
_EXCEL_VALUE = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Za-z]+)([0-9]+)["'][^>]*+(?<!/)>""")
# Columns A to Z and fewer than a million rows are within the limit.
_OUTLYING = re.compile(rb""" r=["'](?:[A-Za-z]{2}|[A-Za-z][0-9]{7})""")


def check_spans(data: bytes) -> None:
    if not data.startswith(ZIP):
        return  # the old .xls format has room for fewer cells than the limit
    with opened_zip(data) as archive:
        if "xl/workbook.bin" in archive.namelist():
            raise InputError("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx.")
        for name in archive.namelist():
            if name == "content.xml":
                _check(_open_document_corners(archive.read(name)))
            elif re.search(r"worksheets/.*\.xml$", name) and any(map(_OUTLYING.search, _blocks(archive, name))):
                _check(_excel_corners(_blocks(archive, name)))


def _check(corners: Iterable[tuple[int, int]]) -> None:
    for rows, columns in corners:
        if rows * columns > limits.MAX_SHEET_CELLS:
            raise InputError(f"A sheet has values as far as row {rows:,} and column {columns:,}, which spans {TOO_FAR}")


def _blocks(archive: ZipFile, name: str) -> Iterator[bytes]:
    """They overlap, so that no tag is cut in two."""
    block = b""
    with archive.open(name) as sheet:
        while more := sheet.read(BLOCK):
            block = block[-1000:] + more
            yield block


def _excel_corners(blocks: Iterator[bytes]) -> Iterator[tuple[int, int]]:
    last_row = last_column = 0
    for cells in filter(None, map(_EXCEL_VALUE.findall, blocks)):
        columns, rows = zip(*cells, strict=True)
        last_row = max(last_row, *map(int, set(rows)))
        last_column = max(last_column, *map(_column_number, set(columns)))
        yield last_row, last_column


def _open_document_corners(content: bytes) -> Iterator[tuple[int, int]]:
    """Cells have no addresses here: rows and cells follow one another, and say how often they repeat."""
    row = column = last_column = 0
    for tag in _OPEN_DOCUMENT_TAG.finditer(content):
        repeated = re.search(rb"repeated=.([0-9]+)", tag[0])
        times = int(repeated[1]) if repeated else 1
        if tag["cell"]:
            column += times
            if b"value-type" in tag[0]:
                last_column = max(last_column, column)
                yield row, last_column
        elif tag["row"]:
            row, column = row + times, 0
        else:
            row = last_column = 0


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
