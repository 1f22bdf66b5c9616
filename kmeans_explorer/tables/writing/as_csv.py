"""Writing delimited text that a spreadsheet opens correctly and safely.

Arrow's own writer would put every cell in quotes, because they are all held as text.
"""

from functools import reduce
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats
from kmeans_explorer.tables.arrow_cells import as_text, bytes_of, is_numeric, may_start_with, offsets_of
from kmeans_explorer.tables.cells import NUMBER
from kmeans_explorer.tables.table import Column, Table
from kmeans_explorer.tables.threads import in_batches

_FORMULA = r"^[ \t\r\n]*[-+=@]"
_HARMLESS = rf"{NUMBER}|^[-+=@]+$|^[-+](?i:inf|infinity|∞)$"


def write_csv(table: Table, sink: BinaryIO) -> int:
    """Returns how many formulas were neutralised."""
    decimal = table.reading.decimal or "."
    separator = table.reading.separator or (";" if decimal == "," else ",")

    def render(rows: slice) -> tuple[pa.Buffer, int]:
        safe = [_defused(_text(column, rows, decimal), _numbers(column, rows)) for column in table.columns]
        fields = [_quoted(cells, separator) for cells, _ in safe]
        fields[-1] = pc.binary_join_element_wise(fields[-1], "\n", "")
        return bytes_of(pc.binary_join_element_wise(*fields, separator)), sum(count for _, count in safe)

    headings, formulas = _defused(_titles(table), None)
    if not all(map(_is_ascii, [pa.chunked_array([headings]), *(column.cells for column in table.columns)])):
        sink.write("\ufeff".encode())  # without it Excel takes UTF-8 for the system's own encoding
    sink.write(f"{separator.join(_quoted(headings, separator).to_pylist())}\n".encode())
    for lines, count in in_batches(table, render):
        sink.write(lines)
        formulas += count
    return formulas


def count_formulas(table: Table) -> int:
    def count(rows: slice) -> int:
        text = (column for column in table.columns if not is_numeric(column.cells.type))
        return sum(_defused(_text(column, rows, "."), _numbers(column, rows))[1] for column in text)

    return _defused(_titles(table), None)[1] + sum(in_batches(table, count))


def _titles(table: Table) -> pa.Array:
    return pa.array([column.title for column in table.columns])


def _text(column: Column, rows: slice, decimal: str) -> pa.Array:
    text = as_text(column.cells[rows])
    if decimal != "." and is_numeric(column.cells.type):
        text = pc.replace_substring(text, ".", decimal)
    elif decimal != "." and column.stored is not None:
        text = pc.if_else(pa.array(np.isnan(column.stored[rows])), text, pc.replace_substring(text, ".", decimal))
    return (text.fill_null("") if text.null_count else text).combine_chunks()


def _numbers(column: Column, rows: slice) -> Floats | None:
    return None if column.numbers is None else column.numbers[rows]


def _defused(cells: pa.Array, numbers: Floats | None) -> tuple[pa.Array, int]:
    """With an apostrophe before each formula, and how many there were. Numbers stay as they are."""
    suspects = np.arange(len(cells)) if numbers is None else np.flatnonzero(np.isnan(numbers))
    if len(suspects):
        suspects = suspects[may_start_with(cells, "-+=@ \t\r\n")[suspects]]
    if not len(suspects):
        return cells, 0
    text = cells.take(suspects)
    harmless = pc.match_substring_regex(pc.utf8_trim_whitespace(text), _HARMLESS)
    formulas = np.zeros(len(cells), bool)
    formulas[suspects] = pc.and_not(pc.match_substring_regex(text, _FORMULA), harmless).to_numpy(zero_copy_only=False)
    return pc.if_else(formulas, pc.binary_join_element_wise("'", cells, ""), cells), int(formulas.sum())


def _quoted(cells: pa.Array, separator: str) -> pa.Array:
    raw = bytes_of(cells).to_pybytes()
    marks = separator + '"\n\r' + "\t" * (separator == " ")
    needs = [pc.match_substring(cells, mark) for mark in marks if mark.encode() in raw]
    if separator == " " and not np.diff(offsets_of(cells)).all():
        needs.append(pc.equal(cells, ""))  # or the spaces on either side would run together
    if not needs:
        return cells
    wrapped = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
    return pc.if_else(reduce(pc.or_, needs), wrapped, cells)


def _is_ascii(cells: pa.ChunkedArray) -> bool:
    if is_numeric(cells.type):
        return True
    chunks = (np.frombuffer(bytes_of(chunk), np.uint8) for chunk in as_text(cells).chunks if len(chunk))
    return all(chunk.max(initial=0) < 128 for chunk in chunks)
