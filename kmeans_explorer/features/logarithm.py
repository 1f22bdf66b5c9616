"""Take the logarithm of a skewed column, so that its few large values do not decide the clusters."""

import math
from typing import Annotated, Self

import numpy as np
from msgspec import Meta

from kmeans_core import Floats
from kmeans_explorer.audit import summarise
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Step
from kmeans_explorer.wording import counted, listed, were

SMALLEST_UNIT = 1e-100
SKEWED = 1.0


class Logarithm(Step, frozen=True, tag="log"):
    """log(1 + x / unit), mirrored below zero, so that every number has one."""

    columns: tuple[int, ...]
    names: tuple[str, ...]
    units: tuple[Annotated[float, Meta(ge=SMALLEST_UNIT)], ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        asked = set(recipe.log)
        if unused := asked - {coordinate.source for coordinate in draft.coordinates}:
            raise InputError(f"A logarithm is asked of {listed(sorted(unused))}, which the clustering does not use.")
        unasked = draft.automatic(recipe) and recipe.auto_log
        chosen = {
            at: name
            for at in draft.numbers
            if (name := draft.coordinates[at].source) in asked or (unasked and log_would_help(draft.values[:, at]))
        }
        units = tuple(log_unit(draft.values[:, at]) for at in chosen)
        return cls(tuple(chosen), tuple(chosen.values()), units) if chosen else None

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
        sentences = []
        for unit in sorted(set(self.units), reverse=True):
            names = [name for name, its_unit in zip(self.names, self.units, strict=True) if its_unit == unit]
            formula = "ln(1 + x)" if unit == 1 else f"ln(1 + x / {unit:g})"
            sentences.append(f"{were(names, 'column')} transformed to {formula}, mirrored for any negative value.")
        return " ".join(sentences)


def signed_log(values: Floats, unit: float) -> Floats:
    return np.copysign(np.log(np.abs(values) + unit) - np.log(unit), values)


def log_unit(values: Floats) -> float:
    """1, giving the usual log(1 + x), unless the values are so small that it would leave them as they are."""
    sizes = summarise(np.abs(values[values != 0]))
    return 10.0 ** math.floor(math.log10(min(1, max(sizes.lower_quartile, SMALLEST_UNIT)))) if sizes else 1.0


def log_would_help(values: Floats) -> bool:
    """Whether there is a long upper tail, and a logarithm cuts the skewness by a third."""
    skewness = _skewness(values)
    return skewness > SKEWED and abs(_skewness(signed_log(values, log_unit(values)))) < skewness * 2 / 3


def _skewness(values: Floats) -> float:
    centred = values / (np.abs(values).max() or 1)
    centred -= centred.mean()
    squares = centred * centred
    return float((squares * centred).mean() / (squares.mean() ** 1.5 or 1))
