"""Find the used columns that repeat another, and so count twice."""

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features.prepared import Features

COPY_CORRELATION = 0.9999
COPY_SAMPLE_ROWS = 2_000
COPY_NEIGHBOURS = 10


def duplicated_columns(features: Features) -> dict[str, str]:
    """Each column of numbers that repeats an earlier one, perhaps in other units, and that earlier one.

    Copies cast the same shadow on any direction, so only neighbours in the order of shadows are compared.
    """
    names = [coordinate.source for coordinate in features.coordinates if coordinate.category is None]
    if len(features.rows) < 5 or len(names) < 2:  # so few rows line up by chance
        return {}
    some = features.with_rows(np.arange(0, len(features.rows), 1 + len(features.rows) // COPY_SAMPLE_ROWS))
    units = _unit_rows(some, names)
    order = np.argsort(np.abs(units @ np.random.default_rng(0).normal(size=len(some.rows))))
    units, pairs = units[order], []
    for gap in range(1, min(COPY_NEIGHBOURS + 1, len(units))):
        alike = np.abs(np.einsum("ij,ij->i", units[gap:], units[:-gap])) > COPY_CORRELATION
        pairs += np.sort(np.column_stack([order[gap:][alike], order[:-gap][alike]])).tolist()

    originals: dict[str, str] = {}
    for first, copy in ((names[one], names[other]) for one, other in sorted(pairs)):
        if copy not in originals:
            one, other = _unit_rows(features, [first, copy])
            if abs(one @ other) > COPY_CORRELATION:
                originals[copy] = originals.get(first, first)
    return {features.column(copy).name: features.column(first).name for copy, first in originals.items()}


def _unit_rows(features: Features, names: list[str]) -> Floats:
    """Each column centred and of length 1, so that a product of two is their correlation. A gap counts as the mean."""
    rows = np.array([features.original(name)[:, 0] for name in names])
    present = ~np.isnan(rows)
    rows = np.nan_to_num(rows)
    rows /= np.maximum(np.abs(rows).max(axis=1, keepdims=True), 1e-300)
    rows -= present * rows.sum(axis=1, keepdims=True) / np.maximum(present.sum(axis=1, keepdims=True), 1)
    lengths = np.linalg.norm(rows, axis=1, keepdims=True)
    return rows / np.where(lengths > 1e-9, lengths, np.inf)
