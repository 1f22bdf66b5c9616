"""The profile as people read it: every cell in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from kmeans_explorer.profiles.columns import ColumnProfile, Line
from kmeans_explorer.profiles.table import VIEWS, View
from kmeans_explorer.wording import percent, shortened_apart

VIEW_TITLES: dict[View, str] = {"means": "Means", "index": "Index", "share": "Share of total", "sd": "Mean (SD)"}
VIEW_LEGENDS: dict[View, str] = {
    "means": "Means in original units. For a category, its share of the cluster.",
    "index": "Each mean against that of all rows, which is 100. A column with negative values has no index.",
    "share": "How each column's total, or each category's rows, are split between the clusters.",
    "sd": "Mean (standard deviation). For a category, its share of the cluster (rows).",
}
MOST_LINES = 12  # of one column's categories
LONGEST_LABEL = 80
FULL_BAR = 2  # standard deviations


class Cell(NamedTuple):
    text: str
    aside: str = ""
    lean: float = 0  # from -1, far below all rows, to 1


class WrittenLine(NamedTuple):
    label: str
    cells: list[Cell]  # for each cluster, and then for all rows


@dataclass(frozen=True)
class WrittenColumn:
    name: str
    used: bool
    effect: str
    strength: float
    lines: list[WrittenLine]
    note: str


def written(columns: Sequence[ColumnProfile], view: View) -> list[WrittenColumn]:
    labels = shortened_apart([column.name for column in columns], LONGEST_LABEL)
    scales = [column.lines[0].notation.answers for column in columns]
    new_scales = [scale if scale != before else () for before, scale in zip([(), *scales], scales, strict=False)]
    return [_written_column(*each, view) for each in zip(columns, labels, new_scales, strict=True)]


def table_legend(columns: Sequence[ColumnProfile], view: View) -> str:
    sentences = [
        VIEW_LEGENDS[view],
        "A bar to the right is above all rows, and one to the left is below.",
        "Separation is how well a column alone tells the clusters apart, from 0 (not at all) to 1 (fully). "
        "It is η² (eta squared) for numbers, and Cramér's V, ranked by its square, for categories.",
    ]
    if any(column.swayed for column in columns):
        sentences.append("† Extreme values count in the means, and are reined in for the bars and the separation.")
    if any(column.agreement is not None for column in columns):
        sentences.append("The adjusted Rand index is 1 when clusters and classes are the same, and about 0 by chance.")
    return " ".join(sentences)


def _written_column(
    column: ColumnProfile, name: str, answers: Sequence[tuple[float, str]], view: View
) -> WrittenColumn:
    """`answers` are left out where the column above has the same."""
    lines, notes = list(column.lines), []
    if len(lines) > MOST_LINES:
        notes.append(f"The commonest {MOST_LINES} of {len(lines)} categories.")
        commonest = sorted(lines, key=lambda line: -line.count)[:MOST_LINES]
        lines = [line for line in lines if line in commonest]
    if column.agreement is not None:
        notes.append(f"Adjusted Rand index {column.agreement:z.2f}.")
    if column.measure == "eta squared of logs":
        notes.append("η² is of its logarithm.")
    if answers:
        notes.append("{:g} is {}; {:g} is {}.".format(*answers[0], *answers[-1]))
    labels = shortened_apart([line.coordinate.category or "" for line in lines], LONGEST_LABEL // 2)
    return WrittenColumn(
        name=name,
        used=column.used,
        effect=f"{'V' if column.holds_categories else 'η²'} {column.effect:.2f}{'†' * column.swayed}",
        strength=column.strength,
        lines=[WrittenLine(label, _cells(line, view)) for label, line in zip(labels, lines, strict=True)],
        note=" ".join(notes),
    )


def _cells(line: Line, view: View) -> list[Cell]:
    values = VIEWS["means" if view == "sd" else view](line).tolist()
    write = {"index": _index, "share": percent}.get(view, line.notation)
    asides = _asides(line) if view == "sd" else [""] * len(values)
    leans = np.append(line.steady.scores / FULL_BAR, 0).clip(-1, 1).tolist()
    return [Cell(write(value), aside, lean) for value, aside, lean in zip(values, asides, leans, strict=True)]


def _index(value: float) -> str:
    return "–" if math.isnan(value) else f"{value:,.0f}"


def _asides(line: Line) -> list[str]:
    if line.own_rows is not None:
        return [f"({count:,})" for count in (*line.own_rows.tolist(), int(line.own_rows.sum()))]
    return [f"({line.notation.bare(deviation)})" for deviation in line.deviations.tolist()]
