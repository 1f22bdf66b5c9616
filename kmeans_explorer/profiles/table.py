"""The profile: every used and describing column by cluster, beside all rows, with the strongest first."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.audit import audit
from kmeans_explorer.errors import InputError
from kmeans_explorer.profiles.columns import ColumnProfile, Line, profile_columns

if TYPE_CHECKING:
    from pandas import DataFrame

LEAST_CATEGORY_ROWS = 5  # a rarer category may be naming someone

View = Literal["means", "index", "share", "sd"]


def _means(line: Line) -> Floats:
    return np.append(line.moments.means, line.moments.overall)


def _index(line: Line) -> Floats:
    overall = line.moments.overall
    return _means(line) * (100 / overall if line.adds_up and overall > 0 else math.nan)


def _share(line: Line) -> Floats:
    totals = np.nan_to_num(line.moments.means) * line.moments.weights
    total = totals.sum()
    return np.append(totals, total) / (total if line.adds_up and total > 0 else math.nan)


# Each gives a value for every cluster and then for all rows, with NaN where there is none.
VIEWS: dict[View, Callable[[Line], Floats]] = {
    "means": _means,
    "sd": lambda line: line.deviations,
    "index": _index,
    "share": _share,
}
SHEET_HEADINGS: dict[View, str] = {"means": "Mean", "sd": "SD", "index": "Index", "share": "Share of total"}


@dataclass(frozen=True, eq=False)
class ProfileTable:
    columns: tuple[ColumnProfile, ...]
    sizes: Ints  # (k,) rows
    weights: Floats | None  # (k,) if rows are weighted
    personal: frozenset[str]  # columns of identifiers, dates or free text

    def shareable(self) -> "ProfileTable":
        """Without the columns and categories that could tell who a row is."""
        columns = (_without_rare(column) for column in self.columns if column.name not in self.personal)
        return replace(self, columns=tuple(column for column in columns if column.lines))

    def frame(self, view: View = "means") -> "DataFrame":
        """Clusters are numbered from 0. A category's mean is its share of the cluster."""
        import pandas as pd  # the command line does without

        if view not in VIEWS:
            raise InputError(f"The profile's views are {', '.join(VIEWS)}, and not {view!r}.")
        pairs = [(column, line) for column in self.columns for line in column.lines]
        return pd.DataFrame(
            [VIEWS[view](line) for _, line in pairs],
            index=pd.Index([line.coordinate.name for _, line in pairs], name="column"),
            columns=[*range(len(self.sizes)), "all"],
        ).assign(
            effect=[column.effect for column, _ in pairs],
            measure=[column.measure for column, _ in pairs],
            used=[column.used for column, _ in pairs],
        )

    def sheet(self, names: Sequence[str]) -> list[list[object]]:
        """Rows for a workbook: the sizes, and then each view under the one before."""
        clusters = [f"{cluster}. {name}" for cluster, name in enumerate(names, 1)]
        rows: list[list[object]] = [["Shows", "Column", *clusters, "All rows", "Effect size", "Measure", "Role"]]
        for label, sizes in (("Rows", self.sizes), ("Weight", self.weights)):
            if sizes is not None:
                rows.append(["Size", label, *sizes.tolist(), sizes.sum().item(), None, None, None])
        for view, heading in SHEET_HEADINGS.items():
            for column in self.columns:
                about = [round(column.effect, 3), column.measure, "Used" if column.used else "Describes"]
                for line in () if view == "sd" and column.holds_categories else column.lines:
                    cells = [value if math.isfinite(value) else None for value in VIEWS[view](line).tolist()]
                    rows.append([heading, line.coordinate.name, *cells, *about])
        return rows


def _without_rare(column: ColumnProfile) -> ColumnProfile:
    """A column that is mostly rare categories keeps none."""
    if not column.holds_categories:
        return column
    common = tuple(line for line in column.lines if line.count >= LEAST_CATEGORY_ROWS)
    mostly_common = 2 * sum(line.count for line in common) >= sum(line.count for line in column.lines)
    return replace(column, lines=common if mostly_common else ())


def profile_table(analysis: Analysis) -> ProfileTable:
    features, run = analysis.features, analysis.run
    columns = [column for column in profile_columns(analysis) if column.lines]
    ranked = sorted(columns, key=lambda column: -round(column.strength, 9))
    unsafe = {column.name for column in audit(analysis.table) if column.kind in ("identifier", "date", "text")}
    measured = {column.name for column in ranked if column.used and not column.holds_categories}
    weights = None if features.weights is None else run.weights
    return ProfileTable(tuple(ranked), run.sizes, weights, frozenset(unsafe - measured))
