"""A Table with added columns, back to bytes: every row and cell as typed, in order."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import BinaryIO, Literal, get_args

import pyarrow as pa

from kmeans_explorer.errors import InputError
from kmeans_explorer.notes import Note
from kmeans_explorer.tables.file_notes import DefusedFormulas, RenamedColumn
from kmeans_explorer.tables.table import Column, Table
from kmeans_explorer.tables.writing.as_csv import count_formulas, write_csv

Format = Literal["csv", "xlsx", "parquet"]


def write_table(
    table: Table,
    added: Mapping[str, pa.Array],
    format: str,
    sink: BinaryIO,
    sheets: Mapping[str, Sequence[Sequence[object]]] = {},
) -> tuple[Note, ...]:
    """Returns notes for people. Only a workbook has room for the further `sheets`."""
    format = _known(format)
    table, notes = _make_room(table, added)
    more = (Column(name, pa.chunked_array([cells]), None, cells.null_count) for name, cells in added.items())
    table = replace(table, columns=(*table.columns, *more))
    if format == "csv":
        return notes + _formula_notes(write_csv(table, sink))
    if format == "xlsx":
        from kmeans_explorer.tables.writing.as_xlsx import write_xlsx

        write_xlsx(table, sink, sheets)
    else:
        from kmeans_explorer.tables.writing.as_parquet import write_parquet

        write_parquet(table, sink)
    return notes


def writing_notes(table: Table, format: str, added: Collection[str] = ("cluster",)) -> tuple[Note, ...]:
    """What `write_table` will say or raise about the table's own cells, without the writing."""
    format = _known(format)
    table, notes = _make_room(table, added)
    if format == "xlsx":
        from kmeans_explorer.tables.writing.as_xlsx import check_fits

        check_fits(table, len(added))
    return notes + (_formula_notes(count_formulas(table)) if format == "csv" else ())


def _known(format: str) -> str:
    if format.lower() not in get_args(Format):
        raise InputError(f"{format!r} is not a format that can be written. Choose from {', '.join(get_args(Format))}.")
    return format.lower()


def _make_room(table: Table, added: Collection[str]) -> tuple[Table, tuple[Note, ...]]:
    """Rename the table's own columns that have the name of an added one."""
    renamed = {name: _free_name(name, {*table.names, *added}) for name in added if name in table.names}
    columns = tuple(
        replace(column, name=renamed.get(column.name, column.name), heading=None)
        if column.name in renamed or column.title in renamed
        else column
        for column in table.columns
    )
    notes = tuple(RenamedColumn(old, new) for old, new in renamed.items())
    return replace(table, columns=columns), notes


def _formula_notes(formulas: int) -> tuple[Note, ...]:
    return (DefusedFormulas(formulas),) if formulas else ()


def _free_name(name: str, taken: set[str]) -> str:
    names = (f"{name}_earlier" if turn == 1 else f"{name}_earlier_{turn}" for turn in count(1))
    return next(name for name in names if name not in taken)
