"""How clusters split as k grows: a bar of clusters for each k, joined by ribbons of the rows that they share."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from kmeans_core import Floats, Ints, Run
from kmeans_core.metrics import colour_slots, shared_rows
from kmeans_explorer.charts.theme import Spec, base_layout
from kmeans_explorer.palette import cluster_colour

SHOWN_KS = 10
GAPS = 0.15  # of the height, shared out between the clusters of one k
BAR_WIDTH = 0.14
THINNEST = 0.02  # a ribbon with less than this share of its cluster's rows is left out


def flow_range(tried: Sequence[int], k: int) -> Sequence[int]:
    """As many of the values tried as can be read in one chart, around `k`."""
    first = max(0, min(k - tried[0] - SHOWN_KS // 2, len(tried) - SHOWN_KS))
    return tried[first : first + SHOWN_KS]


def flow_spec(runs: Mapping[int, Run], ks: Sequence[int]) -> Spec:
    slots, n = colour_slots(runs), len(runs[ks[0]].labels)
    heights = {k: runs[k].sizes / n * (1 - GAPS) for k in ks}
    tops = {ks[0]: _stacked(heights[ks[0]], np.arange(ks[0]), GAPS)}
    ribbons: dict[int, list[Floats]] = {}  # by palette slot: one trace for each colour draws far faster
    for before, k in pairwise(ks):
        shared = shared_rows(runs[before].labels, runs[k].labels) / n * (1 - GAPS)
        # Each cluster lies level with where its rows came from, so that few ribbons cross.
        tops[k] = _stacked(heights[k], np.argsort((tops[before] + heights[before] / 2) @ shared / heights[k]), GAPS)
        leaving = tops[before][:, None] + [_stacked(row, np.argsort(tops[k])) for row in shared]
        arriving = tops[k][:, None] + [_stacked(column, np.argsort(tops[before])) for column in shared.T]
        for a, b in np.argwhere(shared > THINNEST * heights[k]):
            ribbons.setdefault(slots[k][b], []).append(_ribbon(before, leaving[a, b], arriving[b, a], shared[a, b]))

    traces: list[Spec] = []
    for slot, outlines in ribbons.items():
        x, y = np.hstack(outlines)
        filled = {"fill": "toself", "fillcolor": cluster_colour(slot), "opacity": 0.35}
        traces.append({"x": x, "y": y, "mode": "none", "hoverinfo": "skip", **filled})
    traces += [_bars(runs[k], tops[k], heights[k], slots[k]) for k in ks]
    k_axis = {"title": {"text": "Number of clusters, k"}, "dtick": 1, "showgrid": False}
    layout = base_layout(420, barmode="overlay", xaxis=k_axis, yaxis={"visible": False, "range": [1, 0]})
    return {"data": traces, "layout": layout}


def _bars(run: Run, tops: Floats, heights: Floats, slots: Sequence[int]) -> Spec:
    return {
        "type": "bar",
        "x": [run.k] * run.k,
        "y": heights,
        "base": tops,
        "width": BAR_WIDTH,
        "marker": {"color": [cluster_colour(slot) for slot in slots]},
        "hovertext": [f"Cluster {c + 1} of {run.k}<br>Rows: {size:,}" for c, size in enumerate(run.sizes)],
        "hoverinfo": "text",
    }


def _stacked(heights: Floats, order: Ints, gaps: float = 0) -> Floats:
    """The top of each piece when they are stacked in `order`."""
    spaced = heights[order] + gaps / len(order)
    return (spaced.cumsum() - spaced + gaps / len(order) / 2)[np.argsort(order)]


def _ribbon(k: int, start: float, end: float, height: float) -> Floats:
    """(2, points): an S-shaped outline from k to k + 1. A NaN parts it from the next."""
    along = np.linspace(0, 1, 12)
    x = k + BAR_WIDTH / 2 + along * (1 - BAR_WIDTH)
    y = start + (end - start) * along**2 * (3 - 2 * along)
    return np.array([[*x, *x[::-1], np.nan], [*y, *(y[::-1] + height), np.nan]])
