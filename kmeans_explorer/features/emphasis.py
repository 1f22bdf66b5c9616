"""Make some columns count for more, or less, than the scaling gave them."""

from typing import Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.recipe import Factor, Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.wording import exact, listed


class Emphasis(PreparationStep, frozen=True, tag="emphasis"):
    """A column that counts twice has twice its part in the squared distance, as if it were there twice."""

    columns: tuple[int, ...]
    names: tuple[str, ...]
    factors: tuple[Factor, ...]

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        asked, sources = dict(recipe.emphasis), [coordinate.source for coordinate in draft.coordinates]
        if unused := asked.keys() - set(sources):
            raise InputError(f"An emphasis is put on {listed(sorted(unused))}, which the clustering does not use.")
        chosen = {at: name for at, name in enumerate(sources) if asked.get(name, 1) != 1}
        names = tuple(chosen.values())
        return cls(tuple(chosen), names, tuple(asked[name] for name in names)) if chosen else None

    def transform(self, points: Floats) -> Floats:
        points[:, list(self.columns)] *= np.sqrt(self.factors)
        return points

    def undo(self, points: Floats) -> Floats:
        points[:, list(self.columns)] /= np.sqrt(self.factors)
        return points

    def in_brief(self) -> str:
        return f"counted {self._each()}"

    def in_full(self) -> str:
        return f"In the squared distance, the columns counted once each, but {self._each()}."

    def _each(self) -> str:
        factors = dict(zip(self.names, self.factors, strict=True))
        return listed([f"{name} {exact(factor)} times" for name, factor in factors.items()])
