"""Which cluster of one labelling is which of another, so that colours can follow clusters as k changes."""

from collections.abc import Mapping
from itertools import count, pairwise

import numpy as np

from kmeans_core.arrays import Ints
from kmeans_core.run import Run

MATCHED_ROWS = 20_000  # enough to tell which cluster is which, and instant at any size


def shared_rows(labels_a: Ints, labels_b: Ints) -> Ints:
    """(clusters of a, clusters of b): how many rows each pair has in common."""
    rows, columns = int(labels_a.max()) + 1, int(labels_b.max()) + 1
    pairs = labels_a.astype(np.intp) * columns + labels_b
    return np.bincount(pairs, minlength=rows * columns).reshape(rows, columns)


def match_clusters(labels_a: Ints, labels_b: Ints) -> dict[int, int]:
    """For each cluster of b, the cluster of a that it continues. One to one, largest overlap first."""
    shared = shared_rows(labels_a, labels_b)
    matches: dict[int, int] = {}
    while shared.any():
        a, b = np.unravel_index(shared.argmax(), shared.shape)
        matches[int(b)] = int(a)
        shared[a, :] = shared[:, b] = 0
    return matches


def colour_slots(runs: Mapping[int, Run]) -> dict[int, tuple[int, ...]]:
    """For each k, a palette slot below k for each cluster. When a cluster splits, its larger part keeps the slot."""
    ks = sorted(runs)
    n = len(runs[ks[0]].labels)
    rows = np.arange(n) if n <= MATCHED_ROWS else np.random.default_rng(0).integers(n, size=MATCHED_ROWS)
    slots = {ks[0]: tuple(range(ks[0]))}
    for before, k in pairwise(ks):
        matches = match_clusters(runs[before].labels[rows], runs[k].labels[rows])
        kept = {cluster: slots[before][parent] for cluster, parent in matches.items()}
        free = (slot for slot in count() if slot not in kept.values())
        slots[k] = tuple(kept[cluster] if cluster in kept else next(free) for cluster in range(k))
    return slots
