"""What is worth doing about the table, each in one sentence with the one button that does it."""

from collections.abc import Iterable

import streamlit as st

from kmeans_explorer.features import Advice
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.state import workspace


def show_advice(advice: Iterable[Advice]) -> None:
    space = workspace()
    for place, each in enumerate(advice):
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"advice_{place}"):
            st.text(each.finding, width="stretch")
            st.button(
                literal(each.action),
                key=f"follow_advice_{place}",
                type="primary" if each.urgent else "secondary",
                on_click=space.set_recipe,
                args=(space.recipe.updated(each.change),),
            )
