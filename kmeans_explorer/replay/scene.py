"""What stays the same through a replay: the axes, the rows with their cells, and the columns' directions."""

from typing import Any

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.charts import plain
from kmeans_explorer.features import Features, LearnedDistance
from kmeans_explorer.projection import Projection, Ticks
from kmeans_explorer.replay.dots import dots
from kmeans_explorer.replay.drawn_rows import DrawnRows
from kmeans_explorer.wording import counted, shortened

HOVER_COLUMNS = 8
ARROWS = 8
MARGINS = np.array([0.06, 0.09])  # of each range; the key lies along the bottom
LABEL_MARGINS = np.array([0.15, 0.12])
LONGEST_TITLE = 50
LONGEST_TEXT = 40
# Two columns whose spreads differ by more than this would be a thin line if both axes had one scale.
FLATTEST = 4


def axes(view: Projection, positions: Floats, labelled: bool) -> dict[str, Any]:
    """Ranges that hold every position, so that the axes never move."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    margin = np.where(high > low, (LABEL_MARGINS if labelled else MARGINS) * (high - low), 1)
    units = np.linalg.norm(view.axes, axis=0)
    spreads = (high - low) / np.where(units > 0, units, np.inf)
    # With one scale for both axes, a distance on screen is a distance that k-means sees.
    fits = view.variance is not None or spreads.max() <= FLATTEST * spreads.min()
    true_shape = view.is_to_scale and spreads.all() and fits
    return {
        "titles": [plain(shortened(title, LONGEST_TITLE)) for title in view.titles],
        "ranges": np.column_stack([low - margin, high + margin]).tolist(),
        "ratio": float(units[0] / units[1]) if true_shape else view.aspect,
        "ticks": [ticks and _plotly_ticks(ticks) for ticks in view.ticks],
        "strip": view.is_strip,
    }


def _plotly_ticks(ticks: Ticks) -> dict[str, Any]:
    return {"tickvals": ticks.positions, "ticktext": list(map(plain, ticks.labels))}


def rows(drawn: DrawnRows) -> dict[str, Any]:
    features = drawn.features
    source = features.rows[drawn.rows]
    used = list(dict.fromkeys(features.coordinates[i].source for i in strongest_coordinates(features, drawn.view)))
    shown = sorted(used[:HOVER_COLUMNS], key=features.used.index)
    naming = [features.table.column(features.identifier)] if features.identifier else []
    columns = [
        {"name": shortened(column.name, LONGEST_TEXT), "cells": [_clipped(cell) for cell in column.text(source)]}
        for column in dict.fromkeys([*naming, *map(features.column, shown)])
    ]
    x, y = zip(*drawn.rounded(drawn.positions), strict=True)
    more = f"and {counted(len(used) - len(shown), 'more column')}" if len(used) > len(shown) else ""
    return {"x": x, "y": y, "source": source.tolist(), "columns": columns, "more": more} | dots(drawn)


def arrows(features: Features, view: Projection) -> dict[str, Any] | None:
    directions = _directions(features, view)
    if view.variance is None or not directions.any():
        return None
    directions = directions / np.linalg.norm(directions, axis=1).max()
    columns = [
        {"name": shortened(features.names[i]), "direction": directions[i].tolist()}
        for i in strongest_coordinates(features, view)[:ARROWS]
        if directions[i].any()
    ]
    return {"origin": view.shift.tolist(), "columns": columns}


def _directions(features: Features, view: Projection) -> Floats:
    """(coordinates, 2): which way a row moves in the view as each coordinate rises."""
    learned = features.preparation.step(LearnedDistance)
    return learned.mixing @ view.axes if learned else view.axes[: len(features.coordinates)]


def strongest_coordinates(features: Features, view: Projection) -> list[int]:
    """Their places, starting with those that shape this view the most."""
    return np.argsort(-np.linalg.norm(_directions(features, view), axis=1), kind="stable").tolist()


def _clipped(cell: str) -> str:
    return cell if len(cell) <= LONGEST_TEXT else cell[: LONGEST_TEXT - 1] + "…"
