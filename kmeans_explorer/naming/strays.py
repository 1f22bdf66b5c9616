"""Keep a mistyped value from setting a cluster apart, and from hiding a difference that is there."""

import math

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import summary_of
from kmeans_explorer.features import fences
from kmeans_explorer.tables import Column

FAR_OUT = 4  # interquartile ranges from the median
LEAST_SWAY = 0.02


def sway(column: Column) -> float:
    """About what share of a column's variance its furthest value makes up. 0 if that is too little to matter."""
    summary = summary_of(column)
    if not summary or summary.distinct <= 2 or not 0 < summary.deviation < math.inf:
        return 0
    furthest = max(summary.high - summary.median, summary.median - summary.low)
    share = (furthest / summary.deviation) ** 2 / summary.present
    return share if share > LEAST_SWAY and furthest > FAR_OUT * (summary.upper_quartile - summary.lower_quartile) else 0


def reined_in(values: Floats) -> Floats:
    """Extreme values are moved in to the furthest ordinary one."""
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return values
    (low,), (high,) = fences(ordered[None])
    ordinary = ordered[ordered.searchsorted(low) : ordered.searchsorted(high, "right")]
    return values.clip(ordinary[0], ordinary[-1])
