"""One column's means and deviations, by cluster and for all rows."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from kmeans_core import Floats, Ints


@dataclass(frozen=True, eq=False)
class Moments:
    """Over the values present. Weights act like repeated rows."""

    weights: Floats  # (k,) how many values each cluster has, or their total weight
    means: Floats  # (k,) NaN where a cluster has no value
    squares: Floats  # (k,) the sum of squared differences from that mean
    overall: float
    total_squares: float

    @classmethod
    def of(cls, values: Floats, labels: Ints, weights: Floats | None, k: int) -> Self:
        if (gaps := np.isnan(values)).any():
            values, labels, weights = values[~gaps], labels[~gaps], None if weights is None else weights[~gaps]

        def totals(each: Floats) -> Floats:
            return np.bincount(labels, each if weights is None else each * weights, k).astype(np.float64)

        with np.errstate(invalid="ignore", over="ignore"):
            sizes, sums = np.bincount(labels, weights, k).astype(np.float64), totals(values)
            means = sums / sizes
            return cls.from_parts(sizes, means, totals(np.square(values - means[labels])))

    @classmethod
    def from_parts(cls, weights: Floats, means: Floats, squares: Floats) -> Self:
        filled = np.where(weights > 0, means, 0)
        with np.errstate(invalid="ignore", over="ignore"):
            overall = weights @ filled / weights.sum()
            return cls(weights, means, squares, overall, squares.sum() + weights @ np.square(filled - overall))

    @property
    def spread(self) -> float:
        """The standard deviation of all rows. That of a constant column is 0, and not its rounding error."""
        spread = float(np.sqrt(self.total_squares / (self.weights.sum() or 1)))
        return spread if 1e-12 * abs(self.overall) < spread < np.inf else 0.0

    @property
    def scores(self) -> Floats:
        """(k,) standard deviations from the mean of all rows."""
        spread = self.spread
        return np.where(self.weights > 0, self.means - self.overall, 0) / spread if spread else 0 * self.weights

    @property
    def eta_squared(self) -> float:
        """The share of the variance that lies between the clusters (Pearson, 1905)."""
        return max(0.0, 1 - float(self.squares.sum()) / self.total_squares) if self.spread else 0.0
