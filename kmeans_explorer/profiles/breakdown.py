"""One column, cluster by cluster: how its numbers spread, or how its categories fall."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import categories_of
from kmeans_explorer.features import Coordinate
from kmeans_explorer.profiles.columns import clustered_numbers
from kmeans_explorer.wording import counted

BINS = 40
CLASS_CANDIDATES = 8
TAIL = 0.005  # of a cluster's rows, at each end, may lie off the chart
MOST_CLASSES, COMMONEST = 100, 12
FEW_VALUES = 30  # a describing column of numbers with no more values than this is read as classes


@dataclass(frozen=True, eq=False)
class CrossTable:
    column: str
    categories: tuple[str, ...]
    counts: Ints  # (k, categories)
    gaps: Ints  # (k,) rows with no category
    unlisted: int  # categories that were too many to list
    rest: Ints  # (k,) their rows

    @property
    def agreement(self) -> float:
        """The adjusted Rand index of clusters and categories, from the counts: a million rows cost no more than ten."""
        both, clusters, categories = (_pairs(c) for c in (self.counts, self.counts.sum(1), self.counts.sum(0)))
        by_chance = clusters * categories / (_pairs(self.counts.sum(keepdims=True)) or 1)
        at_best = (clusters + categories) / 2
        return (both - by_chance) / (at_best - by_chance) if at_best != by_chance else 1.0

    @property
    def summary(self) -> str:
        if self.unlisted:
            return f"Only the commonest of its {self.unlisted + len(self.categories):,} values are listed."
        if len(self.categories) < 2:
            return "It has the same value throughout." if self.categories else "It has no values."
        index = round(self.agreement, 2) + 0.0
        grades = ((0.9, "in the same way, or nearly"), (0.6, "in much the same way"), (0.2, "partly in the same way"))
        verdict = next((words for least, words in grades if index >= least), "differently")
        return f"Adjusted Rand index {index:.2f}: this column and the clusters group the rows {verdict}."

    @property
    def legend(self) -> str:
        return "Cells count rows. Colour, and any percentage, is their share of the cluster."

    def with_margins(self) -> tuple[list[str], Ints]:
        """Headings and counts that account for every row."""
        margins = {f"({self.unlisted:,} others)": self.rest, "(missing)": self.gaps}
        margins = {heading: counts for heading, counts in margins.items() if counts.any()}
        return [*self.categories, *margins], np.column_stack([self.counts, *margins.values()])


@dataclass(frozen=True, eq=False)
class Spread:
    column: str
    edges: Floats  # (bins + 1,) shared by the clusters
    counts: Ints  # (k, bins)
    present: Ints  # (k,) rows with a value
    means: Floats  # (k,) NaN where a cluster has no value
    quartiles: Floats  # (k, 3)
    deviation: float  # of all rows

    @property
    def legend(self) -> str:
        beyond = int(self.present.sum() - self.counts.sum())
        return (
            "Each cluster is drawn to the same height. The dot is its median, and the line spans its middle half."
            + (f" Off the chart: {counted(beyond, 'extreme value')}." if beyond else "")
        )


def likeliest_class(analysis: Analysis, names: Sequence[str]) -> str:
    """The column that the clusters match best, of the first few."""

    def agreement(name: str) -> float:
        crossed = break_down(analysis, name)
        return crossed.agreement if isinstance(crossed, CrossTable) and not crossed.unlisted else -1.0

    return max(names[:CLASS_CANDIDATES], key=agreement)


def break_down(analysis: Analysis, name: str) -> Spread | CrossTable:
    features = analysis.features
    measured = Coordinate(name) in features.coordinates
    if measured or (name not in features.used and analysis.table.column(name).numbers is not None):
        numbers = clustered_numbers(analysis, name)
        present = numbers[~np.isnan(numbers)]
        if len(present) and (measured or not _are_codes(present)):
            return spread(analysis, name)
    return cross_table(analysis, name)


def cross_table(analysis: Analysis, name: str) -> CrossTable:
    """A column with too many categories has only its commonest listed."""
    categories = categories_of(analysis.features.column(name))
    run, codes = analysis.run, categories.codes[analysis.features.rows]
    totals = np.bincount(codes[codes >= 0], minlength=len(categories.names))
    met = np.flatnonzero(totals)
    listed = met if len(met) <= MOST_CLASSES else np.argsort(-totals, kind="stable")[:COMMONEST]

    width = len(listed) + 2
    places = np.full(len(totals) + 1, width - 2)
    places[listed], places[-1] = np.arange(len(listed)), width - 1
    counts = np.bincount(run.labels.astype(np.intp) * width + places[codes], minlength=run.k * width)
    counts = counts.reshape(run.k, width)
    names = tuple(categories.names[index] for index in listed)
    return CrossTable(name, names, counts[:, :-2], counts[:, -1], len(met) - len(listed), counts[:, -2])


def spread(analysis: Analysis, name: str) -> Spread:
    numbers, k = clustered_numbers(analysis, name), analysis.run.k
    has_value = ~np.isnan(numbers)
    numbers, labels = numbers[has_value], analysis.run.labels[has_value]
    present = np.bincount(labels, minlength=k)
    groups = [np.sort(group) for group in np.split(numbers[np.argsort(labels, kind="stable")], present.cumsum()[:-1])]
    trimmed = [group[[cut := int(TAIL * len(group)), -1 - cut]] for group in groups if len(group)]
    edges = _bin_edges(float(np.min(trimmed)), float(np.max(trimmed)), _are_whole(numbers), len(numbers))
    return Spread(
        column=name,
        edges=edges,
        counts=np.array([np.histogram(group, edges)[0] for group in groups]),
        present=present,
        means=np.array([group.mean() if len(group) else np.nan for group in groups]),
        quartiles=np.array([np.quantile(group, (0.25, 0.5, 0.75)) if len(group) else [np.nan] * 3 for group in groups]),
        deviation=float(numbers.std()),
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


def _are_codes(numbers: Floats) -> bool:
    return _are_whole(numbers) and len(np.unique(numbers)) <= min(FEW_VALUES, len(numbers) / 4)


def _pairs(counts: Ints) -> float:
    return float(np.sum(counts * (counts - 1.0))) / 2
