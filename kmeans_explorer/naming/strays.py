"""Keep a mistyped value from setting a cluster apart, and from hiding a difference that is there."""

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import summary_of
from kmeans_explorer.features.fences import fences
from kmeans_explorer.tables import Column

SWAY = 0.02  # of a column's sum of squares: no value that holds less can sway anything


def reined_in(column: Column, values: Floats) -> Floats | None:
    """The column's `values`, with any that are extreme moved in to the furthest ordinary one. None if none matters."""
    summary = summary_of(column)
    if not summary or summary.distinct <= 2:
        return None
    furthest = max(summary.high - summary.median, summary.median - summary.low)
    far_out = furthest > 4 * (summary.upper_quartile - summary.lower_quartile)
    if not far_out or furthest < summary.deviation * np.sqrt(SWAY * summary.present):
        return None
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return None
    (low,), (high,) = fences(ordered[None])
    ordinary = ordered[ordered.searchsorted(low) : ordered.searchsorted(high, "right")]
    return values.clip(ordinary[0], ordinary[-1]) if len(ordinary) < len(ordered) else None
