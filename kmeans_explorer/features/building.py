"""Table + FittedRecipe -> Features, the matrix that is clustered."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa

from kmeans_core import Floats, Ints
from kmeans_explorer.audit import audit, best_identifier
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fitted import FittedNumber, FittedRecipe
from kmeans_explorer.features.gaps import RowGaps, find_gaps
from kmeans_explorer.features.matching import codes_in, match_columns, numbers_in
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.limits import MAX_CELLS
from kmeans_explorer.tables import Column, Table

BLOCK_CELLS = 65_536  # small enough to be gathered and scaled within the processor's cache
LARGEST_COORDINATE = 1e100  # sums of their squares stay finite


@dataclass(frozen=True, eq=False)
class Features:
    matrix: Floats  # (m, d), read-only
    rows: Ints  # (m,) the table row behind each
    fitted: FittedRecipe
    notes: tuple[str, ...]  # what was filled or left out, a sentence each
    table: Table
    gaps: RowGaps
    _columns: Mapping[str, Column]

    def column(self, source: str) -> Column:
        """The table's column for a used name. A later file may spell it in another case."""
        return self._columns[source]

    @property
    def recipe(self) -> Recipe:
        """The fitted recipe in this table's own column names and order."""
        recipe = self.fitted.recipe
        spelled = {source: column.name for source, column in self._columns.items()}
        roles = recipe.roles(self.table.names)
        roles.update(dict.fromkeys(spelled.values(), "use"))
        return replace(recipe, log=tuple(spelled[name] for name in recipe.log if name in spelled)).with_roles(roles)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(coordinate.name for coordinate in self.fitted.coordinates)

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The used column behind each column of the matrix."""
        return tuple(coordinate.source for coordinate in self.fitted.coordinates)

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(f"{self.table.digest} {self.fitted}".encode()).hexdigest()

    @cached_property
    def identifier(self) -> str | None:
        return best_identifier(audit(self.table))

    def to_original(self, points: Floats) -> Floats:
        return self.fitted.to_original(points)

    def from_original(self, points: Floats) -> Floats:
        return self.fitted.from_original(points)

    def row_notes(self) -> pa.Array | None:
        """For every row of the table, why it was filled or left out; None if no row was."""
        return self.gaps.row_notes()


def build_features(table: Table, fitted: FittedRecipe) -> Features:
    if table.rows * len(fitted.coordinates) > MAX_CELLS:
        raise InputError(
            f"With a column for each category, {table.rows:,} rows by {len(fitted.coordinates):,} columns is past "
            f"the limit of {MAX_CELLS:,} values. Use fewer columns of text."
        )
    notes: list[str] = []
    sources: list[Floats | Ints] = []
    missing = {}
    columns = match_columns(table, fitted.recipe.use)
    for plan in fitted.columns:
        column = columns[plan.name]
        if isinstance(plan, FittedNumber):
            sources.append(numbers_in(column, table, notes))
            if column.missing or column.numbers is None:
                missing[plan.name] = np.isnan(sources[-1])
        else:
            sources.append(codes_in(column, plan, notes))
            missing[plan.name] = sources[-1] < 0

    gaps = find_gaps(missing, table.rows, fitted.recipe)
    rows = np.flatnonzero(gaps.kept)
    return Features(_matrix(sources, fitted, rows), rows, fitted, (*notes, *gaps.notes()), table, gaps, columns)


def _matrix(sources: Sequence[Floats | Ints], fitted: FittedRecipe, rows: Ints) -> Floats:
    """`sources` holds numbers for each fitted number, and codes for each fitted category."""
    matrix = np.empty((len(rows), len(fitted.coordinates)))
    step = max(1024, BLOCK_CELLS // matrix.shape[1])
    for start in range(0, len(rows), step):
        part = slice(start, start + step)
        block = matrix[part]
        _gather(block, sources, fitted, part if len(rows) == len(sources[0]) else rows[part])
        np.copyto(block, fitted.fills, where=np.isnan(block))
        with np.errstate(over="ignore"):
            fitted.scale_in_place(block)
        if max(block.max(), -block.min()) > LARGEST_COORDINATE:
            name = fitted.coordinates[np.abs(block).max(axis=0).argmax()].source
            raise InputError(f"{name!r} holds values too large to compute distances with. Scale it or take its log.")
    matrix.flags.writeable = False
    return matrix


def _gather(block: Floats, sources: Sequence[Floats | Ints], fitted: FittedRecipe, rows: slice | Ints) -> None:
    """Write the rows' values in original units, with NaN in every gap."""
    at = 0
    for plan, source in zip(fitted.columns, sources, strict=True):
        if isinstance(plan, FittedNumber):
            block[:, at] = source[rows]
            at += 1
        else:
            codes, width = source[rows][:, None], len(plan.categories)
            block[:, at : at + width] = np.where(codes < 0, np.nan, codes == np.arange(width))
            at += width
