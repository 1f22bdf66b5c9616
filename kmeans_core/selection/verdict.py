"""Are there groups at all? Only valleys between clusters say so, and only those that chance would not have made."""

from collections.abc import Mapping

import numpy as np

from kmeans_core.dataset import Dataset
from kmeans_core.fitting import fit
from kmeans_core.run import Run
from kmeans_core.selection.finding import Finding
from kmeans_core.selection.merit import GroupEvidence
from kmeans_core.selection.sample import SweepSample
from kmeans_core.selection.valleys import CLEAR_RATIO, Valleys, count_along

FEW_ROWS = 30


class GapCheck:
    """The finding for each k that was weighed, worked out when first asked for."""

    def __init__(self, sample: SweepSample, runs: Mapping[int, Run], evidence: Mapping[int, GroupEvidence]) -> None:
        self._sample, self._runs, self._evidence = sample, runs, evidence
        self._findings: dict[int, Finding] = {}

    def finding(self, k: int) -> Finding:
        if k not in self._findings:
            self._findings[k] = self._judge(k)
        return self._findings[k]

    def _judge(self, k: int) -> Finding:
        if k == 1:
            return Finding(k, "one cluster" if np.ptp(self._sample.X, axis=0).any() else "all alike")
        evidence = self._evidence[k]
        if evidence.strays == k - 1 and len(self._sample.rows) >= FEW_ROWS:
            return Finding(k, "strays")
        valleys = evidence.valleys
        if not evidence.shows_groups and (valleys.parted() or _one_stands_apart(valleys)):
            valleys = _held_out_valleys(self._sample.showing(self._runs[k]), k)
        if evidence.shows_groups or valleys.parted():
            if valleys.certainty < 3 and evidence.sharpness < 8:
                return Finding(k, "unsure dips", valleys.ratio)
            return Finding(k, "gaps" if valleys.ratio <= CLEAR_RATIO else "dips", valleys.ratio)
        if _one_stands_apart(valleys):
            return Finding(k, "some apart", valleys.ratio)
        return Finding(k, "few rows" if len(self._sample.rows) < FEW_ROWS else "no dips", valleys.ratio)


def _one_stands_apart(valleys: Valleys) -> bool:
    return any(valley.parted(certainty=4) for valley in valleys.each())


def _held_out_valleys(sample: SweepSample, k: int) -> Valleys:
    """Centres from half of the rows and counts from the other half, where gaps found by chance do not recur."""
    halves = np.array_split(np.random.default_rng(0).permutation(len(sample.X)), 2)
    found = []
    for seen, unseen in (halves, halves[::-1]):
        data = Dataset(sample.X[seen])
        centers = fit(data, data.distinct_rows(k)).centers
        pairs, seen_counts = count_along(sample.blurred[seen], centers)
        _, counts = count_along(sample.blurred[unseen], centers)
        sparser = 1 + seen_counts[:, 1:].argmin(axis=1)
        found.append((pairs, counts[:, 0], counts[np.arange(len(counts)), sparser]))
    return Valleys(*map(np.concatenate, zip(*found, strict=True)))
