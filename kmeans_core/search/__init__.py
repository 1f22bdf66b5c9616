"""Ways out of a local optimum: swaps, tried by successive halving and Hartigan's moves, on a coreset."""

from kmeans_core.search.coresets import coreset
from kmeans_core.search.swaps import SwapSearch

__all__ = ["SwapSearch", "coreset"]
