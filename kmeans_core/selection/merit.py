"""The evidence for one k. It never looks at a larger k, so it is the same whatever range is swept."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.fast.nearest import predict
from kmeans_core.selection.valleys import Valleys, blur_steps, find_valleys

UNMISTAKABLE = 5  # a sharper bend earns no more, so that groups within groups can beat the groups that hold them
FEWEST_IN_GROUP = 5
TINY = 1e-9


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows on which every k is weighed."""

    X: Floats

    @cached_property
    def blurred(self) -> Floats:
        return blur_steps(self.X)


@dataclass(frozen=True, eq=False)
class Evidence:
    sizes: Ints  # (k,) in the sample
    cut: float  # the share of inertia that the k-th cluster removed
    next_cut: float  # the share that splitting any one cluster again would remove
    valleys: Valleys

    @property
    def k(self) -> int:
        return len(self.sizes)

    @property
    def sharpness(self) -> float:
        """The elbow's bend: the drop in log inertia into k, over the drop that one more split offers."""
        into, beyond = (-math.log1p(-min(max(cut, TINY), 1 - TINY)) for cut in (self.cut, self.next_cut))
        return into / beyond

    @property
    def merit(self) -> float:
        """More clusters count for a k when valleys part them, and against it when they are slices or strays."""
        depth = max(0, 1 - self.valleys.ratio)
        groups = max(1, int((self.sizes >= FEWEST_IN_GROUP).sum()))
        return math.log(min(self.sharpness, UNMISTAKABLE)) + 0.6 * depth * math.log(groups) - 0.2 * math.log(self.k)


def weigh(sample: Sample, centers: Floats, cut: float) -> Evidence:
    labels = predict(sample.X, centers)
    offsets = sample.X - centers[labels]
    saving = max(_best_split(offsets[labels == cluster]) for cluster in range(len(centers)))
    next_cut = saving / (float(np.vdot(offsets, offsets)) or 1)
    return Evidence(np.bincount(labels, minlength=len(centers)), cut, next_cut, find_valleys(sample.blurred, centers))


def _best_split(rows: Floats) -> float:
    """The inertia saved by the best cut across the rows' longest axis."""
    if len(rows) < 2:
        return 0
    rows = rows - rows.mean(axis=0)
    axis = rows[np.einsum("ij,ij->i", rows, rows).argmax()]
    for _ in range(5):  # power iteration, from the farthest row
        axis = rows.T @ (rows @ _unit(axis))
    totals, before = np.sort(rows @ _unit(axis)).cumsum()[:-1], np.arange(1, len(rows))
    return float((totals**2 * (1 / before + 1 / before[::-1])).max())


def _unit(vector: Floats) -> Floats:
    vector = vector / (np.abs(vector).max() or 1)  # squares of very large or small numbers would leave float64's range
    return vector / (np.linalg.norm(vector) or 1)
