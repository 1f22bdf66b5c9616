"""The Replay page's controls: the view, the start, and a second run to compare with."""

import streamlit as st

from kmeans_core import INITS, Run
from kmeans_explorer.analysis import Analysis, Progress, fit_run
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features
from kmeans_explorer.projection import Projection, column_view, default_view, drawable_columns
from kmeans_explorer.replay import START_NAMES, other_seed
from kmeans_explorer.web.feedback import literal, working
from kmeans_explorer.web.links import linked
from kmeans_explorer.web.state import cached, workspace
from kmeans_explorer.web.widgets import MAX_SEED, bound, start_controls

VIEWS = {"components": "Principal components", "columns": "Two columns"}


def view_menu(features: Features) -> Projection:
    names = drawable_columns(features)
    if len(features.used) > 2 and len(names) > 1:
        with st.popover("View", icon=":material/scatter_plot:"):
            kind = linked("view", "components", VIEWS)
            if st.radio("Draw the rows on", list(VIEWS), format_func=VIEWS.__getitem__, **kind) == "columns":
                x = st.selectbox("Across", names, **linked("across", names[0], names))
                others = [name for name in names if name != x]
                y = st.selectbox("Up", others, **linked("up", others[0], others))
                return cached(column_view, features, x, y)
    return cached(default_view, features)


def start_menu(analysis: Analysis) -> None:
    with st.popover("Start", icon=":material/tune:"):
        if analysis.plan.mode == "from centres":
            search = bound("hand_search", analysis.choices.searches, lambda on: workspace().choose(search=on))
            st.toggle("Search for better clusters after Lloyd's algorithm", **search)
        else:
            start_controls()


def compare_menu(analysis: Analysis) -> Choices | None:
    """How to start a second run. It is only for the replay: no other page sees it."""
    with st.popover("Compare", icon=":material/compare:"):
        if not st.toggle("Show a second start beside this one", **linked("compare", False)):
            return None
        init = st.selectbox(
            "Its starting centres", INITS, format_func=START_NAMES.__getitem__, **linked("second_init", "random", INITS)
        )
        usual_seed = cached(other_seed, analysis.features.dataset, analysis.run)
        seed = st.number_input("Its seed", 0, MAX_SEED, **linked("second_seed", usual_seed, range(MAX_SEED + 1)))
        search = st.toggle("Let it search for better clusters", **linked("second_search", False))
    return Choices(k=analysis.run.k, init=init, seed=seed, search=search)


def rival_run(features: Features, choices: Choices) -> Run | None:
    try:
        with working("Running the second start…") as progress:
            return cached(_second_run, features, choices, progress=progress)
    except InputError as error:
        st.toast(f"There is no second run to compare with. {literal(str(error))}")
        return None


def _second_run(features: Features, choices: Choices, progress: Progress) -> Run:
    """A stage of its own, so that it does not take the first run's place in the cache."""
    return fit_run(features, choices, progress)
