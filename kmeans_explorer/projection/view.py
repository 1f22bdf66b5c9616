"""A flat view. Rows and centres go through the same affine map, so means stay means."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.features import Features

BLOCK_CELLS = 1 << 19
ROUNDING = 1e-9


class Ticks(NamedTuple):
    """For an axis whose positions are not the numbers to show: logarithms, categories, longitudes past 180°."""

    positions: list[float]
    labels: list[str]  # they may hold users' text


@dataclass(frozen=True, eq=False, kw_only=True)
class Projection:
    origin: Floats  # (d,) the mean row
    axes: Floats  # (d, 2); a column of zeros is an axis with nothing to show
    shift: Floats  # (2,) where the origin is drawn
    titles: tuple[str, str]  # they may hold users' text
    ticks: tuple[Ticks | None, Ticks | None] = (None, None)
    is_strip: bool = False  # only the first axis means anything
    is_to_scale: bool = True  # not where categories, which are all equally far apart, lie along one axis
    aspect: float | None = None  # if it must be kept: the length on screen of a unit up, over that of a unit across
    variance: tuple[float, float] | None = None  # the share that each axis shows; only for principal components
    cautions: tuple[str, ...] = ()  # what a reader of the map could take wrongly

    def apply(self, points: Floats) -> Floats:
        """(n, d) points in the clustered space -> (n, 2) positions."""
        return np.concatenate([(block - self.origin) @ self.axes + self.shift for block in in_blocks(points)])

    def row_positions(self, features: Features, rows: Ints) -> Floats:
        """Where to draw these rows of the matrix. A strip's are spread from -1 to 1, so as not to hide each other."""
        positions = self.apply(features.matrix[rows])
        if self.is_strip:
            positions[:, 1] = np.random.default_rng(0).uniform(-1, 1, len(rows))
        return positions

    def move(self, points: Floats, positions: Floats) -> Floats:
        """Slide (n, d) points to (n, 2) positions, changing nothing that this view does not show."""
        return points + (positions - self.apply(points)) @ self.unit_steps

    def shows_whole(self, points: Floats) -> bool:
        """Whether the points lie in the plane of the view, so that it hides nothing of their distances."""
        offsets = points - self.origin
        hidden = offsets - offsets @ self.axes @ self.unit_steps
        return bool(np.abs(hidden).max() <= ROUNDING * np.abs(offsets).max())

    @cached_property
    def unit_steps(self) -> Floats:
        """(2, d): the shortest move in the clustered space that goes one unit along each axis."""
        lengths = np.linalg.norm(self.axes, axis=0)
        lengths[lengths == 0] = 1  # or an axis in dollars would make one in years look like rounding error
        return np.linalg.pinv(self.axes / lengths) / lengths[:, None]


def mean_row(features: Features) -> Floats:
    X, weights = features.matrix, features.weights
    return X.mean(axis=0) if weights is None else weights @ X / weights.sum()


def in_blocks(X: Floats) -> list[Floats]:
    """Centring a block at a time never copies the whole matrix."""
    return np.array_split(X, X.size // BLOCK_CELLS + 1)
