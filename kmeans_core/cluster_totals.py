"""All that Lloyd's loop needs to know about the rows: what they add up to, cluster by cluster."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats


@dataclass(eq=False, slots=True)
class Totals:
    """Of some rows, each in the cluster of its nearest centre. Totals of different rows add."""

    sums: Floats  # (k, d) of the rows, each times its weight
    weights: Floats  # (k,) exactly 0 for an empty cluster
    sizes: Floats  # (k,) how many rows, whatever their weight
    inertia: float
    moved: int  # rows whose cluster changed since the last assignment; at the first, all
    rows: int

    def __add__(self, other: "Totals") -> "Totals":
        return Totals(
            self.sums + other.sums,
            self.weights + other.weights,
            self.sizes + other.sizes,
            self.inertia + other.inertia,
            self.moved + other.moved,
            self.rows + other.rows,
        )

    @property
    def filled(self) -> bool:
        """Whether no cluster is empty."""
        return bool(np.count_nonzero(self.weights) == len(self.weights))
