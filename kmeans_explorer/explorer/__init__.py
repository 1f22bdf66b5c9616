"""`explore`: the whole job in one call, for Python and notebooks."""

from kmeans_explorer.explorer.entry import explore
from kmeans_explorer.explorer.result import Result

__all__ = ["Result", "explore"]
