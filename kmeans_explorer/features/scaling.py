"""Put the columns of numbers on one scale."""

import math
from collections.abc import Sequence
from typing import Annotated, Self

from msgspec import Meta

from kmeans_core import Floats
from kmeans_explorer.audit import Summary, summarise
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fences import ordinary, quantiles_of
from kmeans_explorer.features.recipe import Recipe, Scaling
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.tables import in_threads

_DONE = {
    "auto": ("", "standardised to mean 0 and standard deviation 1"),
    "standard": ("standardised each column", "standardised to mean 0 and standard deviation 1"),
    "min-max": ("scaled each column from 0 to 1", "scaled to run from 0 to 1"),
    "robust": (
        "scaled each column by its middle half",
        "centred on the median and divided by the interquartile range (the standard deviation where that is 0)",
    ),
}


class Scaler(PreparationStep, frozen=True, tag="scale"):
    """(x - offset) / scale."""

    method: Scaling
    columns: tuple[int, ...]
    offsets: tuple[float, ...]
    scales: tuple[Annotated[float, Meta(gt=0)], ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if recipe.scaling == "none" or not draft.numbers or (recipe.scaling == "auto" and draft.comparable):
            return None
        without_extremes = recipe.scaling == "auto" and recipe.cap
        return cls.of(draft, (_ordinary_summaries if without_extremes else summaries_of)(draft), recipe.scaling)

    @classmethod
    def of(cls, draft: Draft, summaries: Sequence[Summary], method: Scaling) -> Self:
        """`summaries` describe the draft's columns of numbers, perhaps over more rows than it has."""
        offsets, scales = zip(*(_offset_and_scale(summary, method) for summary in summaries), strict=True)
        for at, scale in zip(draft.numbers, scales, strict=True):
            if not math.isfinite(scale):
                raise InputError(f"The values of {draft.coordinates[at].source!r} are too far apart to compute with.")
        return cls(method, tuple(draft.numbers), offsets, tuple(scale or 1.0 for scale in scales))

    def transform(self, points: Floats) -> Floats:
        for at, offset, scale in zip(self.columns, self.offsets, self.scales, strict=True):
            points[:, at] -= offset
            points[:, at] /= scale
        return points

    def undo(self, points: Floats) -> Floats:
        columns = list(self.columns)
        points[:, columns] = points[:, columns] * self.scales + self.offsets
        return points

    def in_brief(self) -> str:
        return _DONE[self.method][0]

    def in_full(self) -> str:
        return f"Numbers were {_DONE[self.method][1]}."


def summaries_of(draft: Draft) -> list[Summary]:
    """Of each column of numbers; none if there is no row."""
    found = in_threads(lambda at: summarise(draft.values[:, at], draft.weights), draft.numbers, len(draft.rows))
    return [summary for summary in found if summary]


def _ordinary_summaries(draft: Draft) -> list[Summary]:
    """Without the extreme values, one of which would squash all the others together."""
    quantiles = quantiles_of(draft)
    found = (summarise(values[kept]) for values, kept in zip(quantiles, ordinary(quantiles), strict=True))
    return [summary for summary in found if summary]


def _offset_and_scale(summary: Summary, method: Scaling) -> tuple[float, float]:
    if method == "min-max":
        return summary.low, summary.high - summary.low
    if method == "robust":  # a column that is mostly one value has no interquartile range
        return summary.median, summary.upper_quartile - summary.lower_quartile or summary.deviation
    return summary.mean, summary.deviation
