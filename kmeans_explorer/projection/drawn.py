"""Which rows a map draws, and what it calls them."""

import numpy as np

from kmeans_core import Ints
from kmeans_explorer.features import Features


def drawn_rows(labels: Ints, limit: int) -> Ints:
    """At most `limit` rows, in order: a random sample, topped up so that small clusters stay visible."""
    if len(labels) <= limit:
        return np.arange(len(labels))
    shuffled = np.random.default_rng(0).permutation(len(labels))
    sizes = np.bincount(labels)
    floor = max(1, min(50, limit // (2 * len(sizes))))
    by_cluster = np.argsort(labels[shuffled].astype(np.min_scalar_type(len(sizes))), kind="stable")
    reserved = np.zeros(len(labels), dtype=bool)
    for members in np.split(by_cluster, sizes.cumsum()[:-1]):
        reserved[members[:floor]] = True
    return np.sort(np.concatenate([shuffled[reserved], shuffled[~reserved][:limit]])[:limit])


def row_names(features: Features, rows: Ints) -> list[str]:
    """For these rows of the matrix: their identifiers, or else their numbers in the table."""
    source = features.rows[rows]
    cells = features.table.column(features.identifier).text(source) if features.identifier else [""] * len(rows)
    return [cell.strip() or f"Row {row + 1}" for cell, row in zip(cells, source.tolist(), strict=True)]
