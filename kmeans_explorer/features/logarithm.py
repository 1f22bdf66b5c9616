"""Take the logarithm of a skewed column, so that its few large values do not decide the clusters."""

import math
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from kmeans_core import Floats
from kmeans_explorer.audit import summarise
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fences import ordinary, quantiles_of
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Mask, PreparationStep
from kmeans_explorer.wording import counted, listed, were

SMALLEST_UNIT = 1e-100
SKEWED = 1.0
MOST_NEGATIVE = 0.02  # of the rows: a few refunds do not stop a column from being amounts
FEWEST_VALUES = 6  # the points of a rating scale stay evenly spaced
UNITS_LISTED = 6


class Logarithm(PreparationStep, frozen=True, tag="log"):
    """log(1 + x / unit), mirrored below zero, so that every number has one."""

    columns: tuple[int, ...]
    names: tuple[str, ...]
    units: tuple[Annotated[float, Meta(ge=SMALLEST_UNIT)], ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        asked = set(recipe.log)
        if unused := asked - {coordinate.source for coordinate in draft.coordinates}:
            raise InputError(f"A logarithm is asked of {listed(sorted(unused))}, which the clustering does not use.")
        units = {}
        if draft.automatic(recipe) and recipe.auto_log and draft.numbers:
            helpful = zip(draft.numbers, _helpful_units(quantiles_of(draft)).tolist(), strict=True)
            units = {at: unit for at, unit in helpful if unit}
        for at in draft.numbers:
            if draft.coordinates[at].source in asked and at not in units:
                units[at] = log_unit(draft.values[:, at])
        names = tuple(draft.coordinates[at].source for at in units)
        return cls(tuple(units), names, tuple(units.values())) if units else None

    def transform(self, points: Floats) -> Floats:
        for at, unit in zip(self.columns, self.units, strict=True):
            points[:, at] = signed_log(points[:, at], unit)
        return points

    def undo(self, points: Floats) -> Floats:
        for at, unit in zip(self.columns, self.units, strict=True):
            points[:, at] = np.copysign(np.expm1(np.abs(points[:, at])) * unit, points[:, at])
        return points

    def in_brief(self) -> str:
        return f"took logs of {counted(len(self.columns), 'skewed column')}"

    def in_full(self) -> str:
        units = [f"{unit:g}" for unit in self.units]
        if len(set(units)) == 1:
            formula = "ln(1 + x)" if units[0] == "1" else f"ln(1 + x / {units[0]})"
        elif len(units) <= UNITS_LISTED:
            formula = f"ln(1 + x / u), with u = {listed(units)} in turn"
        else:
            formula = "ln(1 + x / u), with u a small value of the column's own"
        return f"{were(self.names, 'column')} transformed to {formula}, mirrored for any negative value."


def signed_log(values: Floats, unit: float | Floats) -> Floats:
    return np.copysign(np.log(np.abs(values) + unit) - np.log(unit), values)


def log_unit(values: Floats) -> float:
    """1, giving the usual log(1 + x), unless the values are so small that it would leave them as they are."""
    sizes = summarise(np.abs(values[values != 0]))
    return 10.0 ** math.floor(math.log10(min(1, max(sizes.lower_quartile, SMALLEST_UNIT)))) if sizes else 1.0


def _helpful_units(quantiles: Floats) -> Floats:
    """A unit for each column of amounts with a long upper tail that a logarithm cuts by a third; 0 for the others.

    The unit is the tenth percentile of the positive values, so that pounds and pence give the same clusters.
    """
    count, kept = quantiles.shape[1], ordinary(quantiles)
    positive = np.count_nonzero(quantiles > 0, axis=1)
    tenth = np.minimum(count - positive + positive // 10, count - 1)
    units = quantiles[np.arange(len(quantiles)), tenth].clip(SMALLEST_UNIT)
    amounts = quantiles[:, int(MOST_NEGATIVE * count)] >= 0
    few_valued = np.count_nonzero(quantiles[:, 1:] != quantiles[:, :-1], axis=1) < FEWEST_VALUES - 1
    before = _skewness(quantiles, kept)
    after = _skewness(signed_log(quantiles.clip(0), units[:, None]), kept)
    return np.where(amounts & ~few_valued & (before > SKEWED) & (np.abs(after) < before * 2 / 3), units, 0)


def _skewness(columns: Floats, kept: Mask) -> Floats:
    """Of each column's kept values."""
    values = np.where(kept, columns, 0)
    values /= np.abs(values).max(axis=1, keepdims=True).clip(SMALLEST_UNIT)  # or the cubes could overflow
    values -= values.mean(axis=1, keepdims=True, where=kept)
    squares = values * values
    spread = squares.mean(axis=1, where=kept) ** 1.5
    return (squares * values).mean(axis=1, where=kept) / np.where(spread > 0, spread, 1)
