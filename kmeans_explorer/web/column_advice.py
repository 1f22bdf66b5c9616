"""What is worth knowing about the used columns, each with the one click that mends it."""

from collections.abc import Callable

import streamlit as st

from kmeans_explorer.features import Features
from kmeans_explorer.features.insights import duplicated_columns, log_would_help
from kmeans_explorer.web.column_editor import change_recipe, use_only
from kmeans_explorer.web.state import remember, workspace
from kmeans_explorer.web.workspace import Loaded
from kmeans_explorer.wording import quoted_list


def advice(loaded: Loaded, features: Features, shares: dict[str, float]) -> None:
    recipe = features.recipe
    for note in features.notes:
        st.text(note)
    if workspace().model_in_force:  # following any advice would close it
        return

    heaviest = max(shares, key=shares.__getitem__)
    if shares[heaviest] > (0.9 if len(shares) == 2 else 0.6) and len(shares) > 1 and recipe.scaling != "standard":
        text = f"{heaviest!r} makes up {shares[heaviest]:.0%} of the distance, so the other columns count for little."
        _offer("balance", text, "Standardise", lambda: change_recipe(scaling="standard"))

    if copies := remember("duplicates", features.digest, lambda: duplicated_columns(features)):
        copy, original = next(iter(copies.items()))
        text = f"{copy!r} repeats {original!r}, so it counts twice."
        if len(copies) > 1:
            text = f"{quoted_list(list(copies))} repeat other columns, so they count twice."
        rest = [name for name in recipe.use if name not in copies]
        _offer("content_copy", text, "Count once", lambda: use_only(loaded, rest))

    logged = set(recipe.log)
    if skewed := [name for name in recipe.use if name not in logged and log_would_help(loaded.table.column(name))]:
        text = f"A few large values of {quoted_list(skewed)} may decide the clusters."
        log = tuple(filter(logged.union(skewed).__contains__, recipe.use))
        _offer("moving", text, "Take logs", lambda: change_recipe(log=log))


def offer_categories(loaded: Loaded) -> None:
    """For a table that has no measurements."""
    categories = [audit.name for audit in loaded.audits if audit.kind == "category"]
    if categories and all(audit.role != "use" for audit in loaded.audits):
        st.button("Cluster on the categories", type="primary", on_click=use_only, args=(loaded, categories))


def _offer(icon: str, text: str, action: str, mend: Callable[[], None]) -> None:
    with st.container(border=True, gap="xsmall"):
        st.text(text)
        st.button(action, icon=f":material/{icon}:", size="small", on_click=mend)
