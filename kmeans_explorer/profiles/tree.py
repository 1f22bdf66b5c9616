"""A decision tree cut down to what a person can read: few leaves, round thresholds, one range for each column."""

import math
from typing import NamedTuple

import numpy as np

from kmeans_core import Floats, Ints

LEAVES_PER_CLUSTER = 3
SPARE_DEPTH = 3  # beyond what k leaves need
LEAST_GAIN = 0.01  # a further leaf must get this share of the rows right, or a tenth of an average cluster
LEAST_WEIGHT = 0.3  # of an average cluster: so much does a small one count, so that it earns a leaf
ROUNDING_ROOM = 0.02  # of the smaller side's rows may cross over for the sake of a round threshold

Ranges = dict[int, tuple[float, float]]  # by column: above the first, and at most the second


class Leaf(NamedTuple):
    cluster: int
    ranges: Ranges


def grow_tree(values: Floats, labels: Ints, sizes: Ints) -> list[Leaf]:
    """`values` and `labels` may be a sample of clusters that have these `sizes`."""
    from sklearn.tree import DecisionTreeClassifier  # a second to import, so not before the rules are asked for

    k = len(sizes)
    weights = np.maximum(sizes / sizes.sum(), LEAST_WEIGHT / k)[labels] / np.bincount(labels)[labels]
    leaf_cost = min(LEAST_GAIN, 0.1 / k)
    # The library works in single precision, which ranks survive and values such as timestamps do not.
    ranks = np.column_stack([np.unique(column, return_inverse=True)[1] for column in values.T])
    grower = DecisionTreeClassifier(
        criterion="entropy",
        max_leaf_nodes=LEAVES_PER_CLUSTER * k,
        max_depth=math.ceil(math.log2(k)) + SPARE_DEPTH,
        random_state=0,
    )
    tree = grower.fit(ranks, labels, sample_weight=weights).tree_

    def pruned(node: int, rows: Ints, ranges: Ranges) -> tuple[float, list[Leaf]]:
        """The cheapest leaves for these rows, and their cost: the weight they get wrong, and a price for each."""
        votes = np.bincount(labels[rows], weights[rows])
        as_leaf = (votes.sum() - votes.max() + leaf_cost, [Leaf(int(votes.argmax()), ranges)])
        column, left, right = int(tree.feature[node]), tree.children_left[node], tree.children_right[node]
        if left < 0:
            return as_leaf
        below = int(np.count_nonzero(ranks[rows, column] <= tree.threshold[node]))
        if below in (0, len(rows)):  # rounding further up took away one side's rows
            return pruned(left if below else right, rows, ranges)
        threshold = _round_threshold(np.sort(values[rows, column]), below)
        low, high = ranges.get(column, (-math.inf, math.inf))
        goes_left = values[rows, column] <= threshold
        left_cost, left_leaves = pruned(left, rows[goes_left], ranges | {column: (low, threshold)})
        right_cost, right_leaves = pruned(right, rows[~goes_left], ranges | {column: (threshold, high)})
        return min(as_leaf, (left_cost + right_cost, left_leaves + right_leaves), key=lambda option: option[0])

    return pruned(0, np.arange(len(labels)), {})[1]


def _round_threshold(ordered: Floats, below: int) -> float:
    room = int(ROUNDING_ROOM * min(below, len(ordered) - below))
    low, last, first, high = ordered[[below - 1 - room, below - 1, below, below + room]].tolist()
    # Rows outside the sample reach a little way into a gap, unless it is just the step from one value to the next.
    gap, step = first - last, float(np.diff(np.unique(ordered)).min())
    edge = gap / 10 if gap > 1.5 * step else 0
    return roundest(low + edge, high - edge, last / 2 + first / 2)


def roundest(low: float, high: float, near: float) -> float:
    """The number with fewest digits that is at least `low` and under `high`; of several, the closest to `near`."""
    coarsest = -1 - math.floor(math.log10(max(abs(low), abs(high))))
    for decimals in range(coarsest, coarsest + 16):
        step = 10.0**-decimals
        options = (round(round(near, decimals) + shift, decimals) + 0.0 for shift in (0, -step, step))
        if fitting := [option for option in options if low <= option < high]:
            return min(fitting, key=lambda option: abs(option - near))
    return low
