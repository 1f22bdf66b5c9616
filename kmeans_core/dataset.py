"""Checked input, and what all fits on it share."""

from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints
from kmeans_core.checks import BadInputError, as_table, as_weights
from kmeans_core.fast import THREADED_PRODUCT, BoundedRows, FewRows, PackedRows, Span, blocks, pack

FEW_DISTANCES = 45_000  # up to here, working all of them out again is quicker than tracking which are needed
MOST_REPEATS = 5120  # the largest table that is searched whole

LabelledRows = FewRows | BoundedRows


class Dataset:
    """Rows and their weights. What is derived from them is worked out when first needed, and then only read."""

    def __init__(self, X: Floats, weights: Floats | None = None, counts: Floats | None = None) -> None:
        self.X, self.weights = X, weights
        self.counts = counts  # in a coreset, how many of the table's rows each one stands for
        self.samples: dict[int, Dataset] = {}  # by size; see `search.coreset`

    @cached_property
    def row_weights(self) -> Floats:
        return np.broadcast_to(1.0, len(self.X)) if self.weights is None else self.weights

    @property
    def row_counts(self) -> Floats:
        return np.broadcast_to(1.0, len(self.X)) if self.counts is None else self.counts

    @cached_property
    def repeats(self) -> Ints | None:
        """How often to repeat each row to get a small table that needs no weights, if there is one."""
        if self.weights is None or self.counts is not None:
            return None
        for unit in 1, self.weights[self.weights > 0].min():
            if self.weights.sum() <= MOST_REPEATS * unit:
                repeats = np.rint(self.weights / unit)
                if np.allclose(repeats * unit, self.weights, rtol=1e-9, atol=0):
                    return repeats.astype(np.intp)
        return None

    @cached_property
    def copies(self) -> Floats:
        """The weights as numbers of rows: the repeats, or else such that the lightest row counts as one."""
        weights = self.row_weights
        return weights / weights[weights > 0].min() if self.repeats is None else self.repeats.astype(np.float64)

    @property
    def rows_with_weight(self) -> Floats:
        return self.X if self.weights is None or self.weights.all() else self.X[self.weights > 0]

    def rows(self, k: int) -> LabelledRows:
        """The rows as Lloyd's loop takes them, with labels of their own."""
        n, d = self.X.shape
        if n * k <= FEW_DISTANCES and n * k * (d + 2) < THREADED_PRODUCT:
            return FewRows(self.X, k, self.weights, self.counts)
        return BoundedRows(self.packed)

    @cached_property
    def packed(self) -> PackedRows:
        return pack(self.X, self.weights, self.counts)

    @cached_property
    def order(self) -> Ints:
        """Indices of the rows that have weight, in an order that depends on their values and weights alone.

        Random draws go through it, so shuffling the rows changes nothing. It follows a fixed projection, which,
        unlike a hash, does not notice a change in the last bits.
        """
        X = self.X
        direction = np.random.default_rng(0).uniform(1, 2, X.shape[1])
        keys = np.concatenate([np.einsum("ij,j->i", X[block], direction) for block in blocks(*X.shape)])
        own_weights = self.weights if self.counts is None else None  # equal rows of a table can differ in these
        order = np.argsort(keys) if own_weights is None else np.lexsort((own_weights, keys))
        keys = keys.take(order)
        tied = np.flatnonzero(keys[1:] == keys[:-1])
        # Equal keys nearly always mean equal rows, whose order does not matter. Sort the exceptions by value.
        clashes = [
            tied[block][(X.take(order[tied[block]], axis=0) != X.take(order[tied[block] + 1], axis=0)).any(axis=1)]
            for block in blocks(len(tied), X.shape[1])
        ]
        if any(map(len, clashes)):
            places = np.flatnonzero(np.isin(keys, keys[np.concatenate(clashes)]))
            order[places] = order[places][np.lexsort((*X[order[places]].T, keys[places]))]
        return order if self.weights is None else order[self.weights[order] > 0]

    @cached_property
    def compact(self) -> tuple["Dataset", Span]:
        """The rows that have weight, in that order and in no more columns than they need; and the way there."""
        rows = self.X[self.order]
        span = Span(rows)
        weights, counts = (None if each is None else each[self.order] for each in (self.weights, self.counts))
        return Dataset(span.inside(rows), weights, counts), span

    def sample_rows(self, size: int, seed: int = 0) -> Ints:
        """Indices of up to `size` rows, each as likely as any other; the same rows whatever their order."""
        count = len(self.order)
        return self.order[np.sort(np.random.default_rng(seed).choice(count, min(size, count), replace=False))]

    def distinct_rows(self, cap: int) -> int:
        """How many different rows there are, or `cap` if there are more."""
        return len(self.first_distinct(None if self.weights is None else np.flatnonzero(self.weights), cap))

    def first_distinct(self, among: Ints | None, count: int) -> list[int]:
        """The first `count` rows `among` these (or all) that repeat no earlier one."""
        found: dict[bytes, int] = {}
        total, start = len(self.X if among is None else among), 0
        while len(found) < count and start < total:
            stop = min(start + count + min(start, 2**16), total)
            indices = np.arange(start, stop) if among is None else among[start:stop]
            rows = self.X.take(indices, axis=0) + 0.0  # turns -0.0 into 0.0
            for row, index in zip(rows.view(f"V{rows[0].nbytes}").ravel().tolist(), indices.tolist(), strict=True):
                found.setdefault(row, index)
            start = stop
        return list(found.values())[:count]


def prepare(X: ArrayLike | Dataset, weights: ArrayLike | None = None) -> Dataset:
    """Check the input once, for any number of fits. X is not copied, so do not change it meanwhile."""
    if isinstance(X, Dataset):
        return X if weights is None else Dataset(X.X, as_weights(weights, len(X.X)))
    rows = as_table(X)
    if not len(rows):
        raise BadInputError("X is empty: it has no rows.")
    return Dataset(rows, None if weights is None else as_weights(weights, len(rows)))
