"""Each cluster's true averages. A centre is not one: it counts filled gaps, and a saved model's comes from old rows."""

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import FittedCategory, FittedNumber
from kmeans_explorer.features.fitted import signed_log
from kmeans_explorer.naming import Profile
from kmeans_explorer.profiles.columns import clustered_codes, clustered_numbers

Averages = tuple[Floats, Floats, Floats]  # by cluster, overall, and the standard deviation; all on the matrix's scale


def row_profile(analysis: Analysis) -> Profile:
    """Over all the clustered rows, leaving out the gaps."""
    features, run = analysis.features, analysis.run
    labels = run.labels.astype(np.intp)
    with np.errstate(invalid="ignore"):  # a cluster with no value has no mean
        parts = [
            _shares(analysis, column, labels)
            if isinstance(column, FittedCategory)
            else _means(analysis, column, labels)
            for column in features.fitted.columns
        ]
    means, overall, deviations = (np.hstack(part) for part in zip(*parts, strict=True))
    return Profile.from_scaled(features, run.sizes, means, overall, deviations)


def _means(analysis: Analysis, column: FittedNumber, labels: Ints) -> Averages:
    numbers = clustered_numbers(analysis, column.name)
    values = (signed_log(numbers, column.log_unit) - column.offset) / column.scale
    sizes = analysis.run.sizes
    if (gaps := np.isnan(values)).any():
        values, labels = values[~gaps], labels[~gaps]
        sizes = np.bincount(labels, minlength=len(sizes))
    sums = np.bincount(labels, values, len(sizes))
    overall = sums.sum(keepdims=True) / len(values)
    values -= overall
    return (sums / sizes)[:, None], overall, np.sqrt([values @ values]) / np.sqrt(len(values))


def _shares(analysis: Analysis, column: FittedCategory, labels: Ints) -> Averages:
    codes, k, width = clustered_codes(analysis, column), analysis.run.k, len(column.categories)
    counts = np.bincount((labels * width + codes)[codes >= 0], minlength=k * width).reshape(k, width)
    shares, overall = counts / counts.sum(axis=1, keepdims=True), counts.sum(axis=0) / counts.sum()
    return shares / column.scale, overall / column.scale, np.sqrt(overall * (1 - overall)) / column.scale
