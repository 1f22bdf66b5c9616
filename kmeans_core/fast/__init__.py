"""The assignment step of `textbook.py`, quickly: a float32 product, bounds, blocks and threads."""

from kmeans_core.fast.blocking import THREADED_PRODUCT, blocks, squared_norms, weighted_sums
from kmeans_core.fast.distances import costs, first_lowest, middle, own_costs
from kmeans_core.fast.few_rows import FewRows
from kmeans_core.fast.hamerly import BoundedRows
from kmeans_core.fast.nearest import far_rows, nearest_labels, nearest_of_all
from kmeans_core.fast.packing import PackedRows
from kmeans_core.fast.parallel import over_shards
from kmeans_core.fast.running_totals import cluster_sums, transfer_shares
from kmeans_core.fast.span import Span
from kmeans_core.fast.sparse import pack

__all__ = [
    "THREADED_PRODUCT",
    "BoundedRows",
    "FewRows",
    "PackedRows",
    "Span",
    "blocks",
    "cluster_sums",
    "costs",
    "far_rows",
    "first_lowest",
    "middle",
    "nearest_labels",
    "nearest_of_all",
    "over_shards",
    "own_costs",
    "pack",
    "squared_norms",
    "transfer_shares",
    "weighted_sums",
]
