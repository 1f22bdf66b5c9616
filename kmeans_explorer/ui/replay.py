"""The Replay page's controls: the view, the start, and a second run to compare with."""

from dataclasses import replace

import numpy as np
import streamlit as st

from kmeans_core import INITS, Run
from kmeans_core.arrays import Floats
from kmeans_explorer.analysis import Analysis, chosen_run
from kmeans_explorer.choices import Choices, Start
from kmeans_explorer.features import Features
from kmeans_explorer.projection import Projection, column_view, default_view
from kmeans_explorer.ui.feedback import working
from kmeans_explorer.ui.player import Placing
from kmeans_explorer.ui.state import remember, workspace
from kmeans_explorer.ui.widgets import INIT_LABELS, MAX_SEED, bound, start_controls

KEPT = {"persist_state": "session"}


def view_menu(features: Features) -> Projection:
    names = features.names
    if len(names) > 2:
        with st.popover("View", icon=":material/scatter_plot:"):
            if (
                st.radio("Draw the rows on", ["Principal components", "Two columns"], key="view", **KEPT)
                == "Two columns"
            ):
                x = st.selectbox("Across", names, key="view_x", **KEPT)
                y = st.selectbox("Up", [name for name in names if name != x], key="view_y", **KEPT)
                return remember("column view", (features.digest, x, y), lambda: column_view(features, x, y))
    return remember("view", features.digest, lambda: default_view(features))


def start_menu(analysis: Analysis) -> None:
    start = analysis.choices.start
    with st.popover("Start", icon=":material/tune:"):
        if start and not start.fixed:
            search = bound(
                "search_by_hand", start.search, lambda on: workspace().choose(start=replace(start, search=on))
            )
            st.toggle("Search for better clusters after Lloyd's algorithm", **search)
        else:
            start_controls()


def by_hand(analysis: Analysis, view: Projection) -> Placing | None:
    """The placed centres become the workspace's start, so that every page shows the run that they lead to."""
    start = analysis.choices.start

    def run_from(centers: Floats) -> None:
        if workspace().dataset().distinct_rows(len(centers)) < len(centers):
            st.toast("There are more centres than distinct rows. Remove some.")
            return
        workspace().choose(start=Start.at(centers, search=bool(start and start.search)))
        st.session_state["placing"] = False

    if not st.toggle("By hand", key="placing", help="Place the starting centres yourself."):
        return None
    return Placing(view, np.array(start.centers) if start else np.empty((0, len(view.origin))), run_from)


def compare_menu(analysis: Analysis) -> Choices | None:
    """How to start a second run. It is only for the replay: no other page sees it."""
    with st.popover("Compare", icon=":material/compare:"):
        if not st.toggle("Show a second start beside this one", key="compare", **KEPT):
            return None
        init = st.selectbox("Its starting centres", INITS, 1, INIT_LABELS.__getitem__, key="rival_init", **KEPT)
        seed = st.number_input("Its seed", 0, MAX_SEED, key="rival_seed", **KEPT)
        search = st.toggle("Let it search for better clusters", key="rival_search", **KEPT)
    return Choices(k=analysis.run.k, init=init, seed=seed, search=search)


def rival_run(features: Features, choices: Choices) -> Run | None:
    data = workspace().dataset()
    try:
        with working("Running the second start…") as progress:
            return remember("rival", (features.digest, choices), lambda: chosen_run(data, choices, None, progress))
    except ValueError as error:
        st.toast(f"There is no second run to compare with. {error}")
        return None
