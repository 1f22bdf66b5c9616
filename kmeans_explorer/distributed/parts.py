"""The files that together make one table, and how each is read so that it agrees with the others."""

import glob
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import numbers_in
from kmeans_explorer.tables import Column, Precedent, ReadOptions, Table, as_text, check_file, read_table, stored_cells

HIDDEN = (".", "_")  # as Spark, Dask and Arrow name their own records
HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


@dataclass(frozen=True)
class Part:
    path: Path  # absolute, since workers have their own working folders
    name: str  # its path within the folder that holds all parts

    @property
    def output_name(self) -> str:
        """Subfolders are kept, since their names may be data, as in year=2024."""
        return re.sub(r"(\.(csv|tsv|txt|parquet))?(\.gz)?$", ".parquet", self.name, count=1, flags=re.IGNORECASE)

    @property
    def partitions(self) -> dict[str, str]:
        """The values that Hive keeps in folders' names, as in year=2024."""
        folders = (folder.partition("=") for folder in self.name.split("/")[:-1])
        return {
            unquote(name): unquote(value).replace(HIVE_NULL, "") for name, equals, value in folders if name and equals
        }

    def read(self, options: ReadOptions, precedent: Precedent | None) -> Table:
        """On its own evidence, but with codes such as -999 left as they are: those are judged on all parts."""
        check_file(self.path.stat().st_size)
        table = read_table(
            self.path.read_bytes(), self.name, replace(options, missing_codes=False, codes=()), precedent
        )
        added = (
            _constant(name, value, table.rows) for name, value in self.partitions.items() if name not in table.names
        )
        return replace(table, columns=(*table.columns, *added))


def _constant(name: str, value: str, rows: int) -> Column:
    is_number = bool(re.fullmatch(r"-?\d+(\.\d+)?", value))
    numbers = np.full(rows, float(value)) if is_number else None
    return Column(name, pa.chunked_array([pa.repeat(value, rows)]), numbers, 0 if value else rows)


def find_parts(source: Path) -> list[Part]:
    """Every file in a folder and its subfolders, or those that a glob matches."""
    pattern = glob.escape(str(source)) if source.exists() else str(source)
    paths: dict[Path, Path] = {}  # by where each really is, so that no link makes a file count twice
    for match in _matches(pattern):
        for path in _matches(f"{glob.escape(str(match))}/**") if match.is_dir() else [match]:
            steps = path.relative_to(match if source.exists() else match.parent).parts
            if not path.is_dir() and not any(step.startswith(HIDDEN) for step in steps):
                paths.setdefault(path.resolve(), Path(os.path.normpath(path.absolute())))
    if not paths:
        raise InputError(f"There are no files in {source}." if source.exists() else f"No file matches {source}.")
    folder = os.path.commonpath([path.parent for path in paths.values()])
    return [Part(real, path.relative_to(folder).as_posix()) for real, path in paths.items()]


def _matches(pattern: str) -> list[Path]:
    return sorted(map(Path, glob.glob(pattern, recursive=True)))  # noqa: PTH207 (Path.glob follows no links)


@dataclass(frozen=True)
class Agreement:
    """What is settled once for all parts."""

    options: ReadOptions  # its codes are all that there are
    types: Mapping[str, pa.DataType]  # every column, in order, and how the labelled parts store it
    numeric: frozenset[str]
    partitions: frozenset[str]  # columns that come from the folders' names
    precedent: Precedent | None

    def read(self, part: Part) -> Table:
        return self.conform(part.read(self.options, self.precedent))

    def conform(self, table: Table) -> Table:
        columns = tuple(self._conformed(table.column(name), table) for name in self.types)
        return replace(table, columns=columns)

    def stored(self, column: Column, table: Table) -> pa.ChunkedArray:
        """Its cells in the type that all labelled parts share."""
        wanted = self.types[column.name]
        cells = as_text(column.cells) if wanted == pa.string() else stored_cells(column, table.reading)
        if cells.type != wanted and column.missing == table.rows:
            cells = pa.chunked_array([pa.nulls(table.rows)])
        return cells.cast(wanted)

    def _conformed(self, column: Column, table: Table) -> Column:
        numbers = None
        if column.name in self.numeric:
            with suppress(InputError):  # words alone: refused when the matrix is built, if the column is used
                numbers = numbers_in(column, table)
        if numbers is None:
            return column if column.numbers is None else replace(column, numbers=None)
        if codes := [code for name, code in self.options.codes if name == column.name]:
            numbers = np.where(np.isin(numbers, codes), np.nan, numbers)
        return replace(column, numbers=numbers, missing=int(np.isnan(numbers).sum()))
