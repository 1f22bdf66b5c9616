"""The three ways in which a column becomes coordinates: as numbers, as scored answers, or one for each category."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from kmeans_core import Floats, Ints
from kmeans_explorer.audit import Scale, caseless, declines, spellings_of, summary_of, words_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.matching import numbers_in
from kmeans_explorer.features.recipe import Finite
from kmeans_explorer.features.step import Coordinate, Draft
from kmeans_explorer.notes import RowNote
from kmeans_explorer.tables import Column, Table, loose_name
from kmeans_explorer.wording import counted, quoted, quoted_list

GAP, UNKNOWN = -1, -2  # as a category's code
OTHER = "(other)"
FRACTION_REACH = 3  # bare numbers may be fractions if, as percentages, they reach at most so many times the fitted ones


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
    percents: tuple[Finite, Finite] | None = None  # the lowest and highest, if they were such as 12.5%

    @classmethod
    def fit(cls, column: Column) -> Self:
        summary = summary_of(column)
        fractions = not column.unit and (not summary or max(-summary.low, summary.high) <= 1)
        percents = (summary.low, summary.high) if summary and column.unit == "%" else None
        return cls(column.name, column.unit, fractions, percents)

    @property
    def coordinates(self) -> list[Coordinate]:
        return [Coordinate(self.name)]

    def numbers(self, column: Column, table: Table) -> Floats:
        if self.unit and column.unit and column.unit != self.unit:
            raise InputError(
                f"{quoted(column.name)} is in {column.unit} in {table.name}, but the clusters were made in "
                f"{self.unit}. Convert it, or cluster this file afresh."
            )
        numbers = numbers_in(column, table)
        if self.fractions and (column.stored_as_fraction or (self.unit == "" and column.unit == "%")):
            return numbers / 100
        if self.percents and not column.unit and _are_fractions(numbers, *self.percents, column.name):
            return numbers * 100
        return numbers

    def write(self, column: Column, draft: Draft, into: Floats) -> list[RowNote]:
        numbers = self.numbers(column, draft.table)
        into[:, 0] = numbers if len(numbers) == len(draft.rows) else numbers[draft.rows]
        return []


class AnswerColumn(Struct, frozen=True, tag="answers", tag_field="kind"):
    """Answers that have an order, as one coordinate. "Don't know" is a gap."""

    name: str
    categories: tuple[str, ...]  # lowest first
    scores: tuple[Finite, ...]
    mean: Finite  # it stands in for an unknown answer

    def __post_init__(self) -> None:
        if not 0 < len(self.categories) == len(set(self.categories)) == len(self.scores):
            raise InputError(f"the answers of {self.name!r} are not valid")

    @classmethod
    def fit(cls, column: Column, scale: Scale, draft: Draft) -> Self:
        codes = _codes(column, scale.answers, declined=GAP)[draft.rows]
        totals = np.bincount(codes - UNKNOWN, draft.weights, len(scale.answers) - UNKNOWN)[-UNKNOWN:]
        return cls(column.name, scale.answers, scale.scores, float(totals @ scale.scores / (totals.sum() or 1)))

    @property
    def coordinates(self) -> list[Coordinate]:
        return [Coordinate(self.name)]

    def write(self, column: Column, draft: Draft, into: Floats) -> list[RowNote]:
        codes = _codes(column, self.categories, declined=GAP)[draft.rows]
        into[:, 0] = np.array([*self.scores, self.mean, np.nan])[codes]
        return _unknown_notes(column, draft.rows[codes == UNKNOWN])


class CategoryColumn(Struct, frozen=True, tag="categories", tag_field="kind"):
    """One-hot: a coordinate for each category, 1 for the row's own and 0 for the others."""

    name: str
    categories: tuple[str, ...]
    shares: tuple[Annotated[float, Meta(ge=0, le=1)], ...]  # of the rows; they stand in for an unknown category
    pooled: tuple[str, ...] = ()  # rare ones, which share the last coordinate

    def __post_init__(self) -> None:
        if not 0 < len(self.categories) == len(set(self.categories)) == len(self.shares):
            raise InputError(f"the categories of {self.name!r} are not valid")

    @classmethod
    def fit(cls, column: Column, draft: Draft, most: int) -> Self:
        """With at most so many coordinates."""
        found = words_of(column)
        totals = np.bincount(found.codes[draft.rows] + 1, draft.weights, len(found.names) + 1)[1:]
        if not (met := np.flatnonzero(totals)).size:
            raise InputError(f"There are no values in {column.name!r} among the rows that can be clustered.")
        shares = totals / totals.sum()
        if len(met) <= most:
            return cls(column.name, tuple(found.names[at] for at in met), tuple(shares[met].tolist()))
        commonest_first = [at for at in met[np.argsort(-totals[met], kind="stable")] if found.names[at] != OTHER]
        common = sorted(commonest_first[: most - 1])
        rare = np.setdiff1d(met, common)
        names, pooled = (tuple(found.names[at] for at in some) for some in (common, rare))
        return cls(column.name, (*names, OTHER), (*shares[common].tolist(), min(1, float(shares[rare].sum()))), pooled)

    @property
    def coordinates(self) -> list[Coordinate]:
        return [Coordinate(self.name, category) for category in self.categories]

    def codes(self, column: Column) -> Ints:
        """Each row's place among the fitted categories, or GAP, or UNKNOWN."""
        return np.minimum(_codes(column, self.categories + self.pooled), len(self.categories) - 1)

    def write(self, column: Column, draft: Draft, into: Floats) -> list[RowNote]:
        codes = self.codes(column)[draft.rows]
        known, unknown = np.flatnonzero(codes >= 0), np.flatnonzero(codes == UNKNOWN)
        into[known, codes[known]] = 1
        into[np.flatnonzero(codes == GAP)] = np.nan
        into[unknown] = self.shares
        return _unknown_notes(column, draft.rows[unknown])


EncodedColumn = NumberColumn | AnswerColumn | CategoryColumn


def _are_fractions(bare: Floats, low: float, high: float, name: str) -> bool:
    """Whether these stand for percentages that ran from `low` to `high` as 0.125 stands for 12.5%."""
    largest = float(np.fmax.reduce(np.abs(bare), initial=0))
    if not 0 < 100 * largest <= FRACTION_REACH * max(-low, high):
        return False
    if largest >= low:
        raise InputError(
            f"The clusters were made on percentages in {quoted(name)}, and a bare {largest:g} could mean "
            f"{largest:g}% or {100 * largest:g}%. Write the values with a % sign."
        )
    return True


def _codes(column: Column, categories: Sequence[str], declined: int = UNKNOWN) -> Ints:
    # As typed: where "01" and "02" stand without the "A" of the first file, they have been read as numbers.
    found = spellings_of(column)
    strictest_first = [(key, {key(name): at for at, name in enumerate(categories)}) for key in _LIKENESSES]

    def code(name: str) -> int:
        for key, places in strictest_first:
            if (at := places.get(key(name))) is not None:
                return at
        return declined if declines(name) else UNKNOWN

    return np.array([*map(code, found.names), GAP], dtype=np.int32)[found.codes]


def _unknown_notes(column: Column, rows: Ints) -> list[RowNote]:
    if not len(rows):
        return []
    return [UnknownCategories(rows, column.name, tuple(sorted(set(column.text(rows[:1000])))))]


def _bare(category: str) -> str:
    """What is left of a category whichever program saved it: TRUE is true, and 02107 is 2107."""
    return loose_name(category).lstrip("0")


_LIKENESSES: tuple[Callable[[str], str], ...] = (str, caseless, _bare)
