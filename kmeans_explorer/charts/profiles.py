"""Charts that compare the clusters column by column."""

import textwrap
from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from kmeans_core import Ints
from kmeans_explorer.charts.theme import MUTED, plain, styled
from kmeans_explorer.naming import Profile
from kmeans_explorer.profiles import ProfileTable
from kmeans_explorer.profiles.breakdown import CrossTable, Spread
from kmeans_explorer.profiles.cards import values_in_words
from kmeans_explorer.wording import counted, number, percent, shortened, shortened_apart

# See-through in the middle, so that the page's own text colour can be read on every cell, in light and in dark.
LOW_TO_HIGH = [
    [0, "rgba(41, 128, 214, 0.75)"],
    [0.49, "rgba(41, 128, 214, 0.05)"],
    [0.51, "rgba(226, 96, 32, 0.05)"],
    [1, "rgba(226, 96, 32, 0.75)"],
]
NONE_TO_ALL = [[0, "rgba(95, 114, 228, 0.04)"], [1, "rgba(95, 114, 228, 0.75)"]]
FULL_COLOUR = 2  # standard deviations
FEW_COLUMNS = 12  # stay in the file's order
TALL_ROWS = 8  # so few that each has room for two lines
LABELLED_ROWS = 110
WRITTEN_CLUSTERS = 16  # with more, values do not fit in the cells
NAMED_CLUSTERS = 8  # with more, names do not fit above them
HOVER_CELLS = 20_000


def heat_map(profile: Profile, columns: Ints, names: Sequence[str], colours: Sequence[str]) -> go.Figure:
    """Columns that peak in the same cluster are put together, so that even hundreds show a pattern."""
    scores = profile.scores[:, columns]
    by_peak = np.lexsort((-scores.max(axis=0), scores.argmax(axis=0)))
    columns = columns[by_peak] if len(columns) > FEW_COLUMNS else np.sort(columns)
    cells = go.Heatmap(
        z=profile.scores[:, columns].T.astype(np.float32),
        zmin=-FULL_COLOUR,
        zmax=FULL_COLOUR,
        colorscale=LOW_TO_HIGH,
        showscale=False,
        hovertemplate="%{y}<br>%{z:+.1f} standard deviations in cluster %{x}<extra></extra>",
    )
    headings = [profile.coordinates[column].name for column in columns]
    if scores.size <= HOVER_CELLS:
        cells.text = [[plain(profile.text(value, column)) for value in profile.values[:, column]] for column in columns]
        cells.customdata = [
            [f"{plain(heading)}<br>{plain(profile.text(profile.overall[column], column))} overall"] * len(names)
            for column, heading in zip(columns, headings, strict=True)
        ]
        cells.hovertemplate = "%{customdata}<br>%{text} in cluster %{x} (%{z:+.1f} standard deviations)<extra></extra>"
    return _by_cluster(cells, headings, names, colours)


def heat_map_legend(profile: Profile) -> str:
    return (
        f"Cells are {values_in_words(profile)}. Orange is above the value for all rows and blue is below it, "
        f"at full strength from {FULL_COLOUR} standard deviations."
    )


def breakdown_chart(breakdown: Spread | CrossTable, names: Sequence[str], colours: Sequence[str]) -> go.Figure:
    if isinstance(breakdown, Spread):
        return _ridges(breakdown, names, colours)
    headings, counts = breakdown.with_margins()
    shares = counts.T / np.maximum(counts.sum(axis=1), 1)
    tall = len(headings) <= TALL_ROWS
    cells = go.Heatmap(
        z=shares,
        zmin=0,
        zmax=1,
        colorscale=NONE_TO_ALL,
        showscale=False,
        text=[
            [
                f"{count:,}" + (f"<br>{plain(percent(share))}" if count and tall else "")
                for count, share in zip(*row, strict=True)
            ]
            for row in zip(counts.T, shares, strict=True)
        ],
        customdata=[
            [f"{plain(heading)}<br>{counted(count, 'row')}" for count in row]
            for heading, row in zip(headings, counts.T, strict=True)
        ],
        hovertemplate="%{customdata}, %{z:.1%} of cluster %{x}<extra></extra>",
    )
    return _by_cluster(cells, headings, names, colours)


