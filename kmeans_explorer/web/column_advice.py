"""What is worth doing about the table, each in one sentence with the one button that does it."""

from collections.abc import Iterable
from dataclasses import replace

import streamlit as st

from kmeans_explorer.features import Advice
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.state import workspace


def show_advice(advice: Iterable[Advice], can_go_on: bool) -> None:
    for place, each in enumerate(advice):
        with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"advice_{place}"):
            st.text(each.finding, width="stretch")
            if each.urgent and can_go_on and st.button("Go on without", type="tertiary", key=f"pass_advice_{place}"):
                st.switch_page("pages/choose_k.py")
            st.button(
                literal(each.action),
                key=f"follow_advice_{place}",
                type="primary" if each.urgent else "secondary",
                on_click=_follow,
                args=(each,),
            )


def _follow(advice: Advice) -> None:
    space = workspace()
    recipe = space.recipe.updated(advice.change)
    # What was said of a log's own columns does not hold for the measures made from them.
    space.set_recipe(replace(advice.change, scaling=recipe.scaling) if advice.change.group_by else recipe)
