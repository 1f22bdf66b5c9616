"""Rein in extreme values, so that a few stray rows take no cluster of their own."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from msgspec import Struct

from kmeans_core import Floats, Ints
from kmeans_explorer.features.fences import fences, quantiles_of
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.notes import RowNote, RowWords
from kmeans_explorer.wording import counted, quoted

CAP = 3.0  # standard deviations
# What makes far values a group, which is not capped.
FEWEST_IN_GROUP = 10
FEWEST_IN_SMALL_TABLE = 5
STRETCH = 1 / 3  # of its distance from the mean
WIDEST_STRETCH = 6  # standard deviations: values with a slipped decimal point are far more scattered
DENSER = 5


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


class ColumnCap(Struct, frozen=True):
    """For one column, in standard deviations."""

    low: float  # values are capped to lie from low to high
    high: float
    extreme_below: float  # and those beyond these are pointed out
    extreme_above: float

    def excess(self, values: Floats) -> Floats:
        """How far each value lies beyond what is not extreme."""
        return np.maximum(self.extreme_below - values, values - self.extreme_above)


class Capping(PreparationStep, frozen=True, tag="cap"):
    """Winsorising, on standardised columns. The cap moves out to make room for a tight group of far rows."""

    columns: tuple[int, ...]
    caps: tuple[ColumnCap, ...]
    leave_out: bool
    capped: int  # how many of the fitted values
    extreme: int  # how many of those were pointed out

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not (draft.automatic(recipe) and recipe.cap and draft.numbers):
            return None
        quantiles = quantiles_of(draft)
        low_fences, high_fences = (np.nan_to_num(fence).tolist() for fence in fences(quantiles))
        quarter = quantiles.shape[1] // 4
        varied = quantiles[:, quarter] < quantiles[:, -1 - quarter]  # beside one value, any other looks like a group
        caps, capped, extreme = [], 0, 0
        for place, at in enumerate(draft.numbers):
            values = draft.values[:, at]
            outer = values[np.abs(values) > CAP / 2]
            low, high = -CAP, CAP
            if varied[place] and np.count_nonzero(np.abs(outer) > CAP) >= FEWEST_IN_SMALL_TABLE:
                low, high = -_upper_cap(-outer, len(values)), _upper_cap(outer, len(values))
            caps.append(ColumnCap(low, high, min(low, low_fences[place]), max(high, high_fences[place])))
            beyond = outer[(outer < low) | (outer > high)]
            capped += len(beyond)
            extreme += int(np.count_nonzero(caps[-1].excess(beyond) > 0))
        return cls(tuple(draft.numbers), tuple(caps), recipe.extremes == "drop", capped, extreme)

    def apply(self, draft: Draft) -> Draft:
        if note := self._extreme_rows(draft):
            draft = (draft.keeping(~np.isin(draft.rows, note.rows)) if self.leave_out else draft).noting(note)
        return replace(draft, values=self.transform(draft.values))

    def transform(self, points: Floats) -> Floats:
        for at, cap in zip(self.columns, self.caps, strict=True):
            points[:, at].clip(cap.low, cap.high, out=points[:, at])
        return points

    def unpile(self, points: Floats) -> Floats:
        """Spread the values that lie on a cap into a tail again, where they cannot be taken for a group."""
        rng = np.random.default_rng(0)
        for at, cap in zip(self.columns, self.caps, strict=True):
            for end in (cap.low, cap.high):
                piled = np.flatnonzero(np.isclose(points[:, at], end, rtol=1e-8, atol=0))
                points[piled, at] += np.sign(end) * rng.exponential(size=len(piled))
        return points

    def in_brief(self) -> str:
        if self.extreme and not self.leave_out:
            return f"reined in {counted(self.extreme, 'extreme value')}"
        return f"capped values at {CAP:g} standard deviations" if self.capped > self.extreme else ""

    def in_full(self) -> str:
        if not self.capped:
            return ""
        capped = f"Capping at {CAP:g} standard deviations from the mean changed {counted(self.capped, 'value')}"
        spared = any(cap.low < -CAP or cap.high > CAP for cap in self.caps)
        sentences = [f"{capped}; a tight group of rows beyond that was spared." if spared else f"{capped}."]
        if self.extreme:
            extreme = counted(self.extreme, "extreme value")
            sentences.append(f"The means and standard deviations were worked out without {extreme}.")
        return " ".join(sentences)

    def _extreme_rows(self, draft: Draft) -> ExtremeRows | None:
        worst, culprits = np.zeros(len(draft.rows)), np.zeros(len(draft.rows), np.intp)
        for place, (at, cap) in enumerate(zip(self.columns, self.caps, strict=True)):
            values = draft.values[:, at]
            if values.min() < cap.extreme_below or values.max() > cap.extreme_above:
                excess = cap.excess(values)
                worse = np.flatnonzero(excess > worst)
                worst[worse], culprits[worse] = excess[worse], place
        if not len(extreme := np.flatnonzero(worst)):
            return None
        names = tuple(draft.coordinates[at].source for at in self.columns)
        return (ExtremeRowsLeftOut if self.leave_out else ExtremeRows)(draft.rows[extreme], names, culprits[extreme])


def _upper_cap(values: Floats, rows: int) -> float:
    """CAP, or room enough for the farthest group beyond it.

    A tail thins out steadily. A group is a narrow stretch that holds many more values than the stretch before it.
    """
    tail = np.sort(values[values > 0])
    starts = np.flatnonzero(tail * (1 + STRETCH) > CAP)
    ends = tail.searchsorted(tail[starts] + np.minimum(STRETCH * tail[starts], WIDEST_STRETCH))
    within, before = ends - starts, starts - tail.searchsorted(tail[starts] * (1 - STRETCH))
    changes = np.cumsum(np.diff(tail, prepend=0) > 0)
    lasts = np.maximum(ends - 1, starts)
    measured = changes[lasts] - changes[starts] >= 2  # one value over and over is a code or a flag
    fewest = np.clip(rows // 50, FEWEST_IN_SMALL_TABLE, FEWEST_IN_GROUP)
    groups = starts[(within >= fewest) & (within >= DENSER * before) & measured]
    return 2 * float(tail[groups[-1]]) if len(groups) else CAP
