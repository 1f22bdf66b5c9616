"""How each cluster differs from all rows, column by column."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kmeans_core import Floats, Ints, Run
from kmeans_explorer.features import Features
from kmeans_explorer.features.fitted import Coordinate
from kmeans_explorer.wording import number, percent

SPREAD_CELLS = 200_000  # read to estimate the spread within clusters
SPREAD_ROWS = 200  # but never fewer rows than this


@dataclass(frozen=True, eq=False)
class Profile:
    coordinates: tuple[Coordinate, ...]
    sizes: Ints  # (k,)
    values: Floats  # (k, d) in original units; NaN where a cluster has none
    overall: Floats  # (d,) in original units
    spreads: Floats  # (d,) one standard deviation up from `overall`, in original units
    scores: Floats  # (k, d) standard deviations from `overall`, on the scale that was clustered

    @classmethod
    def from_scaled(cls, features: Features, sizes: Ints, means: Floats, overall: Floats, deviations: Floats) -> Self:
        # What is left of a constant column is rounding error, and must not be blown up into a difference.
        deviations = np.where(deviations > 1e-12 * np.abs(overall), deviations, 0.0)
        scores = np.nan_to_num((means - overall) / np.where(deviations > 0, deviations, np.inf))
        middle, above = features.to_original(np.array([overall, overall + deviations]))
        return cls(features.fitted.coordinates, sizes, features.to_original(means), middle, above - middle, scores)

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


def centre_profile(features: Features, run: Run) -> Profile:
    """From the centres and a few rows, so that it costs the same at any size."""
    rows, width = features.matrix.shape
    shares = run.sizes / run.sizes.sum()
    overall = shares @ run.centers
    some = np.linspace(0, rows - 1, min(rows, max(SPREAD_ROWS, SPREAD_CELLS // width)), dtype=np.intp)
    within = np.mean((features.matrix[some] - run.centers[run.labels[some]]) ** 2, axis=0)
    between = shares @ (run.centers - overall) ** 2
    return Profile.from_scaled(features, run.sizes, run.centers, overall, np.sqrt(within + between))
