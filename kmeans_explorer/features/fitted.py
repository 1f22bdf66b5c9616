"""A recipe with the numbers learned from one table: enough to prepare any later table the same way."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_explorer.features.recipe import Recipe


def signed_log(values: Floats, unit: float | None) -> Floats:
    """log(1 + x / unit), mirrored below zero, so that every number has one. No unit means no logarithm."""
    if unit is None:
        return values
    return np.copysign(np.log1p(np.abs(values) / unit), values)


@dataclass(frozen=True)
class FittedNumber:
    """One coordinate: (signed_log(value, log_unit) - offset) / scale."""

    name: str
    fill: float  # in original units
    offset: float
    scale: float
    log_unit: float | None = None


@dataclass(frozen=True)
class FittedCategory:
    """A coordinate for each category: 1 / scale for the row's own, 0 for the others."""

    name: str
    categories: tuple[str, ...]
    shares: tuple[float, ...]  # of the rows in each category; they stand in for a missing or unseen one
    scale: float


@dataclass(frozen=True)
class FittedRecipe:
    recipe: Recipe
    numbers: tuple[FittedNumber, ...]
    categories: tuple[FittedCategory, ...] = ()

    @property
    def columns(self) -> tuple[FittedNumber | FittedCategory, ...]:
        """Every used column, in the order of the matrix."""
        unordered: tuple[FittedNumber | FittedCategory, ...] = (*self.numbers, *self.categories)
        by_name = {column.name: column for column in unordered}
        return tuple(by_name[name] for name in self.recipe.use)
