"""The choice of k."""

from kmeans_core.selection.finding import Finding, Verdict
from kmeans_core.selection.result import Sweep
from kmeans_core.selection.segments import RECURS, Segments
from kmeans_core.selection.sweeping import FIRST_RANGE, MAX_SWEEP_K, WIDEST_RANGE, sweep
from kmeans_core.selection.valleys import blur_steps

__all__ = [
    "FIRST_RANGE",
    "MAX_SWEEP_K",
    "RECURS",
    "WIDEST_RANGE",
    "Finding",
    "Segments",
    "Sweep",
    "Verdict",
    "blur_steps",
    "sweep",
]
