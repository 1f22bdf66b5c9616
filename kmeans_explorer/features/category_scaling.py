"""Make a column of categories weigh as much as one column of numbers, however many categories it has."""

import math
from collections import defaultdict
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from kmeans_core import Floats
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Step


class CategoryScaler(Step, frozen=True, tag="scale categories"):
    """x / scale."""

    unit_variance: bool  # if not, two different categories lie 1 apart
    columns: tuple[int, ...]
    scales: tuple[Annotated[float, Meta(gt=0)], ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        sources = {at: each.source for at, each in enumerate(draft.coordinates) if each.category is not None}
        if not sources:
            return None
        # Left to themselves, categories part rows so cleanly that at full weight each would get its own clusters.
        if recipe.scaling in ("auto", "min-max", "none"):
            return cls(False, tuple(sources), (math.sqrt(2),) * len(sources))
        places = defaultdict(list)
        for at, source in sources.items():
            places[source].append(at)
        deviations = {source: _deviation(draft, own) for source, own in places.items()}
        return cls(True, tuple(sources), tuple(deviations[source] or 1.0 for source in sources.values()))

    def transform(self, points: Floats) -> Floats:
        for at, scale in zip(self.columns, self.scales, strict=True):
            points[:, at] /= scale
        return points

    def undo(self, points: Floats) -> Floats:
        points[:, list(self.columns)] *= self.scales
        return points

    def in_full(self) -> str:
        weight = "a total variance of 1" if self.unit_variance else "a distance of 1 between categories"
        return f"Each column of categories was given {weight}."


def _deviation(draft: Draft, places: list[int]) -> float:
    """Over all of one column's coordinates. A filled gap lies at the mean, and adds nothing."""
    weights = np.ones(len(draft.rows)) if draft.weights is None else draft.weights
    counts = np.array([weights[draft.values[:, at] == 1].sum() for at in places])
    shares = counts[counts > 0] / counts.sum()
    return math.sqrt((shares * (1 - shares)).sum() * counts.sum() / weights.sum())
