"""The sweep on the Choose k page: which k to try, and the curve so far."""

import time

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kmeans_core import MAX_SWEEP_K, Run, Sweep
from kmeans_core.selection import FIRST_RANGE, WIDEST_RANGE
from kmeans_explorer.charts import inertia_spec
from kmeans_explorer.web import widgets
from kmeans_explorer.web.feedback import PROGRESS_EVERY_SECONDS
from kmeans_explorer.web.plots import chart
from kmeans_explorer.web.state import workspace


def range_and_start(sweep: Sweep) -> None:
    with st.popover("Range and start", icon=":material/tune:"):
        _range_boxes(sweep)
        widgets.start_controls()


def _range_boxes(sweep: Sweep) -> None:
    """An end that is typed past the other takes it along."""
    space = workspace()

    def highest() -> int:
        return space.choices.k_max or max(sweep.runs)

    def set_automatic(on: bool) -> None:
        space.choose(k_min=1, k_max=None if on else highest())

    def set_lowest(k: int) -> None:
        space.choose(k_min=k, k_max=max(k, highest()))

    def set_highest(k: int) -> None:
        space.choose(k_min=min(k, space.choices.k_min), k_max=k)

    st.toggle(
        "Choose the range for me",
        help=f"Tries k from 1 to {FIRST_RANGE}, and goes on up to {WIDEST_RANGE} while there are signs of more groups.",
        **widgets.bound("automatic", space.choices.k_max is None, set_automatic),
    )
    with st.container(horizontal=True, wrap=False):
        st.number_input("Smallest k", 1, MAX_SWEEP_K, **widgets.bound("k_min", space.choices.k_min, set_lowest))
        st.number_input("Largest k", 1, MAX_SWEEP_K, **widgets.bound("k_max", highest(), set_highest))


class GrowingCurve:
    """Draws the elbow while it is being computed. Until then it leaves the last run's chart alone, lest it blink."""

    def __init__(self, column: DeltaGenerator, k_max: int) -> None:
        self.column, self.place, self._k_max = column, column, k_max
        self._inertias: dict[int, float] = {}
        self._drawn_at = time.monotonic()

    def add(self, run: Run) -> None:
        self._inertias[run.k] = run.inertia
        if time.monotonic() - self._drawn_at > PROGRESS_EVERY_SECONDS:
            self.place, self._drawn_at = self.place.empty(), time.monotonic()
            with self.place:
                spec = inertia_spec(self._inertias, min(self._inertias), max(run.k, self._k_max))
                chart(spec, f"up_to_{run.k}", "Inertia against k, so far")
