"""The elbow: inertia against k."""

import math
from collections.abc import Mapping

from plotly.graph_objects import Figure

from kmeans_core import Sweep
from kmeans_explorer.charts.against_k import MARGIN, chosen_frames, chosen_line, curve, k_layout, ring
from kmeans_explorer.charts.theme import ACCENT, MUTED, ChartByK, Spec

HEIGHT = 280
# Past this fall from first point to last, a linear axis flattens the late bends out of sight.
LOG_AXIS_FALL = 30


def elbow_chart(sweep: Sweep, k: int) -> Figure:
    """Rings mark the candidates, and a dotted line the chosen `k`."""
    marks = [chosen_line(k, labelled=True)] if k in sweep.runs else []
    return Figure(_elbow_spec(sweep)).update_layout(shapes=marks, height=400)


def elbow_by_k(sweep: Sweep) -> ChartByK:
    return ChartByK(_elbow_spec(sweep), chosen_frames(sweep.runs, labelled=True))


def inertia_spec(inertias: Mapping[int, float], k_min: int, k_max: int) -> Spec:
    """The bare curve, which may not have reached `k_max` yet."""
    y_axis = {"title": {"text": "Inertia: spread within clusters"}, "rangemode": "tozero"}
    if _falls_steeply(inertias):
        title = "Inertia: spread within (log scale)"
        y_axis = {"title": {"text": title}, "type": "log", "dtick": "D2", "minorloglabels": "complete"}
    layout = k_layout(
        HEIGHT,
        k_min,
        k_max,
        xaxis={"title": {"text": "Number of clusters, k", "standoff": 4}},
        yaxis=y_axis | {"minexponent": 4, "separatethousands": True},
        margin=MARGIN | {"b": 44},
    )
    return {"data": [curve(inertias, "Inertia %{y:,.6~r}", 8 if k_max - k_min < 25 else 5)], "layout": layout}


def _elbow_spec(sweep: Sweep) -> Spec:
    inertias = {k: run.inertia for k, run in sweep.runs.items()}
    spec = inertia_spec(inertias, min(inertias), max(inertias))
    suggested, *runners_up = sweep.candidates
    spec["data"] += [ring(suggested, inertias[suggested], 22), *(ring(k, inertias[k], 16, MUTED) for k in runners_up)]
    spec["layout"]["annotations"] = [_suggestion(suggested, inertias)]
    return spec


def _falls_steeply(inertias: Mapping[int, float]) -> bool:
    return 0 < LOG_AXIS_FALL * min(inertias.values()) < max(inertias.values())


def _suggestion(k: int, inertias: Mapping[int, float]) -> Spec:
    """Above the point and, if there is room, to its right, where a falling curve never is."""
    has_room = max(inertias) - k >= len(inertias) / 3
    return {
        "text": f"<b>suggested: {k}</b>",
        "x": k,
        "y": math.log10(inertias[k]) if _falls_steeply(inertias) else inertias[k],
        "xanchor": "left" if has_room else "right",
        "ax": 16 if has_room else -8,
        "ay": -30 if has_room else -60,
        "standoff": 12,
        "arrowhead": 0,
        "arrowwidth": 1,
        "arrowcolor": ACCENT,
    }
