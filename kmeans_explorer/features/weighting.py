"""Let a column say how much each row counts. From here on a weight acts like that many repeats of its row."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kmeans_explorer.errors import InputError
from kmeans_explorer.features.matching import find_columns, numbers_in
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.notes import RowNote
from kmeans_explorer.wording import exact, quoted


@dataclass(frozen=True, eq=False)
class Weightless(RowNote):
    fate = "Labelled {} with no weight, which did not shape the clusters."
    beside_row = "No weight, so it did not shape the clusters"


class Weighting(PreparationStep, frozen=True, tag="weight"):
    column: str

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not recipe.weight:
            return None
        if not (numbers_in(draft.table.column(recipe.weight), draft.table)[draft.rows] > 0).any():
            raise InputError(f"{quoted(recipe.weight)} cannot weight the rows: it has no value above zero.")
        return cls(recipe.weight)

    def apply(self, draft: Draft) -> Draft:
        """A label does not depend on its row's weight, so a later file may do without."""
        column = find_columns(draft.table, [self.column]).get(self.column)
        if column is None:
            return draft
        weights = numbers_in(column, draft.table)[draft.rows]
        if (weights < 0).any():
            lowest = exact(float(np.nanmin(weights)))
            raise InputError(f"{quoted(column.name)} cannot weight the rows: it holds {lowest}, which is below zero.")
        if (missing := np.isnan(weights)).any():
            draft, weights = draft.noting(Weightless(draft.rows[missing])), np.nan_to_num(weights)
        return replace(draft, weights=weights) if weights.any() else draft

    def in_brief(self) -> str:
        return f"weighted rows by {self.column}"

    def in_full(self) -> str:
        return f"Each row was weighted by {self.column}, in the scaling, the clustering and the averages."
