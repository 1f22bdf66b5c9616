"""The rows on a flat view, coloured by cluster, with numbered centres."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from plotly.graph_objects import Figure

from kmeans_core import Floats, Ints, Run
from kmeans_core.metrics import colour_slots
from kmeans_explorer.charts.dot_names import name_dots
from kmeans_explorer.charts.theme import ChartByK, Spec, base_layout, heading, plain
from kmeans_explorer.features import Features
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.projection import Projection, default_view, drawn_rows
from kmeans_explorer.wording import number

HEIGHT = 415
DRAWN_ROWS = 2_000  # as many as SVG redraws without a pause; WebGL is missing from some browsers
WIDEST_DOT = 38  # pixels; wider than a centre's badge, so that a pile of rows shows from under it
MOST_BADGES = 9  # more would bury the rows, so beyond this a centre is its bare number


@dataclass(frozen=True, eq=False)
class Dots:
    """One for each place where drawn rows lie."""

    rows: Ints  # the first that lies there
    positions: Floats  # (dots, 2)
    counts: Ints

    @classmethod
    def of(cls, features: Features, view: Projection, runs: Sequence[Run]) -> "Dots":
        """Rows share a dot only if they share a cluster in all of the runs."""
        rows = drawn_rows(max(runs, key=lambda run: run.k).labels, DRAWN_ROWS)
        positions = view.row_positions(features, rows)
        # The same row can come out a rounding error apart, so places are compared to a millionth of the map.
        places = ((positions - positions[0]) / (np.ptp(positions, axis=0) + 1e-300)).round(6)
        told_apart = np.column_stack([places, *(run.labels[rows] for run in runs)])
        _, first, counts = np.unique(told_apart, axis=0, return_index=True, return_counts=True)
        largest_first = np.lexsort((first, -counts))
        return cls(rows[first[largest_first]], positions[first[largest_first]], counts[largest_first])

    @property
    def coincide(self) -> bool:
        return bool(self.counts.max() > 1)

    @property
    def sizes(self) -> Floats | float:
        """A dot's area grows with its rows: in proportion, unless the largest would then be too wide."""
        single = float(np.clip(130 / np.sqrt(len(self.rows)), 4, 8))
        if not self.coincide:
            return single
        growth = min(0.5, np.log(WIDEST_DOT / single) / np.log(self.counts.max()))
        return np.round(single * self.counts**growth, 1)


def cluster_map(
    features: Features, run: Run, colours: Sequence[str], names: Sequence[str], view: Projection | None = None
) -> Figure:
    return Figure(map_spec(features, run, colours, names, view))


def map_spec(
    features: Features,
    run: Run,
    colours: Sequence[str],
    names: Sequence[str],
    view: Projection | None = None,
    named: bool = False,
) -> Spec:
    """Unless `named`, it does not say who a row is, and so can be handed on."""
    view = view or default_view(features)
    dots = Dots.of(features, view, [run])
    titles = [f"{cluster + 1}. {plain(name)}" for cluster, name in enumerate(names)]
    spec = _uncoloured(features, view, dots, "%{hovertext}", named)
    rows = spec["data"][0]
    rows["marker"] |= _colouring(run.labels[dots.rows], colours)
    rows["hovertext"] = [titles[cluster] for cluster in run.labels[dots.rows]]
    spec["data"][1] = _centres(features, view, run, colours, titles)
    return spec


def map_by_k(features: Features, runs: Mapping[int, Run], view: Projection) -> ChartByK:
    """The dots are sent once, and stay where they are. Each k has only their colours, and its centres."""
    dots, frames = Dots.of(features, view, list(runs.values())), {}
    for k, slots in colour_slots(runs).items():
        colours = [cluster_colour(slot) for slot in slots]
        centres = _centres(features, view, runs[k], colours, [f"Cluster {cluster + 1}" for cluster in range(k)])
        frames[k] = {"data": [{"marker": _colouring(runs[k].labels[dots.rows], colours)}, centres]}
    return ChartByK(_uncoloured(features, view, dots, "Cluster %{marker.color}", named=True), frames)


def _uncoloured(features: Features, view: Projection, dots: Dots, hover: str, named: bool) -> Spec:
    """A trace of dots, and an empty one for the centres."""
    rows: Spec = {
        "x": dots.positions[:, 0],
        "y": dots.positions[:, 1],
        "mode": "markers",
        "marker": {"size": dots.sizes, "opacity": 0.75, "line": {"width": 0}},
        "hovertemplate": hover + ("<br>Rows here: %{customdata:,}" if dots.coincide else "") + "<extra></extra>",
        "customdata": dots.counts if dots.coincide else None,
    }
    if features.identifier and named:
        rows |= name_dots(features, dots.rows, dots.positions, dots.counts, rows["hovertemplate"])
    x_axis, y_axis = _axis(view, 0), _axis(view, 1) | {"visible": not view.is_strip}
    if view.aspect:
        y_axis |= {"scaleanchor": "x", "scaleratio": view.aspect}
    margin = {"l": 56, "r": 28, "t": 24, "b": 44}
    layout = base_layout(HEIGHT, xaxis=x_axis, yaxis=y_axis, margin=margin, hovermode="closest")
    layout["annotations"] = [heading(note)] if (note := _note(features, dots)) else []
    return {"data": [rows, {}], "layout": layout}


def _axis(view: Projection, which: int) -> Spec:
    axis: Spec = {"title": {"text": plain(view.titles[which]), "standoff": 4}}
    if ticks := view.ticks[which]:
        axis |= {"tickvals": ticks.positions, "ticktext": [plain(label) for label in ticks.labels]}
    return axis


def _note(features: Features, dots: Dots) -> str:
    if dots.counts.sum() < len(features.rows):
        return f"{dots.counts.sum():,} of {len(features.rows):,} rows" + (
            "; big dots are several" if dots.coincide else " drawn"
        )
    return "Big dots are rows that coincide" if dots.coincide else ""


def _colouring(labels: Ints, colours: Sequence[str]) -> Spec:
    """A dot's value is its cluster's number, on a scale with a stop at each."""
    stops = [[stop / len(colours), colour] for stop, colour in enumerate([*colours, colours[-1]])]
    return {"color": labels + 1, "colorscale": stops, "cmin": 1, "cmax": len(colours) + 1}


def _centres(features: Features, view: Projection, run: Run, colours: Sequence[str], titles: Sequence[str]) -> Spec:
    positions, badges = view.apply(run.centers), run.k <= MOST_BADGES
    legible = {"color": "black"} if badges else {"shadow": "auto"}
    hovers = [f"{title}<br>Rows: {size:,}" for title, size in zip(titles, run.sizes, strict=True)]
    if features.weights is not None:
        weights = (number(weight, weight) for weight in run.weights)
        hovers = [f"{hover}<br>Weight: {weight}" for hover, weight in zip(hovers, weights, strict=True)]
    return {
        "x": positions[:, 0],
        "y": positions[:, 1],
        "mode": "markers+text" if badges else "text",
        "marker": {"color": "white", "size": 20, "line": {"color": list(colours), "width": 2.5}},
        "text": [str(cluster + 1) for cluster in range(run.k)],
        "textfont": {"size": 12 if run.k <= 30 else 9, "weight": 600, **legible},
        "hovertext": hovers,
        "hoverinfo": "text",
    }
