"""Which typed cells can be stored as numbers, in formats that have types, without losing anything."""

from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_explorer.tables.arrow_cells import holds
from kmeans_explorer.tables.table import Column, ReadOptions

# Fifteen digits is what Excel keeps; a leading zero or plus marks a code.
_EXACT = r"^ *-?(?:0|[1-9][0-9]{0,14})(?:[%s][0-9]{1,20})?(?:[eE][-+]?[0-9]{1,2})? *$"
_CODE = r"^ *(?:0[0-9]|[0-9]{16})"


def exact_numbers(column: Column, reading: ReadOptions) -> pa.ChunkedArray | None:
    """For a column of text, null at the cells that must stay text; None if they all must."""
    if column.stored is not None:
        return pa.chunked_array([pa.array(column.stored, mask=np.isnan(column.stored))])
    if column.numbers is None or reading.separator is None:  # what a workbook holds as text stays text
        return None
    if not pa.types.is_string(column.cells.type):  # worked out from the file, as a customer's total is
        return None
    if reading.decimal is None:  # the file mixes both marks, so 1.234 may not be what it seems
        return None
    cells, decimal = column.cells, reading.decimal
    exact = pc.match_substring_regex(cells, _EXACT % decimal)
    if not pc.all(exact).as_py():
        if pc.any(pc.match_substring_regex(cells.filter(pc.invert(exact)), _CODE)).as_py():
            return None
        cells = pc.if_else(exact, cells, None)
    plain = cells if decimal == "." else pc.replace_substring(cells, decimal, ".")
    plain = pc.ascii_trim(plain, " ") if holds(plain, " ") else plain
    numbers = plain.cast(pa.float64())
    return None if _merges_cells(plain, numbers) else numbers


def stored_cells(column: Column, reading: ReadOptions) -> pa.ChunkedArray:
    """As numbers if every cell is one or is empty. A single "NA" or "007" keeps the column as it was typed."""
    numbers = None if column.number_format else exact_numbers(column, reading)
    if numbers is None:
        return column.cells
    others = column.cells.filter(numbers.is_null()) if numbers.null_count else None
    if others and pc.any(pc.not_equal(pc.ascii_trim(others, " "), "")).as_py():
        return column.cells
    return numbers if any(holds(column.cells, mark) for mark in ".,eE") else numbers.cast(pa.int64())


def _merges_cells(plain: pa.ChunkedArray, numbers: pa.ChunkedArray) -> bool:
    """Whether different cells stand for one number, as the part codes 1.1 and 1.10 do."""
    roundabout = [pc.match_substring(plain, mark) for mark in "eE" if holds(plain, mark)]
    if holds(plain, "."):
        roundabout.append(pc.ends_with(plain, "0"))
    if not roundabout:
        return False
    alike = pc.is_in(numbers, numbers.filter(reduce(pc.or_, roundabout)).unique())
    return len(plain.filter(alike).unique()) > len(numbers.filter(alike).unique())
