"""From a grid's cells to Columns: their numbers, their gaps, and what a person should be told about them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
import pyarrow as pa

from kmeans_core import Floats, Ints
from kmeans_explorer.notes import Note
from kmeans_explorer.tables.cells import as_text, is_numeric, loose_name, without_gaps
from kmeans_explorer.tables.decimal_mark import Evidence, mark_in, proven_mark, settle_decimal
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.header import unique_names
from kmeans_explorer.tables.missing_codes import find_codes
from kmeans_explorer.tables.numbers import Numbers, finite, parse_numbers
from kmeans_explorer.tables.reading_notes import SHOWN, DoubtfulMark, MissingCode, MoreOddCells, OddCells
from kmeans_explorer.tables.table import Codes, Column, Precedent, ReadOptions
from kmeans_explorer.tables.threads import in_threads

_COLUMNS_NOTED = 10


def build_columns(
    grid: Grid, options: ReadOptions, precedent: Precedent | None
) -> tuple[tuple[Column, ...], ReadOptions, tuple[Note, ...]]:
    """The columns, every choice that was made in reading them, and notes."""
    names = unique_names(grid.headings)
    parsed, decimal = _parse_all(grid, names, options.decimal, precedent or Precedent())
    notes: list[Note] = [
        *_cell_notes(grid, names, {name: n.strays for name, n in parsed.items()}, "stray"),
        *_cell_notes(grid, names, {name: n.bounds for name, n in parsed.items()}, "limit"),
    ]
    if options.decimal is None:
        notes += _doubt_notes(parsed, decimal)
    numbers = {name: found.values for name, found in parsed.items()}
    if grid.unreliable:
        shifted = np.isin(np.arange(len(grid.columns[0])), grid.unreliable)
        numbers = {name: np.where(shifted, np.nan, values) for name, values in numbers.items()}
    codes = find_codes(numbers, options.codes, options.missing_codes)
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
            parsed[name].unit if name in parsed else "",
            order=grid.orders.get(at, ()),
        )
        for at, (name, heading, cells) in enumerate(zip(names, grid.headings, grid.columns, strict=True))
    )
    reading = replace(
        grid.reading,
        decimal=decimal,
        missing_codes=options.missing_codes,
        codes=codes,
        keep_rows=options.keep_rows,
        day_first=options.day_first,
    )
    return columns, reading, tuple(notes)


def _parse_all(
    grid: Grid, names: list[str], chosen: str | None, precedent: Precedent
) -> tuple[dict[str, Numbers], str]:
    """Each column is read on its own evidence; then again, if the file's decimal mark changes anything."""

    def parse(at: int, decimal: str | None = None) -> Numbers | None:
        if loose_name(names[at]) in texts:
            return None
        return _numbers(grid.columns[at], decimal, grid.stored.get(at), loose_name(names[at]) in known)

    def reconsider(at: int) -> Numbers | None:
        own = evidence.get(names[at], Evidence())
        differs = (own.doubt and decimal != ".") or (overruled and own.mark not in (None, decimal))
        return parse(at, decimal) if differs else first[at]

    known, texts = set(map(loose_name, precedent.numbers)), set(map(loose_name, precedent.texts))
    positions, rows = range(len(names)), len(grid.columns[0])
    first = in_threads(parse, positions, rows)
    evidence = {name: found.evidence for name, found in zip(names, first, strict=True) if found}
    decimal = chosen or grid.reading.decimal or proven_mark(evidence) or precedent.decimal
    decimal = decimal or settle_decimal(evidence, grid.reading.separator)
    overruled = chosen not in (None, proven_mark(evidence))
    final = in_threads(reconsider, positions, rows)
    return {name: found for name, found in zip(names, final, strict=True) if found}, decimal


def _numbers(cells: pa.ChunkedArray, decimal: str | None, stored: Floats | None, known: bool) -> Numbers | None:
    if cells.type == pa.string():
        return parse_numbers(cells, decimal, stored, known)
    if not is_numeric(cells.type):
        return None
    values = finite(cells.cast(pa.float64(), safe=False).to_numpy())
    return None if np.isnan(values).all() else Numbers(values, Evidence())


def _count_missing(cells: pa.ChunkedArray, numbers: Floats | None) -> int:
    if numbers is not None:
        return int(np.count_nonzero(np.isnan(numbers)))
    may_spell_gaps = cells.type == pa.string() or pa.types.is_floating(cells.type)
    return (without_gaps(as_text(cells)) if may_spell_gaps else cells).null_count


def _cell_notes(grid: Grid, names: list[str], rows: dict[str, Ints], kind: Literal["stray", "limit"]) -> Iterator[Note]:
    affected = [(name, cells) for name, cells in zip(names, grid.columns, strict=True) if len(rows.get(name, ()))]
    for name, cells in affected[:_COLUMNS_NOTED]:
        examples = tuple((cells[row].as_py(), grid.place(row)) for row in rows[name][:SHOWN].tolist())
        yield OddCells(kind, name, examples, len(rows[name]))
    if rest := tuple(name for name, _ in affected[_COLUMNS_NOTED:]):
        yield MoreOddCells(rest)


def _doubt_notes(parsed: dict[str, Numbers], decimal: str) -> Iterator[Note]:
    """Says how 1,234 was read where the other cells do not prove it."""
    if len({found.evidence.mark for found in parsed.values()} - {None}) == 1:
        return
    for name, found in parsed.items():
        if (doubt := found.evidence.doubt) and "," in (mark_in(doubt), decimal):
            yield DoubtfulMark(name, doubt.strip(), mark_in(doubt) == decimal)
            return


def _code_notes(codes: Codes, numbers: dict[str, Floats]) -> Iterator[Note]:
    for code in dict.fromkeys(code for _, code in codes):
        names = tuple(name for name, its_code in codes if its_code == code)
        yield MissingCode(code, names, sum(int(np.count_nonzero(numbers[name] == code)) for name in names))
