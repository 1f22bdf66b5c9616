"""Where the columns form a series: each cluster's curve, with its spread."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import RowScaler
from kmeans_explorer.naming import PART, Contrasts, series_columns
from kmeans_explorer.profiles.spread import quartiles_of
from kmeans_explorer.projection import drawn_rows

MOST_CELLS = 1_000_000  # the spread of a larger table is taken from a sample of its rows


@dataclass(frozen=True, eq=False)
class Curves:
    columns: tuple[str, ...]  # in the file's order
    means: Floats  # (k, columns)
    lower: Floats  # (k, columns) quartiles
    upper: Floats
    overall: Floats  # (columns,)
    are_shares: bool
    legend: str


def cluster_curves(analysis: Analysis, contrasts: Contrasts) -> Curves | None:
    """Where rows were compared by their pattern, it is the pattern that is drawn."""
    features, labels = analysis.features, analysis.run.labels
    if not (series := series_columns(features)):
        return None
    rows = drawn_rows(labels, max(1000, MOST_CELLS // len(series)))
    sample = features.with_rows(rows)
    if scaler := features.preparation.step(RowScaler):
        values = features.preparation.to_original(sample.matrix)[:, series]
    else:
        values = np.column_stack([sample.original(name) for name in features.series])
        values = np.where(np.isnan(values), contrasts.values[:, series][labels[rows]], values)
    members = [labels[rows] == cluster for cluster in range(analysis.run.k)]
    weights = sample.weights
    quartiles = np.array([quartiles_of(values[own], None if weights is None else weights[own]) for own in members])
    pattern = f" The preparation {scaler.in_brief()}, and that is what is drawn." if scaler else ""
    return Curves(
        columns=features.series,
        means=contrasts.values[:, series],
        lower=quartiles[:, 0],
        upper=quartiles[:, 2],
        overall=contrasts.overall[series],
        are_shares=contrasts.notation(series[0]).unit == PART,
        legend=f"Line: the cluster's mean. Band: its middle half. Dots: the mean of all rows.{pattern}",
    )
