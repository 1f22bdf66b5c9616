"""Fill each gap, or leave its row out."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import summarise
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Coordinate, Draft, Mask, Step
from kmeans_explorer.notes import RowNote, RowWords
from kmeans_explorer.tables import in_threads
from kmeans_explorer.wording import counted, quoted, quoted_list


@dataclass(frozen=True, eq=False)
class _Gaps(RowNote):
    columns: tuple[str, ...]
    missing: Mask  # (rows, columns)

    def beside_rows(self) -> RowWords:
        """Each pattern of gaps is put in words once, however many rows share it."""
        packed = np.ascontiguousarray(np.packbits(self.missing, axis=1))
        _, firsts, patterns = np.unique(packed.view(f"V{packed.shape[1]}")[:, 0], True, True)
        names = np.array(self.columns, dtype=object)
        return RowWords([self._beside(names[self.missing[first]].tolist()) for first in firsts], patterns)

    def _beside(self, names: list[str]) -> str:
        raise NotImplementedError

    @property
    def _emptiest(self) -> str:
        counts = self.missing.sum(axis=0)
        return quoted_list([self.columns[at] for at in np.argsort(-counts, kind="stable") if counts[at]])


class Filled(_Gaps):
    fate = "Filled gaps in {}."

    def __str__(self) -> str:
        gaps = counted(int(self.missing.sum()), "gap")
        return f"Filled {gaps} in {counted(len(self.rows), 'row')}, in {self._emptiest}."

    def _beside(self, names: list[str]) -> str:
        return f"Filled: {quoted_list(names, limit=10)}"


class Incomplete(_Gaps):
    fate = "Left out {} with gaps."

    def as_refusal(self) -> str:
        return f"No row is complete. Fill the gaps instead, or stop using {self._emptiest}."

    def _beside(self, names: list[str]) -> str:
        return f"Left out: no value for {quoted_list(names)}"


class MostlyEmpty(Incomplete):
    fate = "Left out {} with most values missing."

    def as_refusal(self) -> str:
        return f"Every row has most of its values missing. The emptiest columns in use are {self._emptiest}."


class GapFilling(Step, frozen=True, tag="gaps"):
    policy: Literal["fill", "drop", "zero"]
    fills: tuple[float, ...]  # for each coordinate: a median, a category's share of the rows, or 0

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self:
        def fill(at: int) -> float:
            coordinate = draft.coordinates[at]
            if not (summary := summarise(draft.values[:, at], draft.weights)):
                raise InputError(f"There are no values in {quoted(coordinate.source)} among the rows in use.")
            return summary.mean if coordinate.category is not None else 0.0 if recipe.gaps == "zero" else summary.median

        return cls(recipe.gaps, tuple(in_threads(fill, range(len(draft.coordinates)), len(draft.rows))))

    def apply(self, draft: Draft) -> Draft:
        firsts = _first_coordinates(draft.coordinates)
        gaps = {name: gap for name, at in firsts.items() if (gap := np.isnan(draft.values[:, at])).any()}
        if not gaps:
            return draft
        names, missing = tuple(gaps), np.column_stack(list(gaps.values()))
        per_row = missing.sum(axis=1)
        # A row that is mostly filled in would only be clustered with the medians.
        kept = per_row <= {"fill": len(firsts) // 2, "drop": 0, "zero": len(firsts)}[self.policy]
        if self.policy != "zero" and (filled := kept & (per_row > 0)).any():
            draft = draft.noting(Filled(draft.rows[filled], names, missing[filled]))
        if not kept.all():
            note = (Incomplete if self.policy == "drop" else MostlyEmpty)(draft.rows[~kept], names, missing[~kept])
            draft = draft.keeping(kept).noting(note)
        return replace(draft, values=self.transform(draft.values))

    def transform(self, points: Floats) -> Floats:
        np.copyto(points, np.array(self.fills), where=np.isnan(points))
        return points

    def in_brief(self) -> str:
        return "read blanks as zero" if self.policy == "zero" else ""

    def in_full(self) -> str:
        return "Blank cells counted as zero." if self.policy == "zero" else ""


def _first_coordinates(coordinates: tuple[Coordinate, ...]) -> dict[str, int]:
    """For each used column. A gap in a column of categories shows in every one of its coordinates."""
    firsts: dict[str, int] = {}
    for at, coordinate in enumerate(coordinates):
        firsts.setdefault(coordinate.source, at)
    return firsts
