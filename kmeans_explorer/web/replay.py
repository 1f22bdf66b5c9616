"""The Replay page's controls: the view, the start, and a second run to compare with."""

from collections.abc import Sequence

import numpy as np
import streamlit as st

from kmeans_core import INITS, Floats, Run
from kmeans_explorer.analysis import Analysis, Progress, fit_run
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Features
from kmeans_explorer.model import as_points
from kmeans_explorer.projection import Projection, column_view, default_view, drawable_columns
from kmeans_explorer.replay.narration import START_NAMES
from kmeans_explorer.web.feedback import working
from kmeans_explorer.web.player import Placing
from kmeans_explorer.web.state import cached, workspace
from kmeans_explorer.web.widgets import MAX_SEED, bound, kept, start_controls

VIEWS = ("Principal components", "Two columns")


def view_menu(features: Features) -> Projection:
    names = drawable_columns(features)
    if len(names) > 2:
        with st.popover("View", icon=":material/scatter_plot:"):
            if st.radio("Draw the rows on", VIEWS, **kept("replay_view", VIEWS[0])) == VIEWS[1]:
                x = _column("Across", names)
                y = _column("Up", [name for name in names if name != x])
                return cached(column_view, features, x, y)
    return cached(default_view, features)


def _column(label: str, names: Sequence[str]) -> str:
    key, views = f"replay_{label}", workspace().views
    if views.get(key) not in names:
        views.pop(key, None)
    return st.selectbox(label, names, **kept(key, names[0]))


def start_menu(analysis: Analysis) -> None:
    with st.popover("Start", icon=":material/tune:"):
        if analysis.plan.mode == "from centres":
            search = bound("hand_search", analysis.choices.searches, lambda on: workspace().choose(search=on))
            st.toggle("Search for better clusters after Lloyd's algorithm", **search)
        else:
            start_controls()


def by_hand(analysis: Analysis, view: Projection) -> Placing | None:
    """The placed centres become the workspace's start, so that every page shows the run that they lead to."""
    start = analysis.choices.start

    def run_from(centers: Floats) -> None:
        if analysis.features.dataset.distinct_rows(len(centers)) < len(centers):
            st.toast("There are more centres than distinct rows. Remove some.")
            return
        workspace().choose(start=as_points(centers))
        st.session_state["placing"] = False

    fixed = bool(analysis.model)  # the picture is in the model's scaling, which a new run would not share
    hint = "Cluster afresh first: these centres are saved." if fixed else "Place the starting centres yourself."
    # A widget's state ends with its page, so nobody comes back to a replay that is still waiting for centres.
    if not st.toggle("By hand", key="placing", help=hint, disabled=fixed) or fixed:
        return None
    return Placing(view, np.array(start) if start else np.empty((0, len(view.origin))), run_from)


def compare_menu(analysis: Analysis) -> Choices | None:
    """How to start a second run. It is only for the replay: no other page sees it."""
    with st.popover("Compare", icon=":material/compare:"):
        if not st.toggle("Show a second start beside this one", **kept("compare", False)):
            return None
        init = st.selectbox(
            "Its starting centres", INITS, format_func=START_NAMES.__getitem__, **kept("rival_init", "random")
        )
        seed = st.number_input("Its seed", 0, MAX_SEED, **kept("rival_seed", 0))
        search = st.toggle("Let it search for better clusters", **kept("rival_search", False))
    return Choices(k=analysis.run.k, init=init, seed=seed, search=search)


def rival_run(features: Features, choices: Choices) -> Run | None:
    try:
        with working("Running the second start…") as progress:
            return cached(_second_run, features, choices, progress=progress)
    except ValueError as error:
        st.toast(f"There is no second run to compare with. {error}")
        return None


def _second_run(features: Features, choices: Choices, progress: Progress) -> Run:
    """A stage of its own, so that it does not take the first run's place in the cache."""
    return fit_run(features.dataset, choices, progress)
