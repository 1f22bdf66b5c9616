"""K-means in numpy alone: fit one k, sweep many, and keep the story of each run."""

from kmeans_core.dataset import Dataset, prepare
from kmeans_core.distances import squared_distances, two_nearest
from kmeans_core.fitting import INITS, MAX_K, fit
from kmeans_core.nearest import predict
from kmeans_core.run import Run, Settings, Step
from kmeans_core.scores import Scores
from kmeans_core.sweeping import MAX_SWEEP_K, Sweep, sweep

__all__ = [
    "INITS",
    "MAX_K",
    "MAX_SWEEP_K",
    "Dataset",
    "Run",
    "Scores",
    "Settings",
    "Step",
    "Sweep",
    "fit",
    "predict",
    "prepare",
    "squared_distances",
    "sweep",
    "two_nearest",
]
