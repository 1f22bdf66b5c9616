"""The rows' names on a map: under the pointer, and beside the dots where they are few and have room."""

from collections.abc import Sequence

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.charts.theme import Spec, plain
from kmeans_explorer.features import Features
from kmeans_explorer.projection import row_names
from kmeans_explorer.wording import shortened

MOST_WRITTEN = 20  # rows
LONGEST_NAME = 16
LETTER_WIDTH, LINE_HEIGHT = 0.018, 0.045  # as shares of a small map


def name_dots(features: Features, rows: Ints, positions: Floats, counts: Ints, hover: str) -> Spec:
    """What to add to the trace of dots. Each stands for `counts` rows, of which `rows` has the first."""
    names = row_names(features, rows)
    others = [f" and {count - 1:,} more" if count > 1 else "" for count in counts.tolist()]
    trace: Spec = {
        "text": [plain(name + more) for name, more in zip(names, others, strict=True)],
        "hovertemplate": "<b>%{text}</b><br>" + hover,
    }
    if len(features.rows) > MOST_WRITTEN:
        return trace
    labels = [shortened(name, LONGEST_NAME) + more for name, more in zip(names, others, strict=True)]
    written = _with_room(positions, labels)
    return trace | {
        "mode": "markers+text",
        # An empty template would stand for the whole name.
        "texttemplate": [plain(label) if dot in written else " " for dot, label in enumerate(labels)],
        "textposition": "top center",
        "textfont": {"size": 11},
        "cliponaxis": False,
    }


def _with_room(positions: Floats, labels: Sequence[str]) -> list[int]:
    """The dots whose labels cover no earlier one."""
    spans = np.ptp(positions, axis=0)
    across, up = (positions / np.where(spans > 0, spans, 1)).T
    half_widths = np.array([len(label) for label in labels]) * LETTER_WIDTH / 2
    kept: list[int] = []
    for dot in range(len(labels)):
        beside = np.abs(across[kept] - across[dot]) < half_widths[kept] + half_widths[dot]
        level = np.abs(up[kept] - up[dot]) < LINE_HEIGHT
        if not (beside & level).any():
            kept.append(dot)
    return kept
