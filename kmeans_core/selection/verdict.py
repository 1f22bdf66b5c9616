"""Are there groups at all? Only valleys between clusters say so, and only those that chance would not have made."""

from collections.abc import Mapping

import numpy as np

from kmeans_core.arrays import Progress
from kmeans_core.dataset import prepare
from kmeans_core.fitting import fit
from kmeans_core.selection.finding import Finding
from kmeans_core.selection.merit import Evidence, Sample
from kmeans_core.selection.valleys import Valleys, count_along

# As Valleys.ratio. Two equal bells have these when they lie about 4.5 and 3 standard deviations apart.
CLEAR_RATIO = 0.25
WEAK_RATIO = 0.72
FEW_ROWS = 30


class GapCheck:
    """The finding for each k that was weighed, worked out when first asked for."""

    def __init__(self, sample: Sample, evidence: Mapping[int, Evidence]) -> None:
        self._sample, self._evidence = sample, evidence
        self._findings: dict[int, Finding] = {}

    def finding(self, k: int, progress: Progress | None = None) -> Finding:
        if k not in self._findings:
            self._findings[k] = self._judge(k, progress)
        return self._findings[k]

    def _judge(self, k: int, progress: Progress | None) -> Finding:
        if k == 1:
            return Finding(k, "one cluster" if np.ptp(self._sample.X, axis=0).any() else "all alike")
        evidence = self._evidence[k]
        valleys = evidence.valleys
        if not shows_groups(evidence) and (_parted(valleys) or _one_stands_apart(valleys)):
            valleys = _unseen_valleys(self._sample, k, progress)
        if shows_groups(evidence) or _parted(valleys):
            if valleys.certainty < 3 and evidence.sharpness < 8:
                return Finding(k, "unsure dips", valleys.ratio)
            return Finding(k, "gaps" if valleys.ratio <= CLEAR_RATIO else "dips", valleys.ratio)
        if _one_stands_apart(valleys):
            return Finding(k, "some apart", valleys.ratio)
        return Finding(k, "few rows" if len(self._sample.X) < FEW_ROWS else "no dips", valleys.ratio)


def shows_groups(evidence: Evidence) -> bool:
    """K-means finds gaps in small or wide noise, and sharp bends in a filled box, but not both at once."""
    certainty = 2 if evidence.sharpness >= 4 else 3
    return evidence.sharpness >= 2.5 and _parted(evidence.valleys, certainty)


def _parted(valleys: Valleys, certainty: float = 3) -> bool:
    return valleys.ratio <= WEAK_RATIO and valleys.certainty >= certainty


def _one_stands_apart(valleys: Valleys) -> bool:
    return any(_parted(valley, certainty=4) for valley in valleys.each())


def _unseen_valleys(sample: Sample, k: int, progress: Progress | None) -> Valleys:
    """Centres from half of the rows and counts from the other half, where gaps found by chance do not recur."""
    halves = np.array_split(np.random.default_rng(0).permutation(len(sample.X)), 2)
    midway, peaks = [], []
    for seen, unseen in (halves, halves[::-1]):
        data = prepare(sample.X[seen])
        centers = fit(data, data.distinct_rows(k), progress=progress).centers
        sparser = 1 + count_along(sample.blurred[seen], centers)[:, 1:].argmin(axis=1)
        counts = count_along(sample.blurred[unseen], centers)
        midway.append(counts[:, 0])
        peaks.append(counts[np.arange(len(counts)), sparser])
    return Valleys(np.concatenate(midway), np.concatenate(peaks))
