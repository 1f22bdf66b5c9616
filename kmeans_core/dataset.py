"""Checked input, and what all fits on it share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Dataset:
    X: Floats
    weights: Floats | None

    @cached_property
    def order(self) -> Ints:
        return np.argsort(self.X @ np.random.default_rng(0).normal(size=self.X.shape[1]))

    def distinct_rows(self, cap: int) -> int:
        """How many different rows there are, or `cap` if there are more."""
        return min(cap, len(np.unique(self.X, axis=0)))

    def sample_rows(self, size: int, seed: int = 0) -> Ints:
        """Indices of up to `size` rows, each as likely as any other; the same rows whatever their order."""
        return self.order[np.sort(np.random.default_rng(seed).permutation(len(self.X))[:size])]


def prepare(X: "ArrayLike | Dataset", weights: ArrayLike | None = None) -> Dataset:
    if isinstance(X, Dataset):
        return X
    rows = np.asarray(X, dtype=np.float64)
    if rows.ndim != 2 or not rows.size:
        raise ValueError("X must be a table with rows and columns.")
    if not np.isfinite(rows).all():
        raise ValueError("X contains NaN or infinity.")
    return Dataset(rows, None if weights is None else np.asarray(weights, dtype=np.float64))
