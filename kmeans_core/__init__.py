"""K-means in numpy alone: fit one k, sweep many, and keep the story of each run."""

from kmeans_core.arrays import Floats, Ints
from kmeans_core.checks import as_weights
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fast.distances import own_costs, squared_distances, two_nearest
from kmeans_core.fast.nearest import far_rows, predict
from kmeans_core.fitting import DEFAULT_TOL, INITS, MAX_K, fit
from kmeans_core.lloyd import Limits, Totals, lloyd
from kmeans_core.metrics.scores import Scores
from kmeans_core.numbering import number_by_size
from kmeans_core.run import Run, Settings, Step
from kmeans_core.search.coreset import weighted_sample
from kmeans_core.selection.sweeping import MAX_SWEEP_K, Sweep, sweep

__all__ = [
    "DEFAULT_TOL",
    "INITS",
    "MAX_K",
    "MAX_SWEEP_K",
    "Dataset",
    "Floats",
    "Ints",
    "Limits",
    "Run",
    "Scores",
    "Settings",
    "Step",
    "Sweep",
    "Totals",
    "as_weights",
    "far_rows",
    "fit",
    "lloyd",
    "number_by_size",
    "own_costs",
    "predict",
    "prepare",
    "squared_distances",
    "sweep",
    "two_nearest",
    "weighted_sample",
]
