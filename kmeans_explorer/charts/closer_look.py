"""Charts of how far one clustering can be trusted."""

from collections.abc import Mapping, Sequence

import numpy as np

from kmeans_core import Floats
from kmeans_core.metrics import StartTrials
from kmeans_explorer.charts.theme import ACCENT, MUTED, Spec, base_layout, plain

OUTLINE_POINTS = 200


def row_fit_spec(values: Sequence[Floats], colours: Sequence[str], names: Sequence[str]) -> Spec:
    """Rousseeuw's silhouette plot: a band for each cluster, all equally tall so that a small one can be read."""
    bands = [_band(c, scores, colours[c], names[c]) for c, scores in enumerate(values) if len(scores)]
    ticks = [f"<b>{c + 1}</b>: mean {scores.mean():.2f}" if len(scores) else "" for c, scores in enumerate(values)]
    lowest = min(float(scores.min(initial=0)) for scores in values)
    layout = base_layout(
        90 + len(values) * int(np.clip(320 / len(values), 18, 70)),
        xaxis={"title": {"text": "Silhouette of each row"}, "range": [lowest - 0.03, 1]},
        yaxis={"title": {"text": "Cluster"}, **_named_rows(ticks)},
    )
    return {"data": bands, "layout": layout}


def starts_spec(trials: Sequence[StartTrials], labels: Mapping[str, str]) -> Spec:
    """A strip for each way to start, with a dot for each seed. `labels` gives each initialisation's name on screen."""
    strips, ticks = [], []
    for row, trial in enumerate(trials):
        seeds = np.arange(len(trial.excess))
        strips.append(
            {
                "x": trial.excess,
                "y": row + np.linspace(-0.3, 0.3, len(seeds)),
                "mode": "markers",
                "marker": {"color": ACCENT if trial.search else MUTED, "size": 8, "opacity": 0.75},
                "customdata": seeds,
                "hovertemplate": "Seed %{customdata}: %{x:.2%} above the best<extra></extra>",
            }
        )
        name = labels[trial.init] + (" and search" if trial.search else "")
        ticks.append(f"{name}<br><b>best in {trial.reached} of {len(seeds)}</b>")
    widest = max(0.01, *(float(trial.excess.max()) for trial in trials))
    x_axis = {"title": {"text": "Inertia above the best"}, "tickformat": "~%", "range": [-0.03 * widest, 1.05 * widest]}
    return {"data": strips, "layout": base_layout(360, xaxis=x_axis, yaxis=_named_rows(ticks))}


def _band(cluster: int, scores: Floats, colour: str, name: str) -> Spec:
    """One cluster's rows, from best fit to worst."""
    outline = scores[np.linspace(0, len(scores) - 1, min(len(scores), OUTLINE_POINTS)).round().astype(int)]
    edges = cluster + np.linspace(-0.42, 0.42, len(outline) + 1)
    return {
        "x": np.concatenate([[0], outline.repeat(2), [0]]),
        "y": edges.repeat(2),
        "mode": "none",
        "fill": "toself",
        "fillcolor": colour,
        "text": f"{plain(name)}<br>Mean {scores.mean():.2f}; {(scores < 0).mean():.0%} of rows below zero",
        "hoverinfo": "text",
        "hoveron": "fills",
    }


def _named_rows(ticks: Sequence[str]) -> Spec:
    rows = len(ticks)
    return {"tickvals": list(range(rows)), "ticktext": ticks, "range": [rows - 0.5, -0.5], "showgrid": False}
