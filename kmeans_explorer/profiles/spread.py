"""How one column's numbers spread in each cluster."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Globe
from kmeans_explorer.naming import Notation, notation_of, reined_in
from kmeans_explorer.profiles.columns import clustered_numbers
from kmeans_explorer.wording import counted

BINS = 40
TAIL = 0.005  # of a cluster's rows, at each end, may lie off the chart
QUARTILES = (0.25, 0.5, 0.75)


@dataclass(frozen=True, eq=False)
class Spread:
    notation: Notation
    edges: Floats  # (bins + 1,) shared by the clusters
    counts: Floats  # (k, bins) rows, or their weight
    quartiles: Floats  # (k, 3); NaN where a cluster has no value
    beyond: int  # rows off the chart

    @property
    def legend(self) -> str:
        drawn = "Each cluster is drawn to the same height. The dot is its median, and the line spans its middle half."
        return f"{drawn} Off the chart: {counted(self.beyond, 'extreme value')}." if self.beyond else drawn


def spread_of(analysis: Analysis, name: str) -> Spread:
    """For places, either coordinate stands for the distance to the centre."""
    features = analysis.features
    on_globe = name in features.used and features.preparation.step(Globe)
    numbers, weights = analysis.distances[0] if on_globe else clustered_numbers(analysis, name), features.weights
    members = [
        np.flatnonzero((analysis.run.labels == cluster) & ~np.isnan(numbers)) for cluster in range(analysis.run.k)
    ]
    groups = [(numbers[rows], None if weights is None else weights[rows]) for rows in members]
    # Where one value would squeeze all the others into a single bar, it is left off; a far cluster is not.
    ends = [np.quantile(reined_in(values), (TAIL, 1 - TAIL), method="nearest") for values, _ in groups if len(values)]
    present = numbers[~np.isnan(numbers)]
    edges = _bin_edges(float(np.min(ends)), float(np.max(ends)), _are_whole(present), len(present))
    shown = present[(present >= edges[0]) & (present <= edges[-1])]
    size = shown.mean(), np.ptp(shown) / 4  # roughly a standard deviation
    return Spread(
        notation=Notation("km", *size) if on_globe else notation_of(features, name, *size),
        edges=edges,
        counts=np.array([np.histogram(values, edges, weights=own)[0] for values, own in groups], dtype=np.float64),
        quartiles=np.array([quartiles_of(*group) for group in groups]),
        beyond=len(present) - len(shown),
    )


def quartiles_of(values: Floats, weights: Floats | None) -> Floats:
    """(3, ...) down the rows. NaN if there are none."""
    if not len(values) or (weights is not None and not weights.any()):
        return np.full((3, *values.shape[1:]), np.nan)
    return np.quantile(
        values, QUARTILES, axis=0, weights=weights, method="linear" if weights is None else "inverted_cdf"
    )


def _bin_edges(low: float, high: float, whole: bool, rows: int) -> Floats:
    bins = int(np.clip(2 * np.sqrt(rows), 10, BINS))
    if not whole and low < high:
        return np.linspace(low, high, bins + 1)
    # Each bin takes as many whole numbers as the next, or the bars would show a comb that is not in the data.
    width = np.ceil((high - low + 1) / bins)
    return low - 0.5 + width * np.arange(np.ceil((high - low + 1) / width) + 1)


def _are_whole(numbers: Floats) -> bool:
    return bool(np.all(numbers == np.round(numbers)))
