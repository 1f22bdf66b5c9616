"""How much each used column counts in the distance between rows."""

import numpy as np

from kmeans_explorer.features.globe import Globe
from kmeans_explorer.features.learned_distance import LearnedDistance
from kmeans_explorer.features.prepared import Features

SAMPLE_ROWS = 20_000


def distance_shares(features: Features) -> dict[str, float]:
    """Each used column's share of the squared distance: how far a row moves when that column alone moves as usual."""
    if features.preparation.step(Globe):
        return {}
    sample = features.matrix[:: 1 + len(features.matrix) // SAMPLE_ROWS]
    if learned := features.preparation.step(LearnedDistance):
        spreads = learned.undo(sample).var(axis=0) * np.square(learned.mixing).sum(axis=1)
    else:
        spreads = sample.var(axis=0)
    shares = dict.fromkeys(features.used, 0.0)
    for coordinate, share in zip(features.coordinates, (spreads / (spreads.sum() or 1)).tolist(), strict=True):
        shares[coordinate.source] += share
    return {features.column(source).name: share for source, share in shares.items()}
