"""What the charts of a measure against k share. Every point's x is its k."""

from collections.abc import Iterable, Mapping
from typing import Any

from kmeans_explorer.charts.theme import ACCENT, MUTED, TRANSPARENT, Spec, base_layout

# Fixed, so that charts above one another share their k, and so that Plotly need not measure and draw them again.
MARGIN = {"l": 70, "r": 28, "t": 24, "b": 24}


def k_layout(height: int, k_min: int, k_max: int, **parts: Any) -> Spec:
    room = 0.3 + (k_max - k_min) / 40
    step = next(step for step in (1, 2, 5, 10, 20) if k_max - k_min <= step * 12)
    k_axis = {"range": [k_min - room, k_max + room], "tick0": 0, "dtick": step, "showgrid": False}
    parts["xaxis"] = k_axis | parts.get("xaxis", {})
    still = {"fixedrange": True, "automargin": False}
    axes = {name: still | axis for name, axis in parts.items() if name.startswith(("xaxis", "yaxis"))}
    return base_layout(height, **{"hovermode": "x", "dragmode": False, "margin": MARGIN} | parts | axes)


def curve(values: Mapping[int, float], hover: str, marker_size: int) -> Spec:
    return {
        "x": list(values),
        "y": list(values.values()),
        "mode": "lines+markers",
        "line": {"color": ACCENT, "width": 2},
        "marker": {"size": marker_size},
        "hovertemplate": f"{hover}<extra></extra>",
    }


def ring(k: int, value: float, size: int, colour: str = ACCENT) -> Spec:
    marker = {"size": size, "color": TRANSPARENT, "line": {"color": colour, "width": size / 9}}
    return {"x": [k], "y": [value], "mode": "markers", "marker": marker, "hoverinfo": "skip", "cliponaxis": False}


def chosen_line(k: int, labelled: bool = False) -> Spec:
    line = {"color": MUTED, "width": 1.5, "dash": "dot"}
    label = {"text": f"k = {k}" if labelled else "", "textposition": "end", "textangle": 0, "yanchor": "bottom"}
    return {"type": "line", "x0": k, "x1": k, "y0": 0, "y1": 1, "yref": "paper", "line": line, "label": label}


def chosen_frames(tried: Iterable[int], labelled: bool = False) -> dict[int, Spec]:
    return {k: {"layout": {"shapes": [chosen_line(k, labelled)]}} for k in tried}
