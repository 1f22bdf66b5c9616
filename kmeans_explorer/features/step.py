"""The one shape of a preparation step, and the rows that pass through it."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from kmeans_core import Floats, Ints
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import Table

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Coordinate:
    """A used column of numbers, or one category of a used column."""

    source: str  # the table's column
    category: str | None = None

    @property
    def name(self) -> str:
        return self.source if self.category is None else f"{self.source} = {self.category}"


@dataclass(frozen=True, eq=False)
class Draft:
    """Rows on their way from a table to the matrix that is clustered."""

    table: Table
    rows: Ints  # (m,) those of the table that are still in
    values: Floats  # (m, d), column by column in memory; a step may overwrite them
    coordinates: tuple[Coordinate, ...] = ()  # what the values stand for, until a step mixes them
    weights: Floats | None = None  # (m,)
    notes: tuple[Note, ...] = ()
    comparable: bool = False  # the values already share a unit, which automatic preparation must not disturb

    @classmethod
    def of(cls, table: Table) -> Self:
        return cls(table, np.arange(table.rows), np.empty((table.rows, 0)))

    @property
    def numbers(self) -> list[int]:
        """The places of the values that are not categories."""
        return [at for at, coordinate in enumerate(self.coordinates) if coordinate.category is None]

    def automatic(self, recipe: Recipe) -> bool:
        return recipe.scaling == "auto" and not self.comparable

    def noting(self, *notes: Note) -> Self:
        return replace(self, notes=(*self.notes, *notes))

    def keeping(self, kept: Mask) -> Self:
        weights = None if self.weights is None else self.weights[kept]
        values = np.compress(kept, self.values.T, axis=1).T
        return replace(self, rows=self.rows[kept], values=values, weights=weights)


class PreparationStep(Struct, frozen=True, dict=True, tag_field="step"):
    """Fitted on rows, then applied to any row by itself. Its fields are all that it learned, and what a model saves."""

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        """None if there is nothing for it to do. What it learns must not depend on the order of the rows."""
        raise NotImplementedError

    def apply(self, draft: Draft) -> Draft:
        return replace(draft, values=self.transform(draft.values))

    def transform(self, points: Floats) -> Floats:
        """Its arithmetic alone, on (n, d) points, which it may overwrite."""
        return points

    def undo(self, points: Floats) -> Floats:
        """The way back from `transform`, as far as there is one."""
        return points

    def in_brief(self) -> str:
        """What it did, to stand in a list: "took logs of 5 skewed columns". Empty if that goes without saying."""
        return ""

    def in_full(self) -> str:
        """What it did, for a methods paragraph."""
        return ""
