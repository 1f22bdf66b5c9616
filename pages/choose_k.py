"""Choose k: the verdict, the elbow and the map at a glance, with the reasons and deeper evidence below."""

import time

import streamlit as st
from plotly.graph_objects import Figure
from streamlit.delta_generator import DeltaGenerator

from kmeans_core import MAX_SWEEP_K, Run, Sweep
from kmeans_core.selection import FIRST_RANGE, WIDEST_RANGE
from kmeans_explorer.charts.cluster_map import cluster_map
from kmeans_explorer.charts.elbow import elbow_chart, inertia_curve, measures_chart
from kmeans_explorer.projection import default_view
from kmeans_explorer.web import widgets
from kmeans_explorer.web.closer_look import deeper_evidence
from kmeans_explorer.web.feedback import PROGRESS_EVERY_SECONDS
from kmeans_explorer.web.header import page_header
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import cached, require_analysis, require_features, require_sweep, set_k, workspace

ICONS = {"clear": ":green[:material/check_circle:]", "weak": ":orange[:material/join:]", "none": ":material/cloud:"}


def range_controls(tried: tuple[int, int]) -> None:
    space = workspace()
    automatic = space.choices.k_max is None
    st.toggle(
        "Choose the range for me",
        help=f"Tries k from 1 to {FIRST_RANGE}, and goes on up to {WIDEST_RANGE} while there are signs of more groups.",
        **widgets.bound("automatic", automatic, lambda on: space.choose(k_min=1, k_max=None if on else tried[1])),
    )
    st.slider(
        "Range of k to try",
        1,
        MAX_SWEEP_K,
        **widgets.bound("range", tried, lambda ends: space.choose(k_min=ends[0], k_max=ends[1])),
    )


class GrowingCurve:
    """Draws the elbow while it is being computed. Until then it leaves the last run's chart alone, lest it blink."""

    def __init__(self, place: DeltaGenerator, k_max: int) -> None:
        self.place, self._k_max = place, k_max
        self._inertias: dict[int, float] = {}
        self._drawn_at = time.monotonic()

    def add(self, run: Run) -> None:
        self._inertias[run.k] = run.inertia
        if time.monotonic() - self._drawn_at > PROGRESS_EVERY_SECONDS:
            self.place, self._drawn_at = self.place.empty(), time.monotonic()
            with self.place:
                figure = inertia_curve(self._inertias, min(self._inertias), max(run.k, self._k_max))
                chart(figure, f"up_to_{run.k}")


def clickable(figure: Figure, key: str) -> None:
    def pick() -> None:
        if points := st.session_state[key].selection.points:
            set_k(round(points[0]["x"]))

    chart(figure, key, on_select=pick, selection_mode="points")


def candidates(sweep: Sweep, chosen: int) -> None:
    for column, (k, reason) in zip(st.columns(3), sweep.reasons.items(), strict=False):
        first = "Best split" if sweep.verdict == "none" else "Suggested"
        with column.container(border=True, horizontal=True, wrap=False, vertical_alignment="center", height="stretch"):
            icon = ":material/check:" if k == chosen else None
            st.button(f"k = {k}", icon=icon, on_click=set_k, args=(k,))
            st.markdown(f"**{first if k == sweep.suggested_k else 'Runner-up'}.** {reason}")


features = require_features()
choices = workspace().choices
top = st.container(gap=None)
elbow_column, measures_column, map_column = st.columns([9, 5, 10])
curve = GrowingCurve(elbow_column, choices.k_max or FIRST_RANGE)
with top:
    sweep = require_sweep(curve.add)
    analysis = require_analysis()
    menus = page_header(f"{ICONS[sweep.verdict]} {sweep.headline}", analysis, "replay")
    with menus.popover("Range and start", icon=":material/tune:"):
        range_controls((choices.k_min, choices.k_max or max(sweep.runs)))
        widgets.start_controls()
    st.write(sweep.explanation)
run = analysis.run

with curve.place:
    clickable(elbow_chart(sweep, run.k), "elbow")
with measures_column:
    clickable(measures_chart(sweep, run.k), "measures")
with map_column:
    view = cached(default_view, features)
    chart(cluster_map(features, run, analysis.colours, analysis.names, view), "map")

candidates(sweep, run.k)
st.subheader(f"A closer look at k = {run.k}", anchor=False)
deeper_evidence(analysis, sweep)
