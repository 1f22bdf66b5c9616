"""Are there groups at all? Only valleys between clusters say so, and only those that chance would not have made."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from kmeans_core.arrays import Progress
from kmeans_core.dataset import prepare
from kmeans_core.fitting import fit
from kmeans_core.selection.evidence import Evidence, Sample
from kmeans_core.selection.valleys import Valleys, count_along

Verdict = Literal["clear", "weak", "none"]

HEADLINES: dict[Verdict, str] = {
    "clear": "Clear groups",
    "weak": "Weak or overlapping groups",
    "none": "No natural groups",
}
# As Valleys.ratio. Two equal bells have these when they lie about 4.5 and 3 standard deviations apart.
CLEAR_RATIO = 0.25
WEAK_RATIO = 0.72
FEW_ROWS = 30


def judge(sample: Sample, candidates: Sequence[Evidence], progress: Progress | None = None) -> tuple[Verdict, str]:
    """The verdict and its explanation. Only the first candidate, the suggestion, can make it "clear"."""
    for evidence in candidates:
        valleys = evidence.valleys
        if not shows_groups(evidence) and (_parted(valleys) or _one_stands_apart(valleys)):
            valleys = _unseen_valleys(sample, evidence.k, progress)
        density = f"{valleys.ratio:.0%}" if valleys.ratio >= 0.01 else "under 1%"
        midway = f"rows midway between neighbouring clusters are {density} as dense as at the centres"
        suggested = evidence is candidates[0]
        at = "At" if suggested else f"No sure gaps show at k = {candidates[0].k}. At the runner-up"
        if shows_groups(evidence) or _parted(valleys):
            certain = valleys.certainty >= 3 or evidence.sharpness >= 8
            if suggested and valleys.ratio <= CLEAR_RATIO and certain:
                return "clear", f"The rows fall into {evidence.k} groups with gaps between them: {midway}."
            doubt = "Some rows could belong to either side" if certain else "More rows would make this surer"
            return "weak", f"{at} k = {evidence.k}, {midway}. {doubt}."
        if _one_stands_apart(valleys):
            return "weak", f"{at} k = {evidence.k}, some clusters stand apart and the others are slices of one cloud."
    if not np.ptp(sample.X, axis=0).any():
        return "none", "The rows are all alike in the columns used."
    if len(sample.X) < FEW_ROWS:
        return "none", "With so few rows, groups cannot be told from chance. The clusters may still be useful."
    return (
        "none",
        "Rows do not thin out between the clusters, so they are slices of one cloud, which may still be useful.",
    )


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
