"""The choice of k."""

from kmeans_core.selection.sweeping import FIRST_RANGE, WIDEST_RANGE

__all__ = ["FIRST_RANGE", "WIDEST_RANGE"]
