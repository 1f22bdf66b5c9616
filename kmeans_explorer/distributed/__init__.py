"""The same reader, preparation and k-means over many files, on Dask workers."""

from kmeans_explorer.distributed.census import take_census
from kmeans_explorer.distributed.clustering import analyse_parts
from kmeans_explorer.distributed.labelling import Labelled, Labelling, label_parts
from kmeans_explorer.distributed.part_notes import ComparedOnSample
from kmeans_explorer.distributed.parts import Part, find_parts
from kmeans_explorer.distributed.workers import connect

__all__ = [
    "ComparedOnSample",
    "Labelled",
    "Labelling",
    "Part",
    "analyse_parts",
    "connect",
    "find_parts",
    "label_parts",
    "take_census",
]
