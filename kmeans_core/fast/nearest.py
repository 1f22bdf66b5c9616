"""The nearest centre of many rows: from the estimates of `packing.py`, and in float64 where those leave a doubt."""

import numpy as np

from kmeans_core.arrays import Floats, Ints, Reals
from kmeans_core.fast.blocking import Selection, blocks, within
from kmeans_core.fast.distances import costs, costs_to, first_lowest, own_costs
from kmeans_core.fast.packing import PackedRows
from kmeans_core.fast.parallel import over_shards
from kmeans_core.textbook import TIE

LOOKUP_CELLS = 2**19


def nearest(rows: PackedRows, centers: Floats, which: Selection) -> tuple[Ints, Reals]:
    """The label of each of these rows, and its margin: at least how much nearer that centre is than any other."""
    count = which.stop - which.start if isinstance(which, slice) else len(which)
    labels: Ints = np.zeros(count, label_type(len(centers)))
    margins = np.zeros(count, rows.packed.dtype)
    if len(centers) == 1:
        return labels, margins + np.inf
    if (packed_centers := rows.pack_centers(centers)) is not None:
        for block in blocks(count, max(len(centers), rows.width), LOOKUP_CELLS):
            estimates, norms = rows.estimate(packed_centers, within(which, block))
            _two_lowest(rows, estimates, norms, labels[block], margins[block])
    if len(doubtful := (margins <= rows.least_margin).nonzero()[0]):
        for block in blocks(len(doubtful), max(centers.shape)):
            unsure = rows.X.take(within(which, doubtful[block]), axis=0)
            labels[doubtful[block]] = first_lowest(costs(unsure, centers))
    return labels, margins


def nearest_of_all(rows: PackedRows, centers: Floats) -> tuple[Ints, Reals]:
    n = len(rows.X)
    labels, margins = np.empty(n, label_type(len(centers))), np.empty(n, rows.packed.dtype)

    def look_up(shard: slice) -> None:
        labels[shard], margins[shard] = nearest(rows, centers, shard)

    over_shards(look_up, n, lookup_work(n, centers))
    return labels, margins


def lookup_work(rows: int, centers: Floats) -> int:
    return rows * (sum(centers.shape) + 8)


def label_type(k: int) -> type[np.int16 | np.intp]:
    return np.int16 if k < 2**15 else np.intp


def _two_lowest(rows: PackedRows, estimates: Reals, norms: Reals, labels: Ints, margins: Reals) -> None:
    """Fills in `labels` and `margins`."""
    tagged, mask = _tag_with_index(estimates)
    best = np.minimum.reduce(tagged)
    labels[:] = best & mask
    # Subtracting wraps the winner round to the largest unsigned number, which leaves the runner-up lowest.
    best += 1
    tagged -= best
    second = np.minimum.reduce(tagged)
    second += best

    blur = 2 * (mask + 4) * rows.epsilon  # from the tags, and from the rounding below
    near, far = best.view(norms.dtype), second.view(norms.dtype)
    far *= 1 - 4 * rows.error - blur
    near += norms * (6 * rows.error)  # costs more margin than taking it from `far`, which could go negative
    np.subtract(np.sqrt(far, out=far), np.sqrt(near, out=near), out=margins)


def _tag_with_index(cost: Reals) -> tuple[Ints, int]:
    """Overwrite the lowest bits of (k, n) costs with the centre's index; return them as integers, and the mask.

    Floats that are not negative sort as their bits do, so one `min` finds both the lowest cost and its centre.
    That is many times faster than `argmin`.
    """
    k = len(cost)
    mask = (1 << (k - 1).bit_length()) - 1
    tagged: Ints = cost.view(np.uint32 if cost.itemsize == 4 else np.uint64)
    tagged &= (1 << 8 * cost.itemsize) - 1 - mask
    tagged |= np.arange(k, dtype=tagged.dtype)[:, None]
    return tagged, mask


def nearest_labels(X: Floats, centers: Floats) -> Ints:
    """For rows that are labelled only once: they are packed a block at a time."""
    labels = np.empty(len(X), np.intp)

    def look_up(shard: slice) -> None:
        for block in blocks(shard, X.shape[1] + 8, LOOKUP_CELLS):
            labels[block], _ = nearest(PackedRows(X[block]), centers, slice(0, block.stop - block.start))

    over_shards(look_up, len(X), lookup_work(len(X), centers))
    return labels


def far_rows(X: Floats, centers: Floats, count: int) -> Floats:
    """Up to `count` rows, each the farthest from `centers` and from those before it (Gonzalez, 1985)."""
    cost = own_costs(X, centers, nearest_labels(X, centers))
    picked: list[int] = []
    while len(picked) < count and cost.any():
        tied = np.flatnonzero(cost >= cost.max() * (1 - TIE))
        picked.append(tied[np.lexsort(X[tied].T)[0]] if len(tied) > 1 else tied[0])  # by value, not by position
        np.minimum(cost, costs_to(X, X[picked[-1]]), out=cost)
    return X[picked]
