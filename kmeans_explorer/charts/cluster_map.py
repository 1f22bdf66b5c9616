"""The rows on a flat view, coloured by cluster, with numbered centres."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from kmeans_core import Run
from kmeans_explorer.charts.elbow import HEIGHT
from kmeans_explorer.charts.theme import plain, styled
from kmeans_explorer.features import Features
from kmeans_explorer.projection import Projection, default_view, drawn_rows

DRAWN_ROWS = 2_000  # as many as SVG redraws without a pause; WebGL is missing from some browsers


def cluster_map(
    features: Features, run: Run, colours: Sequence[str], names: Sequence[str], view: Projection | None = None
) -> go.Figure:
    view = view or default_view(features)
    rows = drawn_rows(run.labels, DRAWN_ROWS)
    points, labels, centres = view.scatter(features.matrix[rows]), run.labels[rows], view.apply(run.centers)
    titles = [f"{cluster + 1}. {plain(name)}" for cluster, name in enumerate(names)]
    hovers = [f"{title}<br>Rows: {size:,}" for title, size in zip(titles, run.sizes, strict=True)]
    size = float(np.clip(130 / np.sqrt(len(rows)), 4, 8))
    traces = [
        go.Scatter(
            x=points[labels == cluster, 0],
            y=points[labels == cluster, 1],
            name=titles[cluster],
            mode="markers",
            marker={"color": colours[cluster], "size": size, "opacity": 0.75},
            hovertemplate=f"{hovers[cluster]}<extra></extra>",
        )
        for cluster in range(run.k)
    ]
    numbered = go.Scatter(
        x=centres[:, 0],
        y=centres[:, 1],
        mode="markers+text",
        marker={"color": "white", "size": 21 if run.k <= 20 else 15, "line": {"color": list(colours), "width": 2.5}},
        text=[str(cluster + 1) for cluster in range(run.k)],
        textfont={"color": "black", "size": 12 if run.k <= 20 else 9},
        hovertext=hovers,
        hoverinfo="text",
    )
    figure = styled(go.Figure([*traces, numbered], {"showlegend": False}), HEIGHT)
    notes = [f"A flat view (PCA) of {len(view.origin):,} columns"] if view.variance else []
    if len(rows) < len(run.labels):
        notes.append(f"{len(rows):,} of {len(run.labels):,} rows drawn")
    if notes:
        place = {"xref": "paper", "yref": "paper", "x": 0, "y": 1, "xanchor": "left", "yanchor": "bottom"}
        figure.add_annotation(place, text="; ".join(notes), showarrow=False)
    figure.update_xaxes(title=plain(view.titles[0]))
    return figure.update_yaxes(title=plain(view.titles[1]), visible=not view.is_strip)
