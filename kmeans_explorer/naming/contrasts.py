"""How each cluster differs from all rows, in the columns that made it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from kmeans_core import Floats, Ints, Run
from kmeans_explorer.features import Averages, Coordinate, Features, RowScaler
from kmeans_explorer.naming.moments import Moments
from kmeans_explorer.naming.notation import PART, SHARE, Notation, notation_of
from kmeans_explorer.naming.strays import reined_in, sway

NOTABLE = 0.4  # standard deviations from the mean of all rows
MOST_REINED = 200  # columns: the worst ones, so that thousands take no longer


@dataclass(frozen=True, eq=False)
class Contrasts:
    """Values are ordinary means in original units or, where rows were compared by their pattern, that pattern's."""

    features: Features
    weights: Floats  # (k,) each cluster's rows, or their total weight
    values: Floats  # (k, d); NaN where a cluster has none
    overall: Floats  # (d,)
    spreads: Floats  # (d,) standard deviations, with extreme values reined in
    scores: Floats  # (k, d) how many of those from `overall`
    swayed: NDArray[np.bool_]  # (d,) where ordinary means point the wrong way, so that reined ones stand in

    @classmethod
    def of(cls, features: Features, run: Run, averages: Averages) -> Self:
        values, overall, spreads = averages.means.copy(), averages.overall.copy(), averages.deviations.copy()
        if rows := features.preparation.step(RowScaler):
            at = list(rows.columns)
            values[:, at], overall[at], spreads[at] = (each[..., at] for each in _pattern(features, run))
        # What is left of a constant column is rounding error, and must not be blown up into a difference.
        spreads = np.where(spreads > 1e-12 * np.abs(overall), spreads, 0.0)
        scores = np.nan_to_num((values - overall) / np.where(spreads > 0, spreads, np.inf))
        swayed = np.zeros(len(overall), dtype=bool)
        for column, steady in ({} if rows else _without_strays(features, run)).items():
            swayed[column] = ((steady.scores * scores[:, column] < 0) & (np.abs(steady.scores) > NOTABLE / 2)).any()
            scores[:, column], spreads[column] = steady.scores, steady.spread
            if swayed[column]:
                values[:, column], overall[column] = steady.means, steady.overall
        return cls(features, averages.weights, values, overall, spreads, scores, swayed)

    @property
    def coordinates(self) -> tuple[Coordinate, ...]:
        return self.features.coordinates

    def notation(self, column: int) -> Notation:
        """For `values`."""
        if self.features.preparation.step(RowScaler) and self.coordinates[column].category is None:
            return self._pattern_notation
        return self.original_notation(column)

    def original_notation(self, column: int) -> Notation:
        coordinate = self.coordinates[column]
        if coordinate.category is not None:
            return Notation(SHARE)
        return notation_of(self.features, coordinate.source, self.overall[column], self.spreads[column])

    @cached_property
    def _pattern_notation(self) -> Notation:
        """One for all columns, since they share a unit."""
        unit = PART if self.features.recipe.rows == "share" else ""
        return Notation(unit, np.nanmax(np.abs(self.values)), self.spreads.max())

    @cached_property
    def standing(self) -> Floats:
        """(k, d): the scores, as a person would weigh them."""
        # A large cluster is most of the average, so it is held against the other rows; but one that is nearly all
        # of them is not "low" just because a few outliers are high.
        others = 1 - self.weights / self.weights.sum()
        standing = self.scores / np.clip(others + 0.2, 0.3, 1)[:, None]
        # An amount with a long tail cannot fall many standard deviations, though a tenth of its mean is surely low.
        is_share = np.array([coordinate.category is not None for coordinate in self.coordinates])
        amounts = ~is_share & ~(self.values < 0).any(axis=0) & (self.overall > 0)
        skew = np.sqrt(np.clip(self.spreads / np.where(amounts, self.overall, np.inf), 1, 4))
        # "Mostly men" says more than "few women", so a category's absence counts for less than its presence.
        return np.where(standing < 0, standing * np.where(is_share, 0.5, skew), standing)

    @cached_property
    def ranked(self) -> Ints:
        """For each cluster, the columns from most to least distinctive."""
        return np.argsort(-np.abs(self.standing), axis=1, kind="stable")

    def telling_columns(self, count: int) -> Ints:
        """The columns that say most: every cluster's first, then every cluster's second, and so on."""
        leading = self.ranked[self.weights > 0, :count].T.ravel()
        return np.array(list(dict.fromkeys(leading.tolist()))[:count])


def _pattern(features: Features, run: Run) -> tuple[Floats, Floats, Floats]:
    """The centres, middle and spread of the rows as they stood once each had been scaled."""
    matrix, back = features.matrix, features.preparation.to_original
    middle = run.weights @ run.centers / run.weights.sum()
    spread = np.sqrt(np.maximum(np.einsum("ij,ij->j", matrix, matrix) / len(matrix) - matrix.mean(axis=0) ** 2, 0))
    overall, above, below = back(np.array([middle, middle + spread, middle - spread]))
    return back(run.centers), overall, (above - below) / 2


def _without_strays(features: Features, run: Run) -> dict[int, Moments]:
    sways = {
        column: share
        for column, coordinate in enumerate(features.coordinates)
        if coordinate.category is None and (share := sway(features.column(coordinate.source)))
    }
    steady = {}
    for column in sorted(sways, key=sways.__getitem__, reverse=True)[:MOST_REINED]:
        values = features.original(features.coordinates[column].source)[:, 0]
        steady[column] = Moments.of(reined_in(values), run.labels, features.weights, run.k)
    return steady
