"""K-means in numpy alone: fit one k, sweep many, and keep every step of each run.

To learn the method, read `textbook` (the assignment step) and `lloyd` (the loop), then `seeding` and `fitting`.
`fast/` is the same step done quickly, `search/` improves on where Lloyd stops, and `selection/` and `metrics/` judge.
"""

from kmeans_core.arrays import Floats, Ints
from kmeans_core.assignment import Assignment, assign, predict, squared_distances
from kmeans_core.checks import BadInputError
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fitting import DEFAULT_TOL, INITS, MAX_K, fit
from kmeans_core.metrics import Scores
from kmeans_core.parts import RowsInParts
from kmeans_core.run import Run, Settings, Step
from kmeans_core.selection import MAX_SWEEP_K, Sweep, sweep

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
    "RowsInParts",
    "Run",
    "Scores",
    "Settings",
    "Step",
    "Sweep",
    "assign",
    "fit",
    "predict",
    "prepare",
    "squared_distances",
    "sweep",
]
