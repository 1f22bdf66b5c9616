"""The evidence for one k. It never looks at a larger k, so it is the same whatever range is swept."""

import math
from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.fast import nearest_labels
from kmeans_core.metrics import repeated_count
from kmeans_core.run import Run
from kmeans_core.selection.sample import SweepSample
from kmeans_core.selection.valleys import CLEAR_RATIO, Valleys, find_valleys

UNMISTAKABLE = 5  # a sharper bend earns no more, so that groups within groups can beat the groups that hold them
FEWEST_IN_GROUP = 5
SMALL_SHARE = 0.02
NEARLY_ALL = 0.85
TINY = 1e-9


@dataclass(frozen=True, eq=False)
class GroupEvidence:
    sizes: Floats  # (k,) rows in each cluster, counted with their repeats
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

    @property
    def shows_groups(self) -> bool:
        """K-means finds gaps in small or wide noise, and sharp bends in a filled box, but not both at once."""
        return self.sharpness >= 2.5 and self.valleys.parted(certainty=2 if self.sharpness >= 4 else 3)

    @property
    def has_gaps(self) -> bool:
        """Gaps this wide and certain need no bend, which a far group in one of many columns does not make."""
        return self.valleys.ratio <= CLEAR_RATIO and self.valleys.certainty >= 4

    @property
    def strays(self) -> int:
        """How many clusters are small without being a group of their own."""
        total = self.sizes.sum()
        small = np.flatnonzero(self.sizes < max(2, total * min(SMALL_SHARE, 1 / (5 * self.k))))
        return sum(not self._is_a_group(cluster) for cluster in small.tolist())

    @property
    def usable(self) -> bool:
        """Groups are as large as they are, but mere segments should be neither tiny nor nearly everything."""
        others = np.argsort(self.sizes)[:-1]
        lopsided = self.sizes.max() > NEARLY_ALL * self.sizes.sum() and not any(map(self._is_a_group, others))
        return self.shows_groups or not (self.strays or lopsided)

    def _is_a_group(self, cluster: int) -> bool:
        return self.sizes[cluster] >= 2 * FEWEST_IN_GROUP and self.valleys.around(cluster).parted(certainty=2)


def weigh(sample: SweepSample, run: Run, cut: float) -> GroupEvidence:
    labels = nearest_labels(sample.X, run.centers)
    offsets = sample.X - run.centers[labels]
    saving = max(_best_split(offsets[labels == cluster]) for cluster in range(run.k))
    next_cut = saving / (float(np.vdot(offsets, offsets)) or 1)
    sizes = run.weights / run.weights.sum() * repeated_count(sample.data)
    return GroupEvidence(sizes.round(6), cut, next_cut, find_valleys(sample.showing(run).blurred, run.centers))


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
