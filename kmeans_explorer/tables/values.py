"""Which of a grid's columns hold numbers, and those numbers under one decimal mark."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_explorer.tables import guessing
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.guessing import Evidence
from kmeans_explorer.tables.reading import Numbers, parse_durations, parse_numbers, typed_numbers
from kmeans_explorer.tables.table import DURATION, Column, Precedent
from kmeans_explorer.tables.threads import in_threads


@dataclass(frozen=True)
class Values:
    numbers: dict[str, Numbers]  # of each column that holds them
    evidence: dict[str, Evidence]
    decimal: str
    mixed_marks: bool  # whether some numbers were read with the other mark
    mixed_units: dict[str, tuple[str, ...]]  # the columns that are text for that reason


def read_values(grid: Grid, chosen: str | None, precedent: Precedent) -> Values:
    """Each column is read on its own evidence; then again, if the file's decimal mark changes anything."""
    then = precedent.spelled_as([column.name for column in grid.columns])
    known, texts, units = set(then.numbers), set(then.texts), dict(then.units)
    usual = grid.reading.decimal or precedent.decimal

    def parse(column: Column, decimal: str) -> Numbers:
        return parse_numbers(column, decimal, strict=bool(chosen), unit=units.get(column.name))

    def first_reading(column: Column) -> tuple[Numbers | None, Evidence]:
        content = _content(column, grid, column.name in known, units.get(column.name))
        if column.name in texts or content == "text":
            return None, Evidence()
        if content != "numbers":
            return (parse_durations if content == "times" else typed_numbers)(column.cells), Evidence()
        evidence = Evidence() if chosen else guessing.find_evidence(_typed_cells(column))
        if usual and evidence.doubt:  # what is known of the file outweighs the look of a column
            evidence = replace(evidence, mark=None)
        return parse(column, chosen or evidence.mark or "."), evidence

    def is_accepted(column: Column, found: Numbers) -> bool:
        if column.name in known:
            return not (len(found.strays) and np.isnan(found.values).all())
        return guessing.holds_numbers(found, column.cells)

    columns = _without_long_lines(grid)
    first = zip(columns, in_threads(first_reading, columns, len(grid.lines)), strict=True)
    numbers, evidence, mixed_units, doubtful = {}, {}, {}, []
    for column, (found, own) in first:
        if found and is_accepted(column, found):
            numbers[column.name], evidence[column.name] = found, own
            if own.doubt and not own.mark:
                doubtful.append(column)
        elif found and len(found.units) > 1:
            mixed_units[column.name] = found.units

    custom = None if grid.reading.separator or grid.reading.sheet else "."  # programs write points
    decimal = chosen or guessing.guess_decimal(evidence, grid.reading.separator, usual or custom)
    if decimal != ".":
        again = in_threads(lambda column: parse(column, decimal), doubtful, len(grid.lines))
        numbers |= {column.name: found for column, found in zip(doubtful, again, strict=True)}
    mixed = any(found.other_mark or evidence[name].mark not in (None, decimal) for name, found in numbers.items())
    return Values(numbers, evidence, decimal, mixed, mixed_units)


def _content(
    column: Column, grid: Grid, held_numbers: bool, unit: str | None
) -> Literal["typed", "numbers", "times", "text"]:
    """`held_numbers` and `unit` are the column's in a saved model's own file."""
    if column.cells.type != pa.string():
        return "typed"
    likely = guessing.likely_content(column.cells)
    if held_numbers:
        return likely if likely != "text" else "times" if unit == DURATION else "numbers"
    if column.order or (likely == "times" and guessing.is_time_of_day(column, grid.columns)):
        return "text"
    return likely


def _without_long_lines(grid: Grid) -> list[Column]:
    """The last cell keeps the whole of a line with too many fields, which is no value of that column."""
    if "long" not in grid.uneven:
        return grid.columns
    *others, last = grid.columns
    return [*others, replace(last, cells=pc.if_else(np.isin(grid.lines, grid.uneven["long"]), None, last.cells))]


def _typed_cells(column: Column) -> pa.ChunkedArray:
    """Without a workbook's own numbers, which say nothing of how its text was typed."""
    return column.cells if column.stored is None else pc.if_else(np.isnan(column.stored), column.cells, None)
