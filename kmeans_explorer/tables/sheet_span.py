"""Refusing a sheet that spans too many cells before it is loaded.

The workbook reader makes room for the whole rectangle around a sheet's values, so one value typed in a far corner
would ask for more memory than there is. The size that a sheet states for itself cannot be relied on.
"""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import IO

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.unpack import BLOCK, DAMAGED, ZIP, ZIP_ERRORS

_CELL = re.compile(rb"""<(?:\w+:)?c [^>]*?\br=["']([A-Za-z]+)([0-9]+)["'][^>]*+(?<!/)>""")
# Columns A to Z and fewer than a million rows are within the limit.
_OUTLYING = re.compile(rb""" r=["'](?:[A-Za-z]{2}|[A-Za-z][0-9]{7})""")


def check_spans(data: bytes) -> None:
    if not data.startswith(ZIP):
        return  # the old .xls format has room for fewer cells than the limit
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.bin" in archive.namelist():
                raise InputError("Binary workbooks (.xlsb) cannot be read. Save it as .xlsx.")
            for name in archive.namelist():
                if "worksheets/" in name.lower() and name.lower().endswith(".xml"):
                    with archive.open(name) as sheet:
                        outlying = any(map(_OUTLYING.search, _blocks(sheet)))
                    if outlying:
                        with archive.open(name) as sheet:
                            _check_span(sheet)
    except InputError:
        raise
    except ZIP_ERRORS as error:
        raise InputError(DAMAGED) from error


def _blocks(sheet: IO[bytes]) -> Iterator[bytes]:
    """They overlap, so that no tag is cut in two."""
    block = b""
    while more := sheet.read(BLOCK):
        block = block[-1000:] + more
        yield block


def _check_span(sheet: IO[bytes]) -> None:
    last_column, last_row = b"A", 1
    for block in _blocks(sheet):
        if cells := _CELL.findall(block):
            columns, rows = zip(*cells, strict=True)
            last_column = max({last_column, *columns}, key=_column_number)
            last_row = max(last_row, *map(int, set(rows)))
        if _column_number(last_column) * last_row > limits.MAX_SHEET_CELLS:
            raise InputError(
                f"A sheet has values as far as column {last_column.decode()} and row {last_row:,}, which spans more "
                f"than the limit of {limits.MAX_SHEET_CELLS:,} cells. Delete far-away cells, or save it as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))
