"""How each cluster differs from all rows, column by column."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kmeans_core import Floats, Ints, Run
from kmeans_explorer.features import Averages, Coordinate, Features
from kmeans_explorer.wording import number, percent


@dataclass(frozen=True, eq=False)
class Profile:
    coordinates: tuple[Coordinate, ...]
    sizes: Ints  # (k,)
    values: Floats  # (k, d) in original units; NaN where a cluster has none
    overall: Floats  # (d,) in original units
    spreads: Floats  # (d,) standard deviations, in original units
    scores: Floats  # (k, d) standard deviations from `overall`

    @classmethod
    def of(cls, features: Features, run: Run, averages: Averages) -> Self:
        overall = averages.overall
        # What is left of a constant column is rounding error, and must not be blown up into a difference.
        spreads = np.where(averages.deviations > 1e-12 * np.abs(overall), averages.deviations, 0.0)
        scores = np.nan_to_num((averages.means - overall) / np.where(spreads > 0, spreads, np.inf))
        return cls(features.coordinates, run.sizes, averages.means, overall, spreads, scores)

    def text(self, value: float, column: int) -> str:
        is_share = self.coordinates[column].category is not None
        return percent(value) if is_share else number(value, self.spreads[column])

    def ranked(self) -> Ints:
        """For each cluster, the columns from most to least distinctive."""
        # "Mostly men" says more than "few women", so a category's absence counts for less than its presence.
        is_share = np.array([coordinate.category is not None for coordinate in self.coordinates])
        strength = np.abs(self.scores) * np.where(is_share & (self.scores < 0), 0.5, 1.0)
        return np.argsort(-strength, axis=1, kind="stable")

    def telling_columns(self, count: int) -> Ints:
        """The columns that say most: every cluster's first, then every cluster's second, and so on."""
        best_place = np.argsort(self.ranked()[self.sizes > 0], axis=1).min(axis=0)
        return np.lexsort((-(self.sizes @ self.scores**2), best_place))[:count]
