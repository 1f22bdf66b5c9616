"""The amount whose split between the clusters matters most: spending if there is any, or else a volume."""

import re
from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.naming import SHARE, Moments, spoken
from kmeans_explorer.profiles.columns import Line
from kmeans_explorer.profiles.table import ProfileTable

SPENDING = re.compile(r"spending on .+")  # such columns are parts of one whole
# Things that it makes sense to add up, the most telling first.
TOTALS = (
    re.compile(r"\b(spending|revenue|sales|turnover|profit|monetary|total (charges|amount|value))\b"),
    re.compile(r"\b(amount|orders|purchases|quantity|units|visits|transactions|gdp)\b"),
    re.compile(r"\b(emissions|usage|consumption|population|income|balance)$"),
)
NOT_TOTALS = re.compile(r"[%/]|\b(rate|ratio|per|percent|share|average|mean|median|score|index|unit|log|rank|since)\b")
MOST_FROM_EXTREMES = 0.5  # of the total


@dataclass(frozen=True, eq=False)
class Amount:
    name: str  # as spoken
    columns: tuple[str, ...]  # that were added up
    shares: Floats  # (k,)


def main_amount(table: ProfileTable) -> Amount | None:
    lines = [column.lines[0] for column in table.columns if not column.holds_categories]
    amounts = {spoken(line.coordinate.source): line for line in lines[:200] if _can_be_added(line)}
    parts = [line for name, line in amounts.items() if SPENDING.fullmatch(name)]
    if len(parts) > 1 and len({line.notation.unit for line in parts}) == 1:
        return _added_up("spending", parts)
    for pattern in TOTALS:
        for name, line in amounts.items():
            if pattern.search(name.lower()) and not NOT_TOTALS.search(f"{name} {line.coordinate.source}".lower()):
                return _added_up(name, [line])
    return None


def _can_be_added(line: Line) -> bool:
    """A total that a mistyped value may have made is no finding, and values below 1 are likely to be rates."""
    total, steady = _totals(line.moments).sum(), _totals(line.steady).sum()
    is_amount = line.adds_up and line.notation.unit not in (SHARE, "%") and not line.notation.answers
    return is_amount and line.moments.overall > 1 and steady > (1 - MOST_FROM_EXTREMES) * total


def _added_up(name: str, lines: list[Line]) -> Amount:
    totals = np.sum([_totals(line.moments) for line in lines], axis=0)
    return Amount(name, tuple(line.coordinate.source for line in lines), totals / totals.sum())


def _totals(moments: Moments) -> Floats:
    return np.nan_to_num(moments.means) * moments.weights
