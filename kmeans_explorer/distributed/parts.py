"""The files that together make one table, and how each is read so that it agrees with the others."""

import glob
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa

from kmeans_explorer.errors import InputError
from kmeans_explorer.features.matching import numbers_in
from kmeans_explorer.tables import Column, ReadOptions, Table, check_file, read_table

HIDDEN = (".", "_")  # as Spark, Dask and Arrow name their own records


@dataclass(frozen=True)
class Part:
    path: Path  # absolute, since workers have their own working folders
    name: str  # its path within the folder that holds all parts

    @property
    def output_name(self) -> str:
        """Subfolders are kept, since their names may be data, as in year=2024."""
        return re.sub(r"(\.(csv|tsv|txt|parquet))?(\.gz)?$", ".parquet", self.name, count=1, flags=re.IGNORECASE)

    def read(self, options: ReadOptions) -> Table:
        """On its own evidence, but with codes such as -999 left as they are: those are judged on all parts."""
        check_file(self.path.stat().st_size)
        return read_table(self.path.read_bytes(), self.name, replace(options, missing_codes=False))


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
class Layout:
    """What is settled once for all parts."""

    options: ReadOptions  # its codes are all that there are
    types: Mapping[str, pa.DataType]  # every column, in order, and how the labelled parts store it
    numeric: frozenset[str]

    def read(self, part: Part) -> Table:
        return self.conform(part.read(self.options))

    def conform(self, table: Table) -> Table:
        notes = list(table.notes)
        columns = tuple(self._conformed(table.column(name), table, notes) for name in self.types)
        return replace(table, columns=columns, notes=tuple(notes))

    def _conformed(self, column: Column, table: Table, notes: list[str]) -> Column:
        numbers = None
        if column.name in self.numeric:
            with suppress(InputError):  # words alone: refused when the matrix is built, if the column is used
                numbers = numbers_in(column, table, notes)
        if numbers is None:
            return column if column.numbers is None else replace(column, numbers=None)
        if codes := [code for name, code in self.options.codes if name == column.name]:
            numbers = np.where(np.isin(numbers, codes), np.nan, numbers)
        return replace(column, numbers=numbers, missing=int(np.isnan(numbers).sum()))
