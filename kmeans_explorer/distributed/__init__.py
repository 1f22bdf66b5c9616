"""The same reader, preparation and k-means over many files, on Dask workers."""

from kmeans_explorer.distributed.clustering import fit_parts
from kmeans_explorer.distributed.labelling import Labelling, Tally, label_parts
from kmeans_explorer.distributed.parts import Part, find_parts
from kmeans_explorer.distributed.survey import Survey, survey_parts
from kmeans_explorer.distributed.workers import connect

__all__ = ["Labelling", "Part", "Survey", "Tally", "connect", "find_parts", "fit_parts", "label_parts", "survey_parts"]
