"""What is worth knowing about the used columns, each with the one click that mends it."""

import streamlit as st

from kmeans_explorer.features import Features, advise
from kmeans_explorer.web.state import cached, workspace
from kmeans_explorer.web.workspace import Loaded


def advice(loaded: Loaded, features: Features | None) -> None:
    space = workspace()
    if features:
        for line in (features.preparation.in_brief(), *map(str, features.notes)):
            st.text(line)
    if space.model_in_force:  # following any advice would close it
        return
    for each in cached(advise, loaded.table, space.recipe, features):
        with st.container(border=True, gap="xsmall"):
            st.text(str(each))
            st.button(each.action, size="small", on_click=space.set_recipe, args=(space.recipe.updated(each.change),))
