"""The top line of every page: its title on the left, and on the right k and the next step."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.web.state import set_k
from kmeans_explorer.web.widgets import bound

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
    with right.container(horizontal=True, wrap=False, vertical_alignment="center", gap="medium"):
        _k_control(analysis)
        if next_page:
            next_step(next_page)
    beside = left.container(horizontal=True, vertical_alignment="center")
    beside.title(title, anchor=False, width="content")
    return beside


def next_step(page: str) -> None:
    if st.button(STEPS[page], type="primary", icon=":material/arrow_forward:", icon_position="right", width=160):
        st.switch_page(f"pages/{page}.py")


def _k_control(analysis: Analysis) -> None:
    """Given centres take the slider's place, so that a slip of the hand cannot discard them."""
    k, sweep = analysis.run.k, analysis.sweep
    if analysis.plan.mode != "fit":
        with st.container(gap="xxsmall", horizontal_alignment="right"):
            origin = "from the saved model" if analysis.model else "placed by hand"
            st.caption(f":material/push_pin: Centres {origin}", text_alignment="right")
            st.button("Cluster afresh", size="small", on_click=set_k, args=(k,))
    elif sweep and len(tried := {*sweep.runs, k}) > 1:
        hint = f"The evidence suggests {sweep.suggested_k}. For other values, change the range on the Choose k page."
        st.slider("Number of clusters, k", min(tried), max(tried), help=hint, **bound("k", k, set_k))
    else:
        st.space("stretch")
