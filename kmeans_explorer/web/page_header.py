"""The top line of every page: its title on the left, and on the right k and the next step."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kmeans_core import Sweep
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.web.scripts import component, styles
from kmeans_explorer.web.state import set_k

SLIDER_HEIGHT = 58  # kept free while the slider loads, so that the page does not jump
STEP_WIDTH = 160
# For each file in pages/ that another page leads to, the button's label.
STEPS = {
    "choose_k": "Find clusters",
    "replay": "Watch the replay",
    "clusters": "Meet the clusters",
    "export": "Export",
}


def page_header(title: str, analysis: Analysis, next_page: str | None = None) -> DeltaGenerator:
    """Returns the space beside the title, for the page's own menus."""
    left, right = st.columns([4, 3], vertical_alignment="center")
    with right.container(horizontal=True, wrap=False, vertical_alignment="center"):
        _k_control(analysis)
        if next_page:
            next_step(next_page)
        elif has_k_slider(analysis):
            st.space(STEP_WIDTH)  # so that the slider is the same on every page
    beside = left.container(horizontal=True, vertical_alignment="center")
    beside.title(title, anchor=False, width="content")
    return beside


def next_step(page: str) -> None:
    if st.button(STEPS[page], type="primary", icon=":material/arrow_forward:", icon_position="right", width=STEP_WIDTH):
        st.switch_page(f"pages/{page}.py")


def has_k_slider(analysis: Analysis) -> bool:
    """Given centres take the slider's place, so that a slip of the hand cannot discard them."""
    return analysis.plan.mode == "fit" and analysis.sweep is not None and len(analysis.sweep.runs) > 1


def _k_control(analysis: Analysis) -> None:
    if analysis.sweep and has_k_slider(analysis):
        _k_slider(analysis.sweep, analysis.run.k)
    elif analysis.plan.mode != "fit":
        with st.container(gap="xxsmall", horizontal_alignment="right"):
            origin = "from the saved model" if analysis.model else "placed by hand"
            st.caption(f":material/push_pin: Centres {origin}", text_alignment="right")
            st.button("Cluster afresh", size="small", on_click=set_k, args=(analysis.run.k,))
    else:
        st.space("stretch")


def _k_slider(sweep: Sweep, k: int) -> None:
    """Each k comes with its turn, and the answer names that turn, so that neither side takes a late k for a new one."""
    turn = st.session_state.get("k_turn", 0)

    def choose() -> None:
        chosen = st.session_state["k"].get("chosen")
        if chosen and chosen["turn"] > st.session_state.get("k_turn", 0):
            st.session_state["k_turn"] = chosen["turn"]
            set_k(chosen["k"])

    data = {"k": k, "turn": turn, "min": min(sweep.runs), "max": max(sweep.runs), "suggested": sweep.suggested_k}
    slider = component("web/k_slider.js", styles("k_slider.css"))
    slider(key="k", data=data, on_chosen_change=choose, height=SLIDER_HEIGHT)
