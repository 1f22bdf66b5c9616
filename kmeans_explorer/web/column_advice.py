"""What is worth doing about the table, each in one sentence with the one button that does it."""

from collections.abc import Iterable

import streamlit as st

from kmeans_explorer.features import Advice
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.state import workspace


def show_advice(advice: Iterable[Advice], can_go_on: bool) -> None:
    space = workspace()
    for place, each in enumerate(advice):
        urgent = space.awaits_answer(each)
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"advice_{place}"):
            st.text(each.finding, width="stretch")
            if urgent and can_go_on and st.button("Go on without", type="tertiary", key=f"pass_advice_{place}"):
                space.decline(each)
                st.switch_page("pages/choose_k.py")
            st.button(
                literal(each.action),
                key=f"follow_advice_{place}",
                type="primary" if urgent else "secondary",
                on_click=space.follow,
                args=(each,),
            )
