"""An analysis's columns as the table holds them, before any filling or scaling."""

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import numbers_in


def clustered_numbers(analysis: Analysis, name: str) -> Floats:
    """A column's values for the rows that have a label, with NaN in the gaps."""
    features = analysis.features
    if name in features.used:
        return features.original(name)[:, 0]
    return numbers_in(features.column(name), features.table)[features.rows]
