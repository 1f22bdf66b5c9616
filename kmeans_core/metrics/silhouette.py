"""Exact silhouettes (Rousseeuw, 1987) for many labellings of the same rows, in one pass over their distances."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from kmeans_core.arrays import Floats, Ints, Progress

TILE_ROWS = 192  # the distances between two tiles stay in the processor's cache


def silhouettes(
    X: Floats, labellings: Sequence[Ints], repeats: Floats | None = None, progress: Progress | None = None
) -> Floats:
    """(labellings, rows): each row's silhouette. As is usual, a row alone in its cluster scores 0."""
    labels = np.array([np.unique(labelling, return_inverse=True)[1] for labelling in labellings])
    counts = labels.max(axis=1) + 1
    # Sorted by the finest labelling and then the others, neighbouring rows belong to few clusters in all.
    finest_last = labels[np.argsort(counts, kind="stable")]
    order = np.lexsort(finest_last)
    firsts = np.concatenate([[0], counts.cumsum()])
    clusters = labels[:, order] + firsts[:-1, None]
    repeats = np.ones(len(X)) if repeats is None else repeats[order]
    sums = _distance_sums(X[order], repeats, clusters, list(_tiles(finest_last[-1, order])), progress)

    values = np.empty(labels.shape)
    for index, (first, last) in enumerate(pairwise(firsts)):
        values[index, order] = _from_sums(sums[first:last], clusters[index] - first, repeats)
    return values


def _tiles(sorted_labels: Ints) -> Iterator[slice]:
    """Short stretches of rows, each within one cluster."""
    for first, last in pairwise([0, *np.bincount(sorted_labels).cumsum()]):
        for start in range(first, last, TILE_ROWS):
            yield slice(start, min(start + TILE_ROWS, last))


def _distance_sums(X: Floats, repeats: Floats, clusters: Ints, tiles: list[slice], progress: Progress | None) -> Floats:
    """(clusters, rows): the sum of distances from each row to the members of each cluster."""
    n, d = X.shape
    sums = np.zeros((clusters.max() + 1, n))
    columns = np.ascontiguousarray(X.T)
    right = np.ones((d + 2, n))
    memberships = [(tile, *_membership(clusters[:, tile], repeats[tile])) for tile in tiles]
    for index, (tile, present, members) in enumerate(memberships):
        if progress:
            progress()
        # Measured from one of the tile's own rows, |x|² - 2xy + |y|² stays accurate however far apart groups lie.
        onward = slice(tile.start, n)
        shifted = np.subtract(columns[:, onward], X[tile.start, :, None], out=right[:d, onward])
        np.einsum("ij,ij->j", shifted, shifted, out=right[d, onward])
        left = np.vstack([-2 * right[:d, tile], right[d + 1, tile], right[d, tile]]).T
        for other, other_present, other_members in memberships[index:]:
            distances = left @ right[:, other]
            np.sqrt(np.abs(distances, out=distances), out=distances)
            sums[present, other] += members @ distances
            if other != tile:  # each distance is worked out once, and counts for both of its rows
                sums[other_present, tile] += (distances @ other_members.T).T
    return sums


def _membership(clusters: Ints, repeats: Floats) -> tuple[Ints, Floats]:
    """The clusters that some rows belong to, and (those clusters, rows) how many times each row is in each."""
    present = np.unique(clusters)
    members = np.zeros((len(present), clusters.shape[1]), order="F")
    members[present.searchsorted(clusters), np.arange(clusters.shape[1])] = repeats
    return present, members


def _from_sums(sums: Floats, labels: Ints, repeats: Floats) -> Floats:
    rows = np.arange(len(labels))
    sizes = np.bincount(labels, repeats)
    others = sizes[labels] - np.minimum(repeats, 1)
    within = sums[labels, rows] / np.where(others > 0, others, 1)
    means = sums / sizes[:, None]
    means[labels, rows] = np.inf
    between = means.min(axis=0)
    larger = np.maximum(within, between)
    defined = (others > 0) & (larger > 0) & np.isfinite(larger)
    return np.divide(between - within, larger, out=np.zeros(len(labels)), where=defined)
