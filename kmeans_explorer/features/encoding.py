"""The used columns as numbers in their own units, with NaN in every gap."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from kmeans_core import Floats, Ints
from kmeans_explorer.audit import categories_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.matching import match_columns, numbers_in
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.selecting import named, roles_of, why_nothing_to_cluster
from kmeans_explorer.features.step import Coordinate, Draft, Step
from kmeans_explorer.limits import MAX_CELLS, MAX_ONE_HOT_WIDTH
from kmeans_explorer.notes import RowNote
from kmeans_explorer.tables import Column, Table, loose_name
from kmeans_explorer.wording import counted, listed, quoted, quoted_list, were

UNKNOWN = -2  # as a category's code; a gap is -1


@dataclass(frozen=True, eq=False)
class UnknownCategories(RowNote):
    column: str
    categories: tuple[str, ...]
    fate = "Placed {} with a category that the clusters do not know, by the other columns."

    def __str__(self) -> str:
        return (
            f"In {quoted(self.column)}, the clusters do not know {quoted_list(self.categories)}. "
            f"The other columns placed {counted(len(self.rows), 'such row')}."
        )

    def beside_rows(self) -> str:
        return f"Unknown category in {quoted(self.column)}: placed by the other columns"


class NumberColumn(Struct, frozen=True, tag="number", tag_field="kind"):
    name: str
    unit: str | None = None  # None where a model did not record it
    fractions: bool = False  # the fitted values were such as 0.125, so a later 12.5% means the same

    @classmethod
    def fit(cls, column: Column) -> Self:
        assert column.numbers is not None
        fractions = not column.unit and not (np.abs(column.numbers) > 1).any()
        return cls(column.name, column.unit, fractions)

    @property
    def coordinates(self) -> list[Coordinate]:
        return [Coordinate(self.name)]

    def numbers(self, column: Column, table: Table) -> Floats:
        if self.unit and column.unit and column.unit != self.unit:
            raise InputError(
                f"{quoted(column.name)} is in {column.unit} in {table.name}, but the clusters were made in "
                f"{self.unit}. Convert it, or cluster this file afresh."
            )
        percentages = column.stored_as_fraction or (self.unit == "" and column.unit == "%")
        return numbers_in(column, table) / 100 if self.fractions and percentages else numbers_in(column, table)

    def write(self, column: Column, draft: Draft, into: Floats) -> list[RowNote]:
        numbers = self.numbers(column, draft.table)
        into[:, 0] = numbers if len(numbers) == len(draft.rows) else numbers[draft.rows]
        return []


class CategoryColumn(Struct, frozen=True, tag="categories", tag_field="kind"):
    """One-hot: a coordinate for each category, 1 for the row's own and 0 for the others."""

    name: str
    categories: tuple[str, ...]
    shares: tuple[Annotated[float, Meta(ge=0, le=1)], ...]  # of the rows; they stand in for an unknown category

    def __post_init__(self) -> None:
        if not 0 < len(self.categories) == len(set(self.categories)) == len(self.shares):
            raise ValueError(f"the categories of {self.name!r} are not valid")

    @classmethod
    def fit(cls, column: Column, draft: Draft) -> Self:
        found = categories_of(column)
        totals = np.bincount(found.codes[draft.rows] + 1, draft.weights, len(found.names) + 1)[1:]
        if not (met := np.flatnonzero(totals)).size:
            raise InputError(f"There are no values in {column.name!r} among the rows that can be clustered.")
        return cls(column.name, tuple(found.names[at] for at in met), tuple((totals[met] / totals.sum()).tolist()))

    @property
    def coordinates(self) -> list[Coordinate]:
        return [Coordinate(self.name, category) for category in self.categories]

    def codes(self, column: Column) -> Ints:
        """Each row's place among the fitted categories, -1 for a gap, or UNKNOWN."""
        # As typed: where "01" and "02" stand without the "A" of the first file, they have been read as numbers.
        found = categories_of(column if column.numbers is None else replace(column, numbers=None))
        places = {name: at for at, name in enumerate(self.categories)}
        alike = {_bare(name): at for name, at in places.items()}
        known = (places.get(name, alike.get(_bare(name), UNKNOWN)) for name in found.names)
        return np.array([*known, -1], dtype=np.int32)[found.codes]

    def write(self, column: Column, draft: Draft, into: Floats) -> list[RowNote]:
        codes = self.codes(column)[draft.rows]
        known, unknown = np.flatnonzero(codes >= 0), codes == UNKNOWN
        into[known, codes[known]] = 1
        into[codes == -1] = np.nan
        into[unknown] = self.shares
        if not unknown.any():
            return []
        rows = draft.rows[unknown]
        return [UnknownCategories(rows, column.name, tuple(sorted(set(column.text(rows[:1000])))))]


EncodedColumn = NumberColumn | CategoryColumn


class Encoding(Step, frozen=True, tag="encode"):
    columns: Annotated[tuple[EncodedColumn, ...], Meta(min_length=1)]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self:
        table = draft.table
        used = [table.column(name) for name in named(roles_of(table, recipe), "use")]
        if not used:
            raise InputError(why_nothing_to_cluster(table))
        if empty := [column.name for column in used if column.missing == table.rows]:
            raise InputError(f"There are no values in {quoted_list(empty)}. Use other columns.")
        _check_one_hot_width([column for column in used if column.numbers is None])
        return cls(tuple(CategoryColumn.fit(c, draft) if c.numbers is None else NumberColumn.fit(c) for c in used))

    @cached_property
    def coordinates(self) -> tuple[Coordinate, ...]:
        return tuple(coordinate for column in self.columns for coordinate in column.coordinates)

    @cached_property
    def used(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def apply(self, draft: Draft) -> Draft:
        shape = (len(draft.rows), len(self.coordinates))
        if shape[0] * shape[1] > MAX_CELLS:
            raise InputError(
                f"With a column for each category, {shape[0]:,} rows by {shape[1]:,} columns is past "
                f"the limit of {MAX_CELLS:,} values. Use fewer columns of text."
            )
        found, values = match_columns(draft.table, self.used), np.zeros(shape, order="F")
        notes, start = [], 0
        for encoded in self.columns:
            end = start + len(encoded.coordinates)
            notes += encoded.write(found[encoded.name], draft, values[:, start:end])
            start = end
        return replace(draft, values=values, coordinates=self.coordinates).noting(*notes)

    def in_full(self) -> str:
        used = f"Rows were clustered on {counted(len(self.used), 'column')}: {listed(self.used, limit=30)}."
        texts = [column.name for column in self.columns if isinstance(column, CategoryColumn)]
        return f"{used} {were(texts, 'column')} one-hot encoded." if texts else used


def _bare(category: str) -> str:
    """What is left of a category whichever program saved it: TRUE is true, and 02107 is 2107."""
    return loose_name(category).lstrip("0")


def _check_one_hot_width(texts: list[Column]) -> None:
    width = 0
    for column in texts:
        values = len(categories_of(column).names)
        width += values
        if width > MAX_ONE_HOT_WIDTH:
            raise InputError(
                f"{column.name!r} has {values:,} different values, and the text columns in use can have at most "
                f"{MAX_ONE_HOT_WIDTH:,} between them. Use it only to describe the clusters, or ignore it."
            )
