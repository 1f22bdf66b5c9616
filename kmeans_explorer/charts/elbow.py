"""The elbow curve, and the three measures that stand beside it. Every point's x is its k."""

import math
from collections.abc import Mapping

import plotly.graph_objects as go

from kmeans_core import Sweep
from kmeans_explorer.charts.theme import ACCENT, MUTED, TRANSPARENT, styled

HEIGHT = 400
# Past this fall from first point to last, a linear axis flattens the late bends out of sight.
LOG_AXIS_FALL = 30
CHOSEN_LINE = {"color": MUTED, "width": 1.5, "dash": "dot"}
# For each field of Scores: its title, and which of its values is the best.
MEASURES = {
    "silhouette": ("Silhouette (higher is better)", max),
    "calinski_harabasz": ("Calinski-Harabasz (higher)", max),
    "davies_bouldin": ("Davies-Bouldin (lower)", min),
}


def inertia_curve(inertias: Mapping[int, float], k_min: int, k_max: int) -> go.Figure:
    """The bare curve, which may not have reached `k_max` yet."""
    values = list(inertias.values())
    logarithmic = 0 < LOG_AXIS_FALL * min(values) < max(values)
    figure = _k_figure([_curve(inertias, "Inertia %{y:,.6~r}", 8 if k_max - k_min < 25 else 5)])
    figure.update_xaxes(_k_axis(k_min, k_max, ticks=15), title="Number of clusters, k")
    if logarithmic:
        return figure.update_yaxes(title="Inertia (log scale)", type="log", dtick="D2", minorloglabels="complete")
    return figure.update_yaxes(title="Inertia: spread within clusters", rangemode="tozero")


def elbow_chart(sweep: Sweep, k: int) -> go.Figure:
    """Rings mark the candidates, and a dotted line the chosen `k`."""
    figure = inertia_curve({tried: run.inertia for tried, run in sweep.runs.items()}, min(sweep.runs), max(sweep.runs))
    _name_suggestion(figure, sweep)
    for candidate in sweep.candidates:
        first = candidate == sweep.suggested_k
        ring = {"color": ACCENT if first else MUTED, "width": 2.5 if first else 1.5}
        figure.add_scatter(
            x=[candidate],
            y=[sweep.runs[candidate].inertia],
            mode="markers",
            marker={"size": 22 if first else 16, "color": TRANSPARENT, "line": ring},
            hoverinfo="skip",
            unselected={"marker": {"opacity": 1}},
            cliponaxis=False,
        )
    if k in sweep.runs:
        _mark_chosen(figure, k, "y")
        figure.add_annotation(x=k, y=1, yref="paper", yanchor="bottom", text=f"k = {k}", showarrow=False)
    return figure


def measures_chart(sweep: Sweep, k: int) -> go.Figure:
    """Three small curves, one above the other, each with a ring on its best value."""
    figure = _k_figure([])
    for row, (field, (title, best_of)) in enumerate(MEASURES.items()):
        values = {at: value for at, scores in sweep.scores.items() if (value := getattr(scores, field)) is not None}
        axis, top = ("y", "y2", "y3")[row], 1 - row * 0.365
        figure.add_trace(_curve(values, "%{y:,.3~r}", 4).update(yaxis=axis))
        figure.layout[f"yaxis{row + 1}"] = {"domain": [max(top - 0.27, 0), top], "nticks": 4, "fixedrange": True}
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": top, "xanchor": "left", "yanchor": "bottom"}
        figure.add_annotation(place, text=title, showarrow=False)
        if k in sweep.runs:
            _mark_chosen(figure, k, axis)
        if values:
            best = best_of(values, key=values.__getitem__)
            ring = {"size": 12, "color": TRANSPARENT, "line": {"color": ACCENT, "width": 1.5}}
            figure.add_scatter(x=[best], y=[values[best]], yaxis=axis, mode="markers", marker=ring, hoverinfo="skip")
    figure.update_xaxes(_k_axis(min(sweep.runs), max(sweep.runs), ticks=6), anchor="y3", title="k")
    return styled(figure, HEIGHT)


def _k_figure(traces: list[go.Scatter]) -> go.Figure:
    # With hover by x, a click anywhere above or below a point picks its k.
    layout = {"showlegend": False, "hovermode": "x", "dragmode": False, "yaxis": {"fixedrange": True}}
    return styled(go.Figure(traces, layout), HEIGHT)


def _curve(values: Mapping[int, float], hover: str, marker_size: int) -> go.Scatter:
    return go.Scatter(
        x=list(values),
        y=list(values.values()),
        mode="lines+markers",
        line={"color": ACCENT, "width": 2},
        marker={"size": marker_size},
        unselected={"marker": {"opacity": 1}},
        hovertemplate=f"{hover}<extra></extra>",
    )


def _k_axis(k_min: int, k_max: int, ticks: int) -> dict[str, object]:
    margin = 0.3 + (k_max - k_min) / 40
    step = next(step for step in (1, 2, 5, 10, 20) if k_max - k_min <= step * ticks)
    return {"range": [k_min - margin, k_max + margin], "tick0": 0, "dtick": step, "showgrid": False, "fixedrange": True}


def _name_suggestion(figure: go.Figure, sweep: Sweep) -> None:
    """Above the point and, if there is room, to its right, where a falling curve never is."""
    k, inertia = sweep.suggested_k, sweep.runs[sweep.suggested_k].inertia
    has_room = max(sweep.runs) - k >= len(sweep.runs) / 4
    figure.add_annotation(
        text=f"<b>{'best split' if sweep.verdict == 'none' else 'suggested'}: {k}</b>",
        x=k,
        y=math.log10(inertia) if figure.layout.yaxis.type == "log" else inertia,
        xanchor="left" if has_room else "right",
        ax=16 if has_room else -8,
        ay=-30 if has_room else -60,
        standoff=12,
        arrowhead=0,
        arrowwidth=1,
        arrowcolor=ACCENT,
    )


def _mark_chosen(figure: go.Figure, k: int, axis: str) -> None:
    figure.add_shape(type="line", x0=k, x1=k, y0=0, y1=1, yref=f"{axis} domain", line=CHOSEN_LINE, layer="below")
