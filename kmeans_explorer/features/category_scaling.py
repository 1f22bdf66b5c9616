"""Give a column of categories its weight beside the numbers, however many categories it has."""

import math
from collections import defaultdict
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from kmeans_core import Floats
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.wording import counted


class CategoryScaler(PreparationStep, frozen=True, tag="scale categories"):
    """x / scale."""

    unit_variance: bool  # if not, two different categories lie as far apart in one column as in another
    columns: tuple[int, ...]
    scales: tuple[Annotated[float, Meta(gt=0)], ...]
    count: int = 0  # of the table's columns

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        places = defaultdict(list)
        for at, coordinate in enumerate(draft.coordinates):
            if coordinate.category is not None:
                places[coordinate.source].append(at)
        if not places:
            return None
        unit_variance = recipe.scaling in ("standard", "robust")
        # Categories part rows so cleanly that at a variance of 1 each gets clusters of its own. Instead a mismatch
        # costs a fixed amount, as in Huang's (1997) k-prototypes: from 1 to 2, by their share of the columns.
        mismatch = 1 + len(places) / (len(places) + len(draft.numbers)) if recipe.scaling == "auto" else 1
        scales: dict[int, float] = {}
        for own in places.values():
            scales |= dict.fromkeys(own, (_deviation(draft, own) or 1.0) if unit_variance else math.sqrt(2 / mismatch))
        return cls(unit_variance, tuple(scales), tuple(scales.values()), len(places))

    def transform(self, points: Floats) -> Floats:
        for at, scale in zip(self.columns, self.scales, strict=True):
            points[:, at] /= scale
        return points

    def undo(self, points: Floats) -> Floats:
        points[:, list(self.columns)] *= self.scales
        return points

    def in_brief(self) -> str:
        return f"compared the categories of {counted(self.count, 'column')}" if self.count else ""

    def in_full(self) -> str:
        if self.unit_variance or not self.scales:
            return "Each column of categories was given a total variance of 1."
        distance = math.sqrt(2) / self.scales[0]
        return f"Each column of categories was given a distance of {distance:.3g} between categories."


def _deviation(draft: Draft, places: list[int]) -> float:
    """Over all of one column's coordinates. A filled gap lies at the mean, and adds nothing."""
    weights = np.ones(len(draft.rows)) if draft.weights is None else draft.weights
    counts = np.array([weights[draft.values[:, at] == 1].sum() for at in places])
    shares = counts[counts > 0] / counts.sum()
    return math.sqrt((shares * (1 - shares)).sum() * counts.sum() / weights.sum())
