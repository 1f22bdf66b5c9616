"""Ordinary means and deviations of the used columns, in their own units."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.features.prepared import Features


@dataclass(frozen=True, eq=False)
class Averages:
    """For each coordinate, over the values present. Weights act like repeated rows."""

    weights: Floats  # (k,) each cluster's rows, or their total weight
    means: Floats  # (k, d); NaN where a cluster has no value
    present: Floats  # (k, d) how many values each mean is of
    overall: Floats  # (d,)
    deviations: Floats  # (d,) of all rows


def averages(features: Features, labels: Ints, k: int) -> Averages:
    labels = labels.astype(np.intp)
    sizes = np.bincount(labels, features.weights, k).astype(np.float64)
    columns = (values for name in features.used for values in features.original(name).T)
    with np.errstate(invalid="ignore", over="ignore"):  # a cluster with no value has no mean
        parts = [_of_column(values, labels, features.weights, sizes) for values in columns]
    means, present, overall, deviations = (np.array(part).T for part in zip(*parts, strict=True))
    return Averages(sizes, means, present, overall, deviations)


def _of_column(
    values: Floats, labels: Ints, weights: Floats | None, sizes: Floats
) -> tuple[Floats, Floats, float, float]:
    if (gaps := np.isnan(values)).any():
        values, labels, weights = values[~gaps], labels[~gaps], None if weights is None else weights[~gaps]
        sizes = np.bincount(labels, weights, len(sizes)).astype(np.float64)
    sums = np.bincount(labels, values if weights is None else values * weights, len(sizes))
    overall = sums.sum() / sizes.sum()
    values -= overall
    squares = values @ (values if weights is None else values * weights)
    return sums / sizes, sizes, overall, np.sqrt(squares / sizes.sum())
