"""How closely a column's categories go with the clusters, from their cross-table."""

import numpy as np

from kmeans_core import Floats, Ints


def cramers_v(counts: Floats) -> float:
    """Cramér (1946): from 0, when every cluster has the same mix of categories, to 1."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0.0
    phi_squared = float((counts**2 / np.outer(counts.sum(axis=1), counts.sum(axis=0))).sum()) - 1
    return float(np.sqrt(np.clip(phi_squared / (min(counts.shape) - 1), 0, 1)))


def adjusted_rand_index(counts: Ints) -> float:
    """Hubert and Arabie (1985), from the cross-table: a million rows cost no more than ten."""
    both, clusters, categories = (_pairs(each) for each in (counts, counts.sum(axis=1), counts.sum(axis=0)))
    by_chance = clusters * categories / (_pairs(counts.sum(keepdims=True)) or 1)
    at_best = (clusters + categories) / 2
    return (both - by_chance) / (at_best - by_chance) if at_best != by_chance else 1.0


def _pairs(counts: Ints) -> float:
    return float(np.sum(counts * (counts - 1.0))) / 2
