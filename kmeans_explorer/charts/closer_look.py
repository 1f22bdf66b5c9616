"""Charts of how far one clustering can be trusted."""

from collections.abc import Mapping, Sequence

import numpy as np
import plotly.graph_objects as go

from kmeans_core import Floats
from kmeans_core.metrics import StartTrials
from kmeans_explorer.charts.theme import ACCENT, MUTED, plain, styled

OUTLINE_POINTS = 200


def silhouette_chart(values: Sequence[Floats], colours: Sequence[str], names: Sequence[str]) -> go.Figure:
    """A band for each cluster, all equally tall so that a small one can be read: its rows from best fit to worst."""
    figure = go.Figure(layout={"showlegend": False})
    for cluster, scores in enumerate(values):
        if not len(scores):
            continue
        outline = scores[np.linspace(0, len(scores) - 1, min(len(scores), OUTLINE_POINTS)).round().astype(int)]
        edges = cluster + np.linspace(-0.42, 0.42, len(outline) + 1)
        figure.add_scatter(
            x=np.concatenate([[0], outline.repeat(2), [0]]),
            y=edges.repeat(2),
            mode="none",
            fill="toself",
            fillcolor=colours[cluster],
            text=f"{plain(names[cluster])}<br>Mean {scores.mean():.2f}; {(scores < 0).mean():.0%} of rows below zero",
            hoverinfo="text",
            hoveron="fills",
        )
    ticks = [f"<b>{c + 1}</b>: mean {scores.mean():.2f}" if len(scores) else "" for c, scores in enumerate(values)]
    lowest = min(float(scores.min(initial=0)) for scores in values)
    styled(figure, 90 + len(values) * int(np.clip(320 / len(values), 18, 70)))
    figure.update_xaxes(title="Silhouette of each row", range=[lowest - 0.03, 1])
    return figure.update_yaxes(_named_rows(ticks), title="Cluster")


def starts_chart(trials: Sequence[StartTrials], labels: Mapping[str, str]) -> go.Figure:
    """A strip for each way to start, with a dot for each seed. `labels` gives each initialisation's name on screen."""
    figure = go.Figure(layout={"showlegend": False})
    ticks = []
    for row, trial in enumerate(trials):
        seeds = np.arange(len(trial.excess))
        figure.add_scatter(
            x=trial.excess,
            y=row + np.linspace(-0.3, 0.3, len(seeds)),
            mode="markers",
            marker={"color": ACCENT if trial.search else MUTED, "size": 8, "opacity": 0.75},
            customdata=seeds,
            hovertemplate="Seed %{customdata}: %{x:.2%} above the best<extra></extra>",
        )
        name = labels[trial.init] + (" and search" if trial.search else "")
        ticks.append(f"{name}<br><b>best in {trial.reached} of {len(seeds)}</b>")
    widest = max(0.01, *(trial.excess.max() for trial in trials))
    styled(figure, 360)
    figure.update_xaxes(title="Inertia above the best", tickformat="~%", range=[-0.03 * widest, 1.05 * widest])
    return figure.update_yaxes(_named_rows(ticks))


def _named_rows(ticks: Sequence[str]) -> dict[str, object]:
    rows = len(ticks)
    return {"tickvals": list(range(rows)), "ticktext": ticks, "range": [rows - 0.5, -0.5], "showgrid": False}
