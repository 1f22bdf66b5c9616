"""How the rows look as dots: larger for more weight or for rows that coincide, and labelled when they are few."""

from typing import Any

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.projection import row_names
from kmeans_explorer.replay.drawn_rows import FEW_SPOTS, DrawnRows
from kmeans_explorer.wording import counted, shortened

LARGEST_DOT = 3  # times the radius of the smallest
LONGEST_NAME = 16
MOST_NAMES_ON_A_SPOT = 2


def dots(drawn: DrawnRows) -> dict[str, Any]:
    """`piles` lists the rows that share a place, and `sizes` gives each row's radius unless all are alike."""
    spots, weights = drawn.spots, drawn.features.weights
    counts = np.bincount(spots)
    by_spot, ends = np.argsort(spots, kind="stable").tolist(), counts.cumsum().tolist()

    def rows_on(chosen: Ints) -> list[list[int]]:
        return [by_spot[ends[spot] - counts[spot] : ends[spot]] for spot in chosen.tolist()]

    amounts = np.bincount(spots, None if weights is None else weights[drawn.rows])
    least = 1 if weights is None else weights[weights > 0].min()
    labelled = rows_on(np.arange(len(counts))) if len(counts) <= FEW_SPOTS else []
    return {
        "piles": rows_on(np.flatnonzero(counts > 1)),
        "sizes": _radii(amounts / least)[spots].round(2).tolist() if amounts.max() > least else None,
        "labels": [{"row": rows[0], "text": _label(drawn, rows)} for rows in labelled],
    }


def _radii(amounts: Floats) -> Floats:
    """The area follows the amount, until the largest dot would grow too large."""
    extra = np.sqrt(amounts).clip(1) - 1
    return 1 + extra * min(1, (LARGEST_DOT - 1) / (extra.max() or 1))


def _label(drawn: DrawnRows, rows: list[int]) -> str:
    if drawn.is_sample:
        return counted(len(rows), "drawn row")
    if len(rows) > MOST_NAMES_ON_A_SPOT:
        return counted(len(rows), "row")
    return ", ".join(shortened(name, LONGEST_NAME) for name in row_names(drawn.features, drawn.rows[rows]))
