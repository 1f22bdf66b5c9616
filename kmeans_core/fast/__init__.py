"""The assignment step of `textbook.py`, quickly: a float32 product, bounds, blocks and threads."""

from kmeans_core.fast.blocking import THREADED_PRODUCT, blocks, dot_products, squared_norms, weighted_sums
from kmeans_core.fast.distances import costs, costs_to, first_lowest, middle, own_costs, two_nearest
from kmeans_core.fast.few_rows import FewRows
from kmeans_core.fast.nearest import PackedRows, far_rows, nearest_labels
from kmeans_core.fast.parallel import Helper
from kmeans_core.fast.shards import Shard, Shards, cluster_sums, transfer_shares
from kmeans_core.fast.span import Span

__all__ = [
    "THREADED_PRODUCT",
    "FewRows",
    "Helper",
    "PackedRows",
    "Shard",
    "Shards",
    "Span",
    "blocks",
    "cluster_sums",
    "costs",
    "costs_to",
    "dot_products",
    "far_rows",
    "first_lowest",
    "middle",
    "nearest_labels",
    "own_costs",
    "squared_norms",
    "transfer_shares",
    "two_nearest",
    "weighted_sums",
]
