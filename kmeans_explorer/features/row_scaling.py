"""Compare rows by their pattern and not by their size: curves, shares of a budget, embeddings."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.notes import RowNote

_DONE = {
    "share": ("divided each row by its total", "Each row was divided by its total."),
    "shape": ("standardised each row", "Each row was standardised to mean 0 and standard deviation 1."),
    "direction": ("scaled each row to length 1", "Each row was scaled to length 1, which gives the cosine distance."),
}
ROUNDING = 1e-12  # a row's size below this share of its largest value is rounding error
DECIMALS = 12  # so that rows of one pattern are the same row, and rounding error makes no clusters


@dataclass(frozen=True, eq=False)
class NoTotal(RowNote):
    fate = "Left out {} that add up to zero, and so have no pattern."
    beside_row = "Left out: its values add up to zero, so it has no pattern"
    remedy = "Every row adds up to zero, so none has a pattern to compare."


@dataclass(frozen=True, eq=False)
class Flat(RowNote):
    fate = "Left out {} with the same value throughout, and so no shape."
    beside_row = "Left out: it has the same value throughout, so it has no shape"
    remedy = "Every row has the same value throughout, so none has a shape to compare."


class RowScaler(PreparationStep, frozen=True, tag="rows"):
    method: Literal["share", "shape", "direction"]
    columns: tuple[int, ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if recipe.rows == "as-is":
            return None
        if len(draft.numbers) < 2:
            raise InputError(f"Comparing rows by their {recipe.rows} needs at least two columns of numbers.")
        return cls(recipe.rows, tuple(draft.numbers))

    def apply(self, draft: Draft) -> Draft:
        draft = replace(draft, values=self.transform(draft.values), comparable=True)
        if (sizeless := np.isnan(draft.values[:, self.columns[0]])).any():
            return draft.keeping(~sizeless).noting((Flat if self.method == "shape" else NoTotal)(draft.rows[sizeless]))
        return draft

    def transform(self, points: Floats) -> Floats:
        """A row with no size becomes NaN."""
        # Row by row in memory, so that a row's sum has the same bits whatever other rows there are.
        rows = np.ascontiguousarray(points[:, list(self.columns)])
        largest = np.abs(rows).max(axis=1, keepdims=True)
        rows /= np.where(largest > 0, largest, 1)  # so that no square overflows
        if self.method == "share":
            sizes = rows.sum(axis=1)
        elif self.method == "shape":
            rows -= rows.mean(axis=1, keepdims=True)
            sizes = np.sqrt(np.square(rows).mean(axis=1))
        else:
            sizes = np.linalg.norm(rows, axis=1)
        rows /= np.where(np.abs(sizes) > ROUNDING, sizes, np.nan)[:, None]
        points[:, list(self.columns)] = rows.round(DECIMALS)
        return points

    def in_brief(self) -> str:
        return _DONE[self.method][0]

    def in_full(self) -> str:
        return _DONE[self.method][1]
