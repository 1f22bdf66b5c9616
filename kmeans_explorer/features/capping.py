"""Rein in extreme values, so that a few stray rows take no cluster of their own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Step
from kmeans_explorer.notes import RowNote, RowWords
from kmeans_explorer.wording import counted, quoted

CAP = 3.0  # standard deviations


@dataclass(frozen=True, eq=False)
class ExtremeRows(RowNote):
    columns: tuple[str, ...]
    culprits: Ints  # for each row, the place in `columns` of its most extreme value
    fate = "Reined in an extreme value in {}."

    def beside_rows(self) -> RowWords:
        return RowWords([f"Extreme value in {quoted(name)}" for name in self.columns], self.culprits)


class ExtremeRowsLeftOut(ExtremeRows):
    fate = "Left out {} with an extreme value."

    def beside_rows(self) -> RowWords:
        return RowWords([f"Left out: extreme value in {quoted(name)}" for name in self.columns], self.culprits)


class Capping(Step, frozen=True, tag="cap"):
    columns: tuple[int, ...]
    leave_out: bool
    capped: int  # how many of the fitted values

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not (draft.automatic(recipe) and recipe.cap and draft.numbers):
            return None
        capped = sum(int(np.count_nonzero(np.abs(draft.values[:, at]) > CAP)) for at in draft.numbers)
        return cls(tuple(draft.numbers), recipe.extremes == "drop", capped)

    def apply(self, draft: Draft) -> Draft:
        sizes = np.abs(draft.values[:, list(self.columns)])
        if (extreme := sizes.max(axis=1) > 2 * CAP).any():
            names = tuple(draft.coordinates[at].source for at in self.columns)
            kind = ExtremeRowsLeftOut if self.leave_out else ExtremeRows
            note = kind(draft.rows[extreme], names, sizes[extreme].argmax(axis=1))
            draft = (draft.keeping(~extreme) if self.leave_out else draft).noting(note)
        return replace(draft, values=self.transform(draft.values))

    def transform(self, points: Floats) -> Floats:
        for at in self.columns:
            np.clip(points[:, at], -CAP, CAP, out=points[:, at])
        return points

    def in_brief(self) -> str:
        return f"reined in {counted(self.capped, 'extreme value')}" if self.capped else ""

    def in_full(self) -> str:
        return f"Values were capped at {CAP:g} standard deviations from the mean." if self.capped else ""
