"""What stays the same through a replay: the axes, the rows with their cells, and the columns' directions."""

from typing import Any

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts.theme import plain
from kmeans_explorer.features import Features, LearnedDistance
from kmeans_explorer.projection import Projection
from kmeans_explorer.replay.frames import Camera
from kmeans_explorer.wording import counted, shortened

HOVER_COLUMNS = 8
ARROWS = 8
MARGINS = np.array([0.06, 0.09])  # of each range; the key lies along the bottom
LONGEST_TEXT = 40
# Two columns whose spreads differ by more than this would be a thin line if both axes had one scale.
FLATTEST = 4


def axes(view: Projection, positions: Floats) -> dict[str, Any]:
    """Ranges that hold every position, so that the axes never move."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    margin = np.where(high > low, MARGINS * (high - low), 1)
    units = np.linalg.norm(view.axes, axis=0)
    spreads = (high - low) / np.where(units > 0, units, np.inf)
    # With one scale for both axes, a distance on screen is a distance that k-means sees.
    true_shape = spreads.all() and (view.variance is not None or spreads.max() <= FLATTEST * spreads.min())
    return {
        "titles": [plain(shortened(title, LONGEST_TEXT)) for title in view.titles],
        "ranges": np.column_stack([low - margin, high + margin]).tolist(),
        "ratio": float(units[0] / units[1]) if true_shape else None,
        "strip": view.is_strip,
    }


def rows(analysis: Analysis, camera: Camera) -> dict[str, Any]:
    features = analysis.features
    source = features.rows[camera.rows]
    used = list(
        dict.fromkeys(features.coordinates[i].source for i in _by_strength(column_directions(features, camera.view)))
    )
    shown = sorted(used[:HOVER_COLUMNS], key=features.used.index)
    naming = [analysis.table.column(features.identifier)] if features.identifier else []
    columns = [
        {"name": shortened(column.name, LONGEST_TEXT), "cells": [_clipped(cell) for cell in column.text(source)]}
        for column in dict.fromkeys([*naming, *map(features.column, shown)])
    ]
    x, y = zip(*camera.listed(camera.positions), strict=True)
    more = f"and {counted(len(used) - len(shown), 'more column')}" if len(used) > len(shown) else ""
    return {"x": x, "y": y, "source": source.tolist(), "columns": columns, "more": more}


def arrows(features: Features, view: Projection) -> dict[str, Any] | None:
    directions = column_directions(features, view)
    if view.variance is None or not directions.any():
        return None
    directions = directions / np.linalg.norm(directions, axis=1).max()
    columns = [
        {"name": shortened(features.names[i]), "direction": directions[i].tolist()}
        for i in _by_strength(directions)[:ARROWS]
        if directions[i].any()
    ]
    return {"origin": view.shift.tolist(), "columns": columns}


def column_directions(features: Features, view: Projection) -> Floats:
    """(coordinates, 2): which way a row moves in the view as each coordinate rises."""
    learned = features.preparation.step(LearnedDistance)
    return learned.mixing @ view.axes if learned else view.axes[: len(features.coordinates)]


def _by_strength(directions: Floats) -> list[int]:
    """The coordinates, starting with those that shape this view the most."""
    return np.argsort(-np.linalg.norm(directions, axis=1), kind="stable").tolist()


def _clipped(cell: str) -> str:
    return cell if len(cell) <= LONGEST_TEXT else cell[: LONGEST_TEXT - 1] + "…"
