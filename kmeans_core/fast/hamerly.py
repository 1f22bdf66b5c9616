"""Hamerly's bounds (2010): look again only at the rows whose label may have changed.

When centres move, a row's margin over its runner-up shrinks by at most the two longest moves. The drift adds
those up, and a row keeps its label until the drift has used up the margin that it last had.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints
from kmeans_core.fast.blocking import Selection, pick, within
from kmeans_core.fast.nearest import far_rows, lookup_work, nearest, nearest_of_all
from kmeans_core.fast.packing import PackedRows
from kmeans_core.fast.parallel import over_shards
from kmeans_core.fast.running_totals import RunningTotals
from kmeans_core.totals import Totals

MOST = 0.5  # when this share of the rows is stale, looking at all of them beats picking those out


class BoundedRows:
    """Many rows, as Lloyd's loop takes them, with the labels of one fit."""

    def __init__(self, rows: PackedRows) -> None:
        self.rows = rows
        self.centers: Floats | None = None

    def assign(self, centers: Floats) -> Totals:
        if self.centers is None:
            self.labels, self.safe_until = nearest_of_all(self.rows, centers)
            self.drift = 0.0
            self.totals = RunningTotals(self.rows, self.labels, len(centers))
            moved = len(self.labels)
        else:
            moved = self._relabel(centers, self._stale_rows(centers - self.centers))
        self.centers = centers
        totals = self.totals
        inertia = totals.inertia(centers, self.labels)
        return Totals(totals.sums, totals.weights, totals.sizes, inertia, moved, len(self.labels))

    def far_rows(self, centers: Floats, count: int) -> Floats:
        X, weights = self.rows.X, self.rows.weights
        return far_rows(X if weights is None else X[weights > 0], centers, count)

    def renumber(self, order: Ints) -> None:
        assert self.centers is not None
        self.labels = np.argsort(order).astype(self.labels.dtype).take(self.labels)
        self.centers = self.centers[order]
        self.totals.renumber(order)

    def _stale_rows(self, shifts: Floats) -> NDArray[np.bool_]:
        """Adds the centres' latest shifts to the drift."""
        self.drift += sum(move**0.5 for move in sorted(np.vecdot(shifts, shifts).tolist())[-2:])
        used_up = self.drift * (1 + 4 * self.rows.epsilon) + self.rows.least_margin
        return self.safe_until <= min(used_up, self.rows.largest)

    def _relabel(self, centers: Floats, stale: NDArray[np.bool_]) -> int:
        """Returns how many rows changed cluster."""
        n, count = len(stale), int(np.count_nonzero(stale))
        if count < MOST * n:
            found = over_shards(partial(self._look_at_stale, centers, stale), n, n + lookup_work(count, centers))
        else:
            self.drift = 0.0
            found = over_shards(partial(self._look_at, centers), n, lookup_work(n, centers))
        movers, old_labels = found[0] if len(found) == 1 else map(np.concatenate, zip(*found, strict=True))
        if len(movers):
            self.totals.transfer(movers, old_labels, self.labels.take(movers))
        return len(movers)

    def _look_at_stale(self, centers: Floats, stale: NDArray[np.bool_], shard: slice) -> tuple[Ints, Ints]:
        return self._look_at(centers, within(shard, stale[shard].nonzero()[0]))

    def _look_at(self, centers: Floats, which: Selection) -> tuple[Ints, Ints]:
        """Returns the rows that changed cluster, and the clusters that they left."""
        labels, margins = nearest(self.rows, centers, which)
        margins += self.drift
        self.safe_until[which] = margins
        old_labels = pick(self.labels, which)
        changed = (labels != old_labels).nonzero()[0]
        movers, left = within(which, changed), old_labels.take(changed)
        self.labels[movers] = labels.take(changed)
        return movers, left
