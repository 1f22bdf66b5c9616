"""A quick look for more groups than a sweep has tried: cut a sample finely, then merge the pieces.

Up to k=10, the curve of forty groups looks like that of a filled square, so the curve itself cannot say when to go on.
"""

import numpy as np

from kmeans_core.arrays import Floats, Progress
from kmeans_core.dataset import prepare
from kmeans_core.fast import costs
from kmeans_core.fitting import fit
from kmeans_core.run import Run
from kmeans_core.selection.merit import FEWEST_IN_GROUP, GroupEvidence, weigh
from kmeans_core.selection.sample import SweepSample

PIECES = 160
LOOKS = 3  # how many of the sharpest levels are weighed in full
LEAST_STEP = 1.3  # a level is only weighed if its next merge costs so much more than its last
LEAST_SHARPNESS = 2
LEAST_CERTAINTY = 4


def look_beyond(sample: SweepSample, last: int, progress: Progress | None = None) -> GroupEvidence | None:
    """The best k above `last` that shows both a bend and valleys, if any does."""
    most = min(PIECES * 3 // 4, len(sample.X) // FEWEST_IN_GROUP)
    if most <= last:
        return None
    data = prepare(sample.X)
    pieces = fit(data, data.distinct_rows(min(PIECES, 2 * most)), search=False, max_iter=3, progress=progress)
    centers, rises = _merge(pieces)
    levels = [k for k in range(last + 1, most + 1) if k + 1 in rises and rises[k] >= LEAST_STEP * rises[k + 1]]
    alone = SweepSample(data, np.arange(len(data.X)), sample.blurred.__getitem__)
    found = []
    for k in sorted(levels, key=lambda k: rises[k + 1] / rises[k])[:LOOKS]:
        run = fit(data, k, init=centers[k], search=False, max_iter=10, progress=progress)
        rise = _merge_costs(run.centers, run.sizes.astype(float)).min()
        found.append(weigh(alone, run, rise / (run.inertia + rise)))
    return max(filter(_is_likely, found), key=lambda evidence: evidence.merit, default=None)


def _is_likely(evidence: GroupEvidence) -> bool:
    unmistakable_valleys = evidence.valleys.certainty >= LEAST_CERTAINTY
    return evidence.shows_groups or (unmistakable_valleys and evidence.sharpness >= LEAST_SHARPNESS)


def _merge(pieces: Run) -> tuple[dict[int, Floats], dict[int, float]]:
    """Ward's (1963) method. For each k: the centres, and how much inertia rises when the cheapest two of them merge."""
    centers, sizes = pieces.centers[pieces.sizes > 0], pieces.sizes[pieces.sizes > 0].astype(float)
    table = _merge_costs(centers, sizes)
    left = np.ones(len(centers), dtype=bool)
    levels, rises = {}, {}
    for k in range(len(centers), 1, -1):
        kept, gone = divmod(int(table.argmin()), len(table))
        levels[k], rises[k] = centers[left], table[kept, gone]
        sizes[kept] += sizes[gone]
        centers[kept] += (centers[gone] - centers[kept]) * sizes[gone] / sizes[kept]
        left[gone] = False
        to_kept = ((centers - centers[kept]) ** 2).sum(axis=1) / (1 / sizes + 1 / sizes[kept])
        table[kept] = table[:, kept] = np.where(left, to_kept, np.inf)
        table[gone] = table[:, gone] = table[kept, kept] = np.inf
    return levels, rises


def _merge_costs(centers: Floats, sizes: Floats) -> Floats:
    table = costs(centers, centers) * sizes * sizes[:, None] / np.maximum(sizes + sizes[:, None], 1)
    np.fill_diagonal(table, np.inf)
    return table
