"""K-means in numpy alone: fit one k, sweep many, and keep every step of each run."""

from kmeans_core.arrays import Floats, Ints
from kmeans_core.assignment import Assignment, assign, predict, squared_distances
from kmeans_core.checks import BadInputError, as_weights
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fast import far_rows, own_costs, two_nearest
from kmeans_core.fitting import DEFAULT_TOL, INITS, MAX_K, fit
from kmeans_core.lloyd import Limits, lloyd
from kmeans_core.metrics import Scores
from kmeans_core.numbering import number_by_weight as number_by_size
from kmeans_core.parts import RowsInParts
from kmeans_core.run import Run, Settings, Step
from kmeans_core.search import coreset as weighted_sample
from kmeans_core.selection import MAX_SWEEP_K, Sweep, sweep
from kmeans_core.totals import Totals

__all__ = [
    "DEFAULT_TOL",
    "INITS",
    "MAX_K",
    "MAX_SWEEP_K",
    "Assignment",
    "BadInputError",
    "Dataset",
    "Floats",
    "Ints",
    "Limits",
    "RowsInParts",
    "Run",
    "Scores",
    "Settings",
    "Step",
    "Sweep",
    "Totals",
    "as_weights",
    "assign",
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
