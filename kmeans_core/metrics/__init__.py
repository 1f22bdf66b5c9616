"""Measures of a clustering."""

from kmeans_core.metrics.lineage import colour_slots, shared_rows
from kmeans_core.metrics.sampling import (
    evenly_spaced,
    independent_rows,
    repeated_count,
    rows_of_small_clusters,
)
from kmeans_core.metrics.scores import Scores, score_runs, scored_rows
from kmeans_core.metrics.stability import (
    REACHED,
    REFIT_ROWS,
    RESAMPLES,
    SEEDS,
    StartTrials,
    cluster_silhouettes,
    cluster_stability,
    stability_word,
    try_starts,
)

__all__ = [
    "REACHED",
    "REFIT_ROWS",
    "RESAMPLES",
    "SEEDS",
    "Scores",
    "StartTrials",
    "cluster_silhouettes",
    "cluster_stability",
    "colour_slots",
    "evenly_spaced",
    "independent_rows",
    "repeated_count",
    "rows_of_small_clusters",
    "score_runs",
    "scored_rows",
    "shared_rows",
    "stability_word",
    "try_starts",
]
