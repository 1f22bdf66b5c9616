"""The silhouette and the other measures against k, each with a ring on its best value."""

from collections.abc import Sequence

from kmeans_core import Sweep
from kmeans_explorer.charts.against_k import chosen_frames, chosen_line, curve, k_layout, ring
from kmeans_explorer.charts.theme import ChartByK, Spec, heading

HEIGHT_EACH = 135
GAP = 0.1  # between two curves, for the lower one's heading
# For each field of Scores: its title, and which of its values is the best.
MEASURES = {
    "silhouette": ("Silhouette (higher is more distinct)", max),
    "calinski_harabasz": ("Calinski-Harabasz (higher is better)", max),
    "davies_bouldin": ("Davies-Bouldin (lower is better)", min),
}


def measures_spec(sweep: Sweep, k: int) -> Spec:
    spec = _stacked_curves(sweep, list(MEASURES))
    spec["layout"]["shapes"] = [chosen_line(k)] if k in sweep.runs else []
    return spec


def silhouette_by_k(sweep: Sweep) -> ChartByK:
    return ChartByK(_stacked_curves(sweep, ["silhouette"]), chosen_frames(sweep.runs))


def _stacked_curves(sweep: Sweep, fields: Sequence[str]) -> Spec:
    """The first y axis is the lowest, since the k axis is drawn along it."""
    traces, headings, axes = [], [], {}
    pitch = (1 + GAP) / len(fields)
    for row, field in enumerate(reversed(fields)):
        title, best_of = MEASURES[field]
        values = {k: value for k, scores in sweep.scores.items() if (value := getattr(scores, field)) is not None}
        number, top = str(row + 1) if row else "", min((row + 1) * pitch - GAP, 1)
        axes[f"yaxis{number}"] = {"domain": [row * pitch, top], "nticks": 4}
        headings.append(heading(title, top))
        drawn = [curve(values, "%{y:,.3~r}", 5)]
        if values:
            best = best_of(values, key=values.__getitem__)
            drawn.append(ring(best, values[best], 13))
        traces += [trace | {"yaxis": f"y{number}"} for trace in drawn]
    layout = k_layout(HEIGHT_EACH * len(fields), min(sweep.runs), max(sweep.runs), annotations=headings, **axes)
    return {"data": traces, "layout": layout}