def _by_cluster(cells: go.Heatmap, headings: Sequence[str], names: Sequence[str], colours: Sequence[str]) -> go.Figure:
    k, rows = len(names), len(headings)
    roomy = rows <= LABELLED_ROWS
    cells.update(x0=1, dx=1, xgap=2 if k <= 40 else 0, ygap=2 if roomy else 0)
    if roomy and k <= WRITTEN_CLUSTERS:
        cells.update(texttemplate="%{text}", textfont={"color": "black"})  # fragments.css lets it follow the page
    row_height = (44 if rows <= TALL_ROWS else 26) if roomy else 640 / rows
    figure = styled(go.Figure(cells), height=int(rows * row_height) + (110 if k <= NAMED_CLUSTERS else 50))
    numbered = range(0, k, 1 + k // 40)
    figure.update_xaxes(
        side="top",
        tickvals=[cluster + 1 for cluster in numbered],
        ticktext=[
            _badge(c, colours[c]) + f"<br>{_wrapped(names[c], lines=3)}" * (k <= NAMED_CLUSTERS) for c in numbered
        ],
    )
    labels = [plain(shortened(heading)) for heading in headings]
    if roomy:
        figure.update_yaxes(tickvals=list(range(rows)), ticktext=labels)
    else:  # Plotly labels as many as fit, and more on zooming in
        whole = [plain(heading) for heading in headings]
        aliases = {heading: label for heading, label in zip(whole, labels, strict=True) if heading != label}
        figure.update_traces(y=whole).update_yaxes(type="category", labelalias=aliases)
    still = {"showgrid": False, "showline": False, "ticks": "", "fixedrange": roomy}
    return figure.update_xaxes(still).update_yaxes(still, autorange="reversed")


def _badge(cluster: int, colour: str) -> str:
    return f'<span style="color:{colour}">●</span> <b>{cluster + 1}</b>'


def _wrapped(name: str, lines: int) -> str:
    return "<br>".join(map(plain, textwrap.wrap(name, 20, max_lines=lines, placeholder="…")))


def _ridges(spread: Spread, names: Sequence[str], colours: Sequence[str]) -> go.Figure:
    """A histogram for each cluster, each as tall as the next, above a line from quartile to quartile."""
    k = len(names)
    edges = [number(edge, spread.deviation) for edge in spread.edges]
    figure = go.Figure(
        [
            go.Bar(
                x=(spread.edges[:-1] + spread.edges[1:]) / 2,
                y=-0.72 * counts / max(counts.max(), 1),
                base=cluster + 0.3,
                marker={"color": colours[cluster], "line": {"width": 0}},
                customdata=list(zip(counts.tolist(), edges, edges[1:], strict=False)),
                hovertemplate="%{customdata[0]:,} rows from %{customdata[1]} to %{customdata[2]}<extra></extra>",
            )
            for cluster, counts in enumerate(spread.counts)
        ]
    )
    lower, median, upper = spread.quartiles.T
    figure.add_scatter(
        x=median,
        y=np.arange(k) + 0.4,
        mode="markers",
        marker={"color": MUTED, "size": 7},
        error_x={"array": upper - median, "arrayminus": median - lower, "color": MUTED, "width": 0},
        customdata=[
            [number(value, spread.deviation) for value in (*quartiles, mean)]
            for quartiles, mean in zip(spread.quartiles, spread.means, strict=True)
        ],
        hovertemplate="Median %{customdata[1]}, mean %{customdata[3]}<br>"
        "Half the rows lie from %{customdata[0]} to %{customdata[2]}<extra></extra>",
    )
    styled(figure, height=80 + k * (64 if k <= NAMED_CLUSTERS else 36))
    figure.update_layout(barmode="overlay", bargap=0.06, showlegend=False)
    figure.update_xaxes(side="top")
    return figure.update_yaxes(
        range=[k - 0.4, -0.55],
        tickvals=list(range(k)),
        ticktext=[f"{_badge(c, colours[c])} {_wrapped(name, lines=2)}" for c, name in enumerate(names)],
        showgrid=False,
        fixedrange=True,
    )


PLOTTED_LINES = 15
CONFIDENCE = 0.95


def profile_plot(table: ProfileTable, names: Sequence[str], colours: Sequence[str]) -> go.Figure:
    """Each cluster's mean, in standard deviations from that of all rows, with Student's interval."""
    from scipy.special import stdtrit  # slow to import

    # Of a column's categories, the one that differs most stands for it.
    lines = [max(column.lines, key=lambda line: line.steady.eta_squared) for column in table.columns[:PLOTTED_LINES]]
    labels, k = [plain(label) for label in shortened_apart([line.coordinate.name for line in lines], 36)], len(names)
    rows = np.array([line.rows for line in lines])
    scores = np.where(rows > 0, [line.steady.scores for line in lines], np.nan)
    with np.errstate(invalid="ignore", divide="ignore"):
        variances = np.array([line.steady.squares / line.steady.weights / line.steady.spread**2 for line in lines])
        margins = stdtrit(rows - 1, (1 + CONFIDENCE) / 2) * np.sqrt(variances / (rows - 1))
    offsets = np.linspace(-0.3, 0.3, k + 2)[1:-1]
    traces = [
        go.Scatter(
            x=scores[:, cluster].round(3).tolist(),
            y=(np.arange(len(lines)) + offsets[cluster]).tolist(),
            error_x={"array": margins[:, cluster].round(3).tolist(), "width": 0, "thickness": 1.5},
            name=f"{cluster + 1}. {plain(shortened(names[cluster], 44))}",
            mode="markers",
            marker={"color": colours[cluster], "size": 8},
            text=[
                f"{label}: {plain(line.notation(line.moments.means[cluster]))}"
                for label, line in zip(labels, lines, strict=True)
            ],
            hovertemplate=f"%{{text}} in cluster {cluster + 1}<extra></extra>",
        )
        for cluster in range(k)
    ]
    figure = _with_legend(go.Figure(traces), 70 + len(lines) * min(18 + 4 * k, 48), k)
    figure.add_vline(0, line={"color": MUTED, "width": 1})
    figure.update_xaxes(title="Standard deviations from the mean of all rows")
    return figure.update_yaxes(
        tickvals=list(range(len(lines))), ticktext=labels, range=[len(lines) - 0.5, -0.5], fixedrange=True
    )


def _with_legend(figure: go.Figure, height: int, k: int) -> go.Figure:
    """`height` is that of the chart itself. With many clusters, the cards have to serve as the legend."""
    named = k <= WRITTEN_CLUSTERS
    legend = {"orientation": "h", "x": 0, "xref": "container", "y": 1, "yanchor": "bottom", "traceorder": "normal"}
    return styled(figure, height + named * 20 * ((k + 1) // 2)).update_layout(showlegend=named, legend=legend)
