"""K-means in numpy alone: fit one k, sweep many, and keep the story of each run."""

from kmeans_core.dataset import Dataset, prepare
from kmeans_core.distances import predict, squared_distances, two_nearest
from kmeans_core.fitting import INITS, MAX_K, fit
from kmeans_core.run import Run, Settings, Step

__all__ = [
    "INITS",
    "MAX_K",
    "Dataset",
    "Run",
    "Settings",
    "Step",
    "fit",
    "predict",
    "prepare",
    "squared_distances",
    "two_nearest",
]
