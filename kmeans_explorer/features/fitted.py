"""A recipe with the numbers learned from one table: enough to prepare any later table the same way.

Saved models hold these fields under these names, and the checks here are what a damaged one meets.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features.recipe import Recipe

SMALLEST_LOG_UNIT = 1e-100


def signed_log(values: Floats, unit: float | None) -> Floats:
    """log(1 + x / unit), mirrored below zero, so that every number has one. No unit means no logarithm."""
    return values if unit is None else np.copysign(np.log(np.abs(values) + unit) - np.log(unit), values)


def signed_exp(values: Floats, unit: float) -> Floats:
    return np.copysign(np.expm1(np.abs(values)) * unit, values)


@dataclass(frozen=True)
class FittedNumber:
    """One coordinate: (signed_log(value, log_unit) - offset) / scale."""

    name: str
    fill: float  # in original units
    offset: float
    scale: float
    log_unit: float | None = None

    def __post_init__(self) -> None:
        finite = all(map(math.isfinite, (self.fill, self.offset, self.scale)))
        if not (finite and self.scale > 0 and (self.log_unit is None or SMALLEST_LOG_UNIT <= self.log_unit <= 1)):
            raise ValueError(f"the scaling of {self.name!r} is not valid")


@dataclass(frozen=True)
class FittedCategory:
    """A coordinate for each category: 1 / scale for the row's own, 0 for the others."""

    name: str
    categories: tuple[str, ...]
    shares: tuple[float, ...]  # of the rows in each category; they stand in for a missing or unseen one
    scale: float

    def __post_init__(self) -> None:
        matched = 0 < len(self.categories) == len(set(self.categories)) == len(self.shares)
        if not (matched and 0 < self.scale < math.inf and all(0 <= share <= 1 for share in self.shares)):
            raise ValueError(f"the categories of {self.name!r} are not valid")


@dataclass(frozen=True)
class Coordinate:
    """One column of the matrix."""

    source: str  # the table column behind it
    category: str | None  # None for a number
    offset: float
    scale: float
    log_unit: float | None = None

    @property
    def name(self) -> str:
        return self.source if self.category is None else f"{self.source} = {self.category}"


@dataclass(frozen=True)
class FittedRecipe:
    recipe: Recipe
    numbers: tuple[FittedNumber, ...]
    categories: tuple[FittedCategory, ...] = ()

    def __post_init__(self) -> None:
        names = [column.name for column in self.numbers] + [column.name for column in self.categories]
        if not names or sorted(names) != sorted(self.recipe.use):
            raise ValueError("the prepared columns are not the ones that the recipe uses")

    @cached_property
    def columns(self) -> tuple[FittedNumber | FittedCategory, ...]:
        """Every used column, in the order of the matrix."""
        unordered: tuple[FittedNumber | FittedCategory, ...] = (*self.numbers, *self.categories)
        by_name = {column.name: column for column in unordered}
        return tuple(by_name[name] for name in self.recipe.use)

    @cached_property
    def coordinates(self) -> tuple[Coordinate, ...]:
        coordinates = []
        for column in self.columns:
            if isinstance(column, FittedNumber):
                coordinates.append(Coordinate(column.name, None, column.offset, column.scale, column.log_unit))
            else:
                coordinates += [Coordinate(column.name, category, 0.0, column.scale) for category in column.categories]
        return tuple(coordinates)

    @cached_property
    def fills(self) -> Floats:
        """(d,) what stands in for a missing value, in the table's units."""
        return np.concatenate([[c.fill] if isinstance(c, FittedNumber) else c.shares for c in self.columns])

    def to_original(self, points: Floats) -> Floats:
        """(..., d) coordinates in the table's units. A category's coordinate becomes its share, from 0 to 1."""
        offsets, scales = self._offsets_and_scales
        values = np.asarray(points) * scales + offsets
        for at, unit in self._log_units:
            values[..., at] = signed_exp(values[..., at], unit)
        return values

    def from_original(self, points: Floats) -> Floats:
        values = np.array(points, dtype=np.float64)
        self.scale_in_place(values)
        return values

    def scale_in_place(self, values: Floats) -> None:
        for at, unit in self._log_units:
            values[..., at] = signed_log(values[..., at], unit)
        offsets, scales = self._offsets_and_scales
        values -= offsets
        values /= scales

    @cached_property
    def _offsets_and_scales(self) -> tuple[Floats, Floats]:
        return np.array([c.offset for c in self.coordinates]), np.array([c.scale for c in self.coordinates])

    @cached_property
    def _log_units(self) -> list[tuple[int, float]]:
        return [(at, coordinate.log_unit) for at, coordinate in enumerate(self.coordinates) if coordinate.log_unit]
