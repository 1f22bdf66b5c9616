"""Fill each gap, or leave its row out."""

import math
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import summarise, summary_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.ordering import scales_in
from kmeans_explorer.features.places import clustered_places
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Coordinate, Draft, Mask, PreparationStep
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
        one_value_each = packed.view(f"V{packed.shape[1]}")[:, 0]
        _, firsts, patterns = np.unique(one_value_each, return_index=True, return_inverse=True)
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


class GapFilling(PreparationStep, frozen=True, tag="gaps"):
    policy: Literal["fill", "drop", "zero"]
    fills: tuple[float, ...]  # for each coordinate: a median, a category's share of the rows, or 0
    to_size: tuple[int, ...] = ()  # where rows are compared by pattern, these are filled in proportion to the row

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self:
        scored = scales_in(draft.table, recipe)  # a question left blank was not answered with a zero
        whole_table = draft.weights is None and len(draft.rows) == draft.table.rows

        def fill(at: int) -> float:
            coordinate, values = draft.coordinates[at], draft.values[:, at]
            if coordinate.category is not None:
                return _share(values, draft.weights)
            if whole_table and coordinate.source not in scored:  # the audit has sorted it already
                summary = summary_of(draft.table.column(coordinate.source))
            else:
                summary = summarise(values, draft.weights)
            if not summary:
                raise InputError(f"There are no values in {quoted(coordinate.source)} among the rows in use.")
            return 0.0 if recipe.gaps == "zero" and coordinate.source not in scored else summary.median

        fills = tuple(in_threads(fill, range(len(draft.coordinates)), len(draft.rows)))
        policy = "drop" if clustered_places(draft, recipe) else recipe.gaps  # the median place is nobody's
        return cls(policy, fills, tuple(draft.numbers) if recipe.rows != "as-is" and policy == "fill" else ())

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
        fills, gaps = np.array(self.fills), np.isnan(points)
        if self.to_size:
            cells = np.ix_(np.flatnonzero(gaps.any(axis=1)), np.array(self.to_size))
            points[cells] = _filled_to_size(np.ascontiguousarray(points[cells]), fills[list(self.to_size)])
            gaps[cells] = False
        np.copyto(points, fills, where=gaps)
        return points

    def in_brief(self) -> str:
        return "read blanks as zero" if self.policy == "zero" else ""

    def in_full(self) -> str:
        if self.to_size:
            return "Any gap was filled with its column's median, scaled to the size of the rest of its row."
        return "Blank cells counted as zero." if self.policy == "zero" else ""


def _share(one_hot: Floats, weights: Floats | None) -> float:
    if weights is None:
        return float(np.count_nonzero(one_hot == 1) / np.count_nonzero(~np.isnan(one_hot)))
    return math.fsum(weights[one_hot == 1]) / math.fsum(weights[~np.isnan(one_hot)])


def _filled_to_size(rows: Floats, medians: Floats) -> Floats:
    """A small household's missing hour is small too. At the median, it would be the peak of its day."""
    gaps = np.isnan(rows)
    own, usual = (np.where(gaps, 0, np.abs(values)).sum(axis=1, keepdims=True) for values in (rows, medians))
    return np.where(gaps, medians * own / np.where(usual > 0, usual, np.inf), rows)


def _first_coordinates(coordinates: tuple[Coordinate, ...]) -> dict[str, int]:
    """For each used column. A gap in a column of categories shows in every one of its coordinates."""
    firsts: dict[str, int] = {}
    for at, coordinate in enumerate(coordinates):
        firsts.setdefault(coordinate.source, at)
    return firsts
