"""For a sample, the address alone reproduces the view. An upload leaves no trace in it."""

import os
from dataclasses import fields
from pathlib import Path

import streamlit as st

from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.workspace import Workspace

_PARAMETERS = ("sample", *(field.name for kind in (Choices, Recipe) for field in fields(kind)))


def open_link() -> None:
    """Acts once for each tab: on its address, or else on the file that the app was started with."""
    if st.session_state.get("link_opened"):
        return
    st.session_state["link_opened"] = True
    loaded = state.workspace().loaded
    try:
        if (sample := st.query_params.get("sample")) in SAMPLES:
            if loaded and not loaded.source.sample:
                st.session_state[state.TAB_WORKSPACE] = Workspace()
            _open_sample(str(sample))
        elif not loaded and (path := os.environ.get("KMEANS_EXPLORER_FILE")):
            state.open_file(Path(path).name, Path(path).read_bytes())
    except (InputError, OSError) as error:
        st.error(literal(str(error)))


def write_link() -> None:
    space = state.workspace()
    wanted: dict[str, str] = {}
    if space.loaded and (sample := space.loaded.source.sample):
        wanted = {"sample": sample} | space.choices.as_link() | space.recipe.as_link()
    others = {name: value for name, value in st.query_params.items() if name not in _PARAMETERS}
    if others | wanted != st.query_params.to_dict():
        st.query_params.from_dict(others | wanted)


def _open_sample(sample: str) -> None:
    state.open_sample(sample)
    space = state.workspace()
    try:
        link = st.query_params.to_dict()
        recipe, choices = Recipe.from_link(link).spelled_as(space.table.names), Choices.from_link(link)
    except InputError as error:
        raise InputError(f"The settings in this link were ignored: {error}") from error
    space.set_recipe(recipe)
    space.choose(**vars(choices))
