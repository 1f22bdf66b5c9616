"""Features: the matrix that is clustered, and the way back to the table's rows and units."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

import kmeans_core
from kmeans_core import Dataset, Floats, Ints
from kmeans_explorer.audit import audit, best_identifier
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.chain import Preparation, fit_preparation
from kmeans_explorer.features.encoded import AnswerColumn
from kmeans_explorer.features.logs import GroupedTable
from kmeans_explorer.features.matching import match_columns
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.selecting import named, roles_of
from kmeans_explorer.features.series import series_among
from kmeans_explorer.features.step import Coordinate, Draft
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import Column, Table

LARGEST_COORDINATE = 1e100  # sums of their squares stay finite


@dataclass(frozen=True, eq=False)
class Features:
    table: Table  # whose rows are clustered
    preparation: Preparation
    matrix: Floats  # (m, width), read-only; its columns may be mixtures of the coordinates
    rows: Ints  # (m,) the table row behind each
    weights: Floats | None  # (m,)
    notes: tuple[Note, ...]

    @property
    def recipe(self) -> Recipe:
        return self.preparation.recipe

    @property
    def used(self) -> tuple[str, ...]:
        return self.preparation.encoding.used

    @cached_property
    def described(self) -> tuple[str, ...]:
        """The columns that only describe the clusters."""
        used = {column.name for column in self._columns.values()}
        roles = roles_of(self.table, self.recipe.within(self.table.names))
        return tuple(name for name in named(roles, "describe") if name not in used)

    @property
    def coordinates(self) -> tuple[Coordinate, ...]:
        return self.preparation.encoding.coordinates

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(coordinate.name for coordinate in self.coordinates)

    @property
    def answers(self) -> dict[str, AnswerColumn]:
        """The used columns that hold answers in an order."""
        return self.preparation.encoding.answers

    @cached_property
    def series(self) -> tuple[str, ...]:
        """The used columns in file order, if they are one series such as hours or wavelengths."""
        as_used = {column.name: name for name, column in self._columns.items()}
        return tuple(as_used[name] for name in series_among(self.table, list(as_used)))

    @property
    def row_of_line(self) -> Ints | None:
        """For a log that was grouped, each line's row in `table`; -1 for a line with no customer."""
        return self.table.row_of_line if isinstance(self.table, GroupedTable) else None

    @cached_property
    def identifier(self) -> str | None:
        return self.table.names[0] if isinstance(self.table, GroupedTable) else best_identifier(audit(self.table))

    @cached_property
    def dataset(self) -> Dataset:
        return kmeans_core.prepare(self.matrix, self.weights)

    def column(self, name: str) -> Column:
        """Any of the table's. A later file may spell a used column's name in another way."""
        return self._columns[name] if name in self._columns else self.table.column(name)

    def original(self, name: str) -> Floats:
        """(m, its coordinates): a used column in its own units, or one-hot, with NaN in the gaps."""
        encoded = self.preparation.encoding.columns[self._places[name]]
        values = np.zeros((len(self.rows), len(encoded.coordinates)), order="F")
        encoded.write(self._columns[name], Draft(self.table, self.rows, values), values)
        return values

    def with_rows(self, kept: Ints) -> "Features":
        weights = None if self.weights is None else self.weights[kept]
        return replace(self, matrix=self.matrix[kept], rows=self.rows[kept], weights=weights)

    @cached_property
    def _columns(self) -> dict[str, Column]:
        return match_columns(self.table, self.used)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: at for at, name in enumerate(self.used)}


def fit_features(table: Table, recipe: Recipe) -> Features:
    return _finished(*fit_preparation(table, recipe))


def apply_preparation(table: Table, preparation: Preparation) -> Features:
    """Nothing is learned from this table, so each row's coordinates depend on that row alone."""
    return _finished(preparation, preparation.apply(table))


def _finished(preparation: Preparation, draft: Draft) -> Features:
    matrix = np.ascontiguousarray(draft.values)
    if not max(matrix.max(), -matrix.min()) <= LARGEST_COORDINATE:
        sizes = np.nan_to_num(np.abs(matrix), nan=np.inf).max(axis=0)
        name = preparation.encoding.coordinates[sizes.argmax()].source
        raise InputError(f"{name!r} holds values too large to compute distances with. Scale it or take its log.")
    matrix.flags.writeable = False
    return Features(draft.table, preparation, matrix, draft.rows, draft.weights, draft.notes)
