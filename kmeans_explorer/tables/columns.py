"""From a grid and its values to Columns: their names, their gaps, and what a person should be told about them."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats, Ints
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import guessing
from kmeans_explorer.tables.arrow_cells import as_text, cells_among
from kmeans_explorer.tables.cells import CURRENCY, digits_of, spelling_among
from kmeans_explorer.tables.file_notes import (
    SHOWN,
    DoubtfulMark,
    MissingCode,
    MixedUnits,
    MoreOddCells,
    OddCells,
    Oddity,
    PossibleCode,
    UnevenLines,
)
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.table import Codes, Column, Precedent, ReadOptions
from kmeans_explorer.tables.threads import in_threads
from kmeans_explorer.tables.values import Values

_COLUMNS_NOTED = 10


def with_unique_names(grid: Grid) -> Grid:
    stems = [" ".join(column.name.split()) for column in grid.columns]
    taken, columns = set(stems), []
    copies: Counter[str] = Counter()
    for at, (typed, column) in enumerate(zip(stems, grid.columns, strict=True), 1):
        name = stem = typed or f"Column {at}"
        if not typed or copies[stem]:
            while name in taken:
                copies[stem] += 1
                name = f"{stem} ({copies[stem]})"
        copies[stem] = copies[stem] or 1
        taken.add(name)
        heading = None if grid.reading.header_row == 0 else column.name
        columns.append(column if name == column.name else replace(column, name=name, heading=heading))
    return replace(grid, columns=columns)


def build_columns(
    grid: Grid, values: Values, options: ReadOptions, precedent: Precedent
) -> tuple[tuple[Column, ...], Codes, tuple[Note, ...]]:
    """The columns, the codes for missing that they held, and notes."""
    numbers = {column.name: _declared(column, values) for column in grid.columns if column.name in values.numbers}
    spelled = spelling_among(list(numbers))
    given = tuple((spelled(name), code) for name, code in options.codes)
    money = {name for name, found in values.numbers.items() if re.match(CURRENCY, found.unit)}
    found, possible = guessing.guess_codes(numbers, money) if options.missing_codes else ((), ())
    codes = _occurring(numbers, given + found)
    notes = [*_uneven_notes(grid), *_value_notes(grid, values), *_code_notes(codes, numbers)]
    if possible := tuple(pair for pair in possible if pair not in codes):
        notes.append(PossibleCode(possible))
    for name, code in codes:
        numbers[name] = np.where(numbers[name] == code, np.nan, numbers[name])
    then = precedent.spelled_as([column.name for column in grid.columns])
    texts, na_labels = set(then.texts), set(then.na_labels)

    def finished(column: Column) -> Column:
        if column.name in numbers:
            own, unit = numbers[column.name], values.numbers[column.name].unit
            as_fraction = unit == "%" and "%" in column.number_format
            return replace(
                column, numbers=own, missing=int(np.isnan(own).sum()), unit=unit, stored_as_fraction=as_fraction
            )
        if column.cells.type != pa.string() and not pa.types.is_floating(column.cells.type):
            return replace(column, missing=column.cells.null_count)
        cells, name = as_text(column.cells), column.name
        column = replace(column, na_is_label=name in na_labels if name in texts else guessing.is_na_a_label(cells))
        return replace(column, missing=int(cells_among(column.gaps, cells).sum()))

    return tuple(in_threads(finished, grid.columns, len(grid.lines))), codes, tuple(notes)


def find_codes(columns: Mapping[str, Floats], given: Codes = ()) -> Codes:
    """The (column, code) pairs that occur: those given and those found."""
    return _occurring(columns, given + guessing.guess_codes(columns)[0])


def _occurring(columns: Mapping[str, Floats], codes: Codes) -> Codes:
    position = {name: at for at, name in enumerate(columns)}
    met = {(name, float(code)) for name, code in codes if name in columns and (columns[name] == code).any()}
    return tuple(sorted(met, key=lambda pair: (position[pair[0]], pair[1])))


def _declared(column: Column, values: Values) -> Floats:
    """Without the values that the file itself declares to be missing."""
    numbers = values.numbers[column.name].values
    if not column.missing_labels:
        return numbers
    return np.where(pc.is_in(as_text(column.cells), pa.array(column.missing_labels)).to_numpy(), np.nan, numbers)


def _uneven_notes(grid: Grid) -> Iterator[Note]:
    for kind, lines in grid.uneven.items():
        if len(kept := lines[np.isin(lines, grid.lines)]):
            yield UnevenLines(kind, tuple(kept[:SHOWN].tolist()), len(kept))


def _value_notes(grid: Grid, values: Values) -> Iterator[Note]:
    yield from _cell_notes(grid, {name: found.strays for name, found in values.numbers.items()}, "stray")
    yield from _cell_notes(grid, {name: found.bounds for name, found in values.numbers.items()}, "limit")
    yield from (MixedUnits(name, units) for name, units in values.mixed_units.items())
    if len({own.mark for own in values.evidence.values()} - {None}) == 1:
        return
    for name, own in values.evidence.items():  # how 1,234 was read where no other cell proves it
        if own.doubt and not own.mark and "," in own.doubt + values.decimal:
            yield DoubtfulMark(name, own.doubt, values.decimal in digits_of(own.doubt))
            return


def _cell_notes(grid: Grid, rows: dict[str, Ints], kind: Oddity) -> Iterator[Note]:
    affected = [column for column in grid.columns if len(rows.get(column.name, ()))]
    for column in affected[:_COLUMNS_NOTED]:
        first = rows[column.name][:SHOWN].tolist()
        examples = tuple((column.cells[row].as_py(), grid.place(row)) for row in first)
        yield OddCells(kind, column.name, examples, len(rows[column.name]))
    if rest := tuple(column.name for column in affected[_COLUMNS_NOTED:]):
        yield MoreOddCells(kind, rest)


def _code_notes(codes: Codes, numbers: dict[str, Floats]) -> Iterator[Note]:
    for code in dict.fromkeys(code for _, code in codes):
        names = tuple(name for name, its_code in codes if its_code == code)
        yield MissingCode(code, names, sum(int(np.count_nonzero(numbers[name] == code)) for name in names))
