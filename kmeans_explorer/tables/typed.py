"""Which typed cells can be stored as numbers, in formats that have types, without losing anything."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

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
    cells, decimal = column.cells, reading.decimal or "."
    exact = pc.match_substring_regex(cells, _EXACT % decimal)
    if not pc.all(exact).as_py():
        if pc.any(pc.match_substring_regex(cells.filter(pc.invert(exact)), _CODE)).as_py():
            return None
        cells = pc.if_else(exact, cells, None)
    plain = pc.ascii_trim(cells if decimal == "." else pc.replace_substring(cells, decimal, "."), " ")
    return plain.cast(pa.float64())
