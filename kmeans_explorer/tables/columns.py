"""From a grid's cells to Columns: their numbers, their gaps, and what a person should be told about them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa

from kmeans_core import Floats, Ints
from kmeans_explorer.tables.cells import as_text, is_numeric, without_gaps
from kmeans_explorer.tables.decimal_mark import Evidence, mark_in, proven_mark, settle_decimal
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.header import unique_names
from kmeans_explorer.tables.missing_codes import find_codes
from kmeans_explorer.tables.numbers import Numbers, finite, parse_numbers
from kmeans_explorer.tables.table import DECIMALS, Codes, Column, ReadOptions
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.wording import counted, listed, quoted, quoted_list

_COLUMNS_NOTED = 10


def build_columns(grid: Grid, options: ReadOptions) -> tuple[tuple[Column, ...], ReadOptions, tuple[str, ...]]:
    """The columns, every choice that was made in reading them, and notes."""
    names = unique_names(grid.headings)
    parsed, decimal = _parse_all(grid, names, options.decimal)
    notes = [
        *_cell_notes(
            grid, names, {name: n.strays for name, n in parsed.items()}, "Not a number, so counted as missing"
        ),
        *_cell_notes(grid, names, {name: n.bounds for name, n in parsed.items()}, "Read as the limit that it states"),
    ]
    if options.decimal is None:
        notes += _doubt_notes(parsed, decimal)
    numbers = {name: found.values for name, found in parsed.items()}
    if grid.unreliable:
        shifted = np.isin(np.arange(len(grid.columns[0])), grid.unreliable)
        numbers = {name: np.where(shifted, np.nan, values) for name, values in numbers.items()}
    codes = find_codes(numbers, options.codes) if options.missing_codes else ()
    notes += _code_notes(codes, numbers)
    for name, code in codes:
        numbers[name] = np.where(numbers[name] == code, np.nan, numbers[name])
    columns = tuple(
        Column(
            name,
            cells,
            numbers.get(name),
            _count_missing(cells, numbers.get(name)),
            heading if grid.reading.header_row != 0 and heading != name else None,
            grid.stored.get(at),
        )
        for at, (name, heading, cells) in enumerate(zip(names, grid.headings, grid.columns, strict=True))
    )
    reading = replace(grid.reading, decimal=decimal, missing_codes=options.missing_codes, codes=codes)
    return columns, reading, tuple(notes)


def _parse_all(grid: Grid, names: list[str], chosen: str | None) -> tuple[dict[str, Numbers], str]:
    """Each column is read on its own evidence; then again, if the file's decimal mark changes anything."""

    def parse(at: int, decimal: str | None = None) -> Numbers | None:
        return _numbers(grid.columns[at], decimal, grid.stored.get(at))

    def reconsider(at: int) -> Numbers | None:
        own = evidence.get(names[at], Evidence())
        differs = (own.doubt and decimal != ".") or (overruled and own.mark not in (None, decimal))
        return parse(at, decimal) if differs else first[at]

    positions, rows = range(len(names)), len(grid.columns[0])
    first = in_threads(parse, positions, rows)
    evidence = {name: found.evidence for name, found in zip(names, first, strict=True) if found}
    decimal = chosen or grid.reading.decimal or settle_decimal(evidence, grid.reading.separator)
    overruled = chosen not in (None, proven_mark(evidence))
    final = in_threads(reconsider, positions, rows)
    return {name: found for name, found in zip(names, final, strict=True) if found}, decimal


def _numbers(cells: pa.ChunkedArray, decimal: str | None, stored: Floats | None) -> Numbers | None:
    if cells.type == pa.string():
        return parse_numbers(cells, decimal, stored)
    if not is_numeric(cells.type):
        return None
    values = finite(cells.cast(pa.float64(), safe=False).to_numpy())
    return None if np.isnan(values).all() else Numbers(values, Evidence())


def _count_missing(cells: pa.ChunkedArray, numbers: Floats | None) -> int:
    if numbers is not None:
        return int(np.count_nonzero(np.isnan(numbers)))
    may_spell_gaps = cells.type == pa.string() or pa.types.is_floating(cells.type)
    return (without_gaps(as_text(cells)) if may_spell_gaps else cells).null_count


def _cell_notes(grid: Grid, names: list[str], rows: dict[str, Ints], remark: str) -> Iterator[str]:
    """Shows the first of each column's `rows`, as typed and with their places."""

    def shown(cells: pa.ChunkedArray, rows: Ints) -> str:
        return listed(rows.tolist(), 5, lambda row: f"{quoted(cells[row].as_py())} ({grid.place(row)})")

    affected = [(name, cells) for name, cells in zip(names, grid.columns, strict=True) if len(rows.get(name, ()))]
    for name, cells in affected[:_COLUMNS_NOTED]:
        yield f"{remark} in {quoted(name)}: {shown(cells, rows[name])}."
    if rest := [name for name, _ in affected[_COLUMNS_NOTED:]]:
        yield f"The same goes for cells in {quoted_list(rest)}."


def _doubt_notes(parsed: dict[str, Numbers], decimal: str) -> Iterator[str]:
    """Says how 1,234 was read where the other cells do not prove it."""
    if len({found.evidence.mark for found in parsed.values()} - {None}) == 1:
        return
    for name, found in parsed.items():
        if (doubt := found.evidence.doubt) and "," in (mark_in(doubt), decimal):
            meaning = "the decimal mark" if mark_in(doubt) == decimal else "a thousands mark"
            yield (
                f"In {doubt.strip()} (column {quoted(name)}) the {DECIMALS[mark_in(doubt)]} is read as {meaning}. "
                "If that is wrong, set the decimal mark."
            )
            return


def _code_notes(codes: Codes, numbers: dict[str, Floats]) -> Iterator[str]:
    for code in dict.fromkeys(code for _, code in codes):
        names = [name for name, its_code in codes if its_code == code]
        count = sum(int(np.count_nonzero(numbers[name] == code)) for name in names)
        yield (
            f"{code:g} lies far outside the other values, so it is read as a code for missing: "
            f"{counted(count, 'cell')} in {quoted_list(names)}."
        )
