"""Charts that compare the clusters: over all columns, along a series, and within one column."""

import math
import textwrap
from collections.abc import Sequence

import numpy as np
from plotly.graph_objects import Figure

from kmeans_explorer.charts.theme import MUTED, Spec, base_layout, heading, plain
from kmeans_explorer.profiles import Curves, ProfileTable, Spread
from kmeans_explorer.tables import DURATION
from kmeans_explorer.wording import shortened, shortened_apart

PLOTTED_COLUMNS = 15
CONFIDENCE = 0.95
NAMED_CLUSTERS = 16  # with more, the cards have to serve as the legend
PANEL_HEIGHT = 170
SERIES_AXIS = {"type": "category", "nticks": 6, "tickangle": 0, "showgrid": False}
PROFILE_LEGEND = (
    f"Each dot is a cluster's mean, and its line is a {CONFIDENCE:.0%} interval. There are no p-values: k-means chose "
    "the clusters to differ in the columns it used, so a test would find a difference even in noise. For the same "
    "reason, the intervals show only how precise each mean is if the clusters are taken as given."
)


def profile_plot(table: ProfileTable, names: Sequence[str], colours: Sequence[str]) -> Figure:
    return Figure(profile_spec(table, names, colours))


def profile_spec(table: ProfileTable, names: Sequence[str], colours: Sequence[str]) -> Spec:
    """Each cluster's mean, in standard deviations from that of all rows, for the columns that separate them most."""
    lines, k = [column.telling_line for column in table.columns[:PLOTTED_COLUMNS]], len(names)
    labels = [plain(label) for label in shortened_apart([line.coordinate.name for line in lines], 36)]
    scores = np.reshape([np.where(line.rows > 0, line.steady.scores, np.nan) for line in lines], (-1, k))
    margins = np.reshape([line.margins(CONFIDENCE) for line in lines], (-1, k))
    offsets = np.linspace(-0.45, 0.45, k + 2)[1:-1]
    traces = [
        {
            "x": scores[:, cluster].round(3),
            "y": np.arange(len(lines)) + offsets[cluster],
            "error_x": {"array": margins[:, cluster].round(3), "width": 0, "thickness": 1.5, "color": colours[cluster]},
            "name": f"{cluster + 1}. {plain(shortened(names[cluster], 44))}",
            "mode": "markers",
            "marker": {"color": colours[cluster], "size": 8},
            "hovertext": [
                f"{label}: {plain(line.notation(line.moments.means[cluster]))} in cluster {cluster + 1}"
                for label, line in zip(labels, lines, strict=True)
            ],
            "hoverinfo": "text",
        }
        for cluster in range(k)
    ]
    named = k <= NAMED_CLUSTERS
    layout = base_layout(
        80 + len(lines) * min(18 + 3 * k, 40) + named * 19 * k,
        xaxis={"title": {"text": "Standard deviations from all rows"}, "zeroline": True, "zerolinecolor": MUTED},
        yaxis=_labelled(labels) | {"range": [len(lines) - 0.5, -0.5]},
        showlegend=named,
        legend={"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
        shapes=[_stripe(row) for row in range(0, len(lines), 2)],
    )
    return {"data": traces, "layout": layout}


def curves_spec(curves: Curves, names: Sequence[str], colours: Sequence[str]) -> Spec:
    """A panel for each cluster, all on one scale."""
    across = len(names) if len(names) <= 3 else 2 if len(names) == 4 else 3
    down = math.ceil(len(names) / across)
    height = 40 + down * (PANEL_HEIGHT + 70 * (down == 1))
    labels = [plain(label) for label in shortened_apart(curves.columns, 14)]
    digits = ".2%" if curves.are_shares else ",.4~r"
    traces, axes, titles = [], {}, []
    for cluster, (name, colour) in enumerate(zip(names, colours, strict=True)):
        row, place = divmod(cluster, across)
        number = str(cluster + 1) if cluster else ""
        left, top = place / across, 1 - row / down
        axes[f"xaxis{number}"] = {"domain": [left, left + 0.94 / across], "anchor": f"y{number}", **SERIES_AXIS}
        axes[f"yaxis{number}"] = {
            "domain": [top - 1 / down + 62 / height * (down > 1), top],
            "anchor": f"x{number}",
            "matches": "y" if cluster else None,
            "showticklabels": not place,
            "tickformat": "~%" if curves.are_shares else None,
            "nticks": 5,
        }
        text = f"{_badge(cluster, colour)} {plain(shortened(name, 96 // across))}"
        titles.append(heading(text, top) | {"x": left})
        panel = {"x": labels, "xaxis": f"x{number}", "yaxis": f"y{number}", "mode": "lines", "hoverinfo": "skip"}
        band = {"fill": "tonexty", "fillcolor": _see_through(colour)}
        mean = {"hoverinfo": None, "hovertemplate": f"%{{x}}: %{{y:{digits}}}<extra></extra>"}
        traces += [
            panel | {"y": curves.lower[cluster], "line": {"width": 0}},
            panel | {"y": curves.upper[cluster], "line": {"width": 0}, **band},
            panel | {"y": curves.overall, "line": {"color": MUTED, "width": 1.2, "dash": "dot"}},
            panel | {"y": curves.means[cluster], "line": {"color": colour, "width": 2}, **mean},
        ]
    return {"data": traces, "layout": base_layout(height, annotations=titles, **axes)}


def spread_spec(spread: Spread, names: Sequence[str], colours: Sequence[str]) -> Spec:
    """A histogram for each cluster, each as tall as the next, above a line from quartile to quartile."""
    k, write = len(names), spread.notation
    edges = [plain(write(edge)) for edge in spread.edges]
    bars = [
        {
            "type": "bar",
            "x": (spread.edges[:-1] + spread.edges[1:]) / 2,
            "y": -0.72 * counts / (counts.max() or 1),
            "base": cluster + 0.3,
            "marker": {"color": colours[cluster], "line": {"width": 0}},
            "customdata": list(zip((counts / (counts.sum() or 1)).tolist(), edges, edges[1:], strict=False)),
            "hovertemplate": "%{customdata[0]:.1%} lie from %{customdata[1]} to %{customdata[2]}<extra></extra>",
        }
        for cluster, counts in enumerate(spread.counts)
    ]
    lower, median, upper = spread.quartiles.T
    middles = {
        "x": median,
        "y": np.arange(k) + 0.4,
        "mode": "markers",
        "marker": {"color": MUTED, "size": 7},
        "error_x": {"array": upper - median, "arrayminus": median - lower, "color": MUTED, "width": 0},
        "customdata": [[plain(write(value)) for value in quartiles] for quartiles in spread.quartiles],
        "hovertemplate": "Median %{customdata[1]}<br>Half lie from %{customdata[0]} to %{customdata[2]}<extra></extra>",
    }
    scale: Spec = {"side": "top"}
    if write.answers or write.unit == DURATION:
        ticks = dict(write.answers) or {at: write(at) for at in np.linspace(spread.edges[0], spread.edges[-1], 6)}
        scale |= {"tickvals": list(ticks), "ticktext": [plain(shortened(text, 18)) for text in ticks.values()]}
    labels = [f"{_badge(cluster, colours[cluster])} {_wrapped(name)}" for cluster, name in enumerate(names)]
    layout = base_layout(
        80 + k * (64 if k <= 8 else 36),
        xaxis=scale,
        yaxis=_labelled(labels) | {"range": [k - 0.4, -0.55]},
        barmode="overlay",
        bargap=0.06,
    )
    return {"data": [*bars, middles], "layout": layout}


def _labelled(labels: Sequence[str]) -> Spec:
    return {"tickvals": list(range(len(labels))), "ticktext": labels, "showgrid": False, "fixedrange": True}


def _stripe(row: int) -> Spec:
    across = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below", "line": {"width": 0}}
    return across | {"y0": row - 0.5, "y1": row + 0.5, "fillcolor": _see_through(MUTED, 0.08)}


def _see_through(colour: str, opacity: float = 0.22) -> str:
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return f"rgba({red}, {green}, {blue}, {opacity})"


def _badge(cluster: int, colour: str) -> str:
    return f'<span style="color:{colour}">●</span> <b>{cluster + 1}</b>'


def _wrapped(name: str) -> str:
    return "<br>".join(map(plain, textwrap.wrap(name, 24, max_lines=2, placeholder="…")))
