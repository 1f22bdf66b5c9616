"""The rows on which values of k are compared."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.dataset import Dataset
from kmeans_core.metrics import independent_rows, rows_of_small_clusters
from kmeans_core.run import Run
from kmeans_core.selection.valleys import blur_steps

SAMPLE_ROWS = 5_000

Blur = Callable[[Ints], Floats]


@dataclass(frozen=True, eq=False)
class SweepSample:
    data: Dataset
    rows: Ints
    blur: Blur | None = None  # see `sweep`

    @classmethod
    def of(cls, data: Dataset, blur: Blur | None = None) -> "SweepSample":
        return cls(data, independent_rows(data, SAMPLE_ROWS), blur)

    @cached_property
    def X(self) -> Floats:
        return self.data.X[self.rows]

    @cached_property
    def blurred(self) -> Floats:
        """The rows without the gaps that only rounding made."""
        return self.blur(self.rows) if self.blur else blur_steps(self.X)

    def showing(self, run: Run) -> "SweepSample":
        """With enough rows of even the smallest cluster to see whether it stands apart."""
        if len(self.rows) >= len(self.data.order):
            return self
        added = rows_of_small_clusters(self.data, run, self.rows)
        return replace(self, rows=np.append(self.rows, added)) if len(added) else self
