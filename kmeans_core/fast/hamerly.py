"""Hamerly's bounds (2010): look again only at the rows whose label may have changed.

When centres move, a row's margin over its runner-up shrinks by at most the two longest moves. The drift adds
those up, and a row keeps its label until the drift has used up the margin that it last had.
"""

from functools import partial

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.cluster_totals import Totals
from kmeans_core.fast.blocking import Selection, pick, within
from kmeans_core.fast.nearest import far_rows, lookup_work, nearest, nearest_of_all
from kmeans_core.fast.packing import PackedRows
from kmeans_core.fast.parallel import over_shards
from kmeans_core.fast.running_totals import RunningTotals

MOST = 0.5  # when this share of the rows is stale, looking at all of them beats picking those out
POLLED_ROWS = 500  # that share is judged from about this many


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
            moved = self._relabel(centers, self._add_drift(centers - self.centers))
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

    def _add_drift(self, shifts: Floats) -> float:
        """Returns the drift with room for rounding. A row that was safe only until then is stale."""
        self.drift += sum(move**0.5 for move in sorted(np.vecdot(shifts, shifts).tolist())[-2:])
        return min(self.drift * (1 + 4 * self.rows.epsilon) + self.rows.least_margin, self.rows.largest)

    def _relabel(self, centers: Floats, used_up: float) -> int:
        """Returns how many rows changed cluster."""
        n = len(self.labels)
        polled = self.safe_until[:: n // POLLED_ROWS | 1]
        stale_share = np.count_nonzero(polled <= used_up) / len(polled)
        if stale_share < MOST:
            work = n + lookup_work(int(stale_share * n), centers)
            changes = over_shards(partial(self._look_at_stale, centers, used_up), n, work)
        else:
            self.drift = 0.0
            changes = over_shards(partial(self._look_at, centers), n, lookup_work(n, centers))
        change = sum(changes[1:], changes[0])
        self.totals.add(change)
        return change.moved

    def _look_at_stale(self, centers: Floats, used_up: float, shard: slice) -> Totals:
        (stale,) = (self.safe_until[shard] <= used_up).nonzero()
        return self._look_at(centers, within(shard, stale))

    def _look_at(self, centers: Floats, which: Selection) -> Totals:
        """Label these rows afresh. Returns the change in the totals."""
        labels, margins = nearest(self.rows, centers, which)
        margins += self.drift
        self.safe_until[which] = margins
        previous = pick(self.labels, which)
        (changed,) = (labels != previous).nonzero()
        movers, old, new = within(which, changed), previous.take(changed), labels.take(changed)
        self.labels[movers] = new
        return self.totals.change(movers, old, new)
