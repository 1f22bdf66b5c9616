"""The rows that a replay draws, as one view shows them."""

from functools import cached_property

import numpy as np

from kmeans_core import Floats, Ints, predict
from kmeans_explorer.features import Features
from kmeans_explorer.projection import Projection
from kmeans_explorer.replay import boundaries

FEW_SPOTS = 30  # as many as can each have a label


class DrawnRows:
    def __init__(self, features: Features, rows: Ints, view: Projection) -> None:
        self.features, self.rows, self.view = features, rows, view
        self.is_sample = len(rows) < len(features.matrix)
        self.points = features.matrix[rows] if self.is_sample else features.matrix
        self.positions = view.row_positions(features, rows)
        self.is_spread = view.is_strip and _spots(self.positions * [1, 0]).max() >= FEW_SPOTS
        if view.is_strip and not self.is_spread:
            self.positions[:, 1] = 0
        self.is_whole = view.shows_whole(self.points)
        # Digits beyond a deep zoom would only fill the payload. The quartiles keep an outlier from setting the scale.
        spreads = np.ptp(np.quantile(self.positions, [0.25, 0.75], axis=0), axis=0)
        self._decimals = 4 - int(np.floor(np.log10(spreads.min()))) if spreads.all() else None

    @cached_property
    def spots(self) -> Ints:
        """For each row, a number that it shares with the rows that are drawn at the same place."""
        return _spots(self.positions)

    def rounded(self, positions: Floats) -> list[list[float]]:
        return (positions if self._decimals is None else positions.round(self._decimals)).tolist()

    def cells(self, centers: Floats) -> list[list[list[float]]]:
        """Each centre's region, or none where the view hides something that would make the boundaries false."""
        view = self.view
        if not (self.is_whole and view.axes.any(axis=0).all() and view.shows_whole(centers)):
            return []
        # The regions are found where distances are true, which they are not on axes in years and dollars.
        to_true = np.linalg.qr(view.unit_steps.T).R.T
        polygons = boundaries.cells(view.apply(centers) @ to_true, self.positions @ to_true)
        to_positions = np.linalg.inv(to_true)
        return [self.rounded(polygon @ to_positions) for polygon in polygons]

    def seemingly_misplaced(self, labels: Ints, centers: Floats) -> int:
        """How many rows look nearer another centre than their own, because the view is flat."""
        units = np.linalg.norm(self.view.axes, axis=0)
        if self.is_whole or not (units.all() and self.view.is_to_scale):
            return 0
        rows, flat = self.positions / units, self.view.apply(centers) / units
        to_own, to_nearest = (np.linalg.norm(rows - flat[each], axis=1) for each in (labels, predict(rows, flat)))
        return int((to_own > to_nearest * (1 + 1e-9)).sum())


def _spots(positions: Floats) -> Ints:
    extent = np.ptp(positions, axis=0)
    x, y = ((positions - positions[0]) / np.where(extent > 0, extent, 1)).round(9).T
    return np.unique(x + 1j * y, return_inverse=True)[1]
