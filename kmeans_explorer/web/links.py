"""For a sample, the address alone reproduces the view. An upload leaves no trace in it."""

import os
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import streamlit as st

from kmeans_core import INITS
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe, default_recipe
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.widgets import MAX_SEED
from kmeans_explorer.web.workspace import Workspace

Settings = TypeVar("Settings", Choices, Recipe)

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
    except (ValueError, OSError) as error:
        st.error(literal(str(error)))


def write_link() -> None:
    space = state.workspace()
    wanted: dict[str, str] = {}
    if space.loaded and (sample := space.loaded.source.sample):
        default = default_recipe(space.loaded.audits)
        wanted = {"sample": sample} | _changes(space.choices, Choices()) | _changes(space.recipe, default)
    others = {name: value for name, value in st.query_params.items() if name not in _PARAMETERS}
    if others | wanted != st.query_params.to_dict():
        st.query_params.from_dict(others | wanted)


def _open_sample(sample: str) -> None:
    state.open_sample(sample)
    space = state.workspace()
    assert space.loaded
    try:
        recipe, choices = _from_link(default_recipe(space.loaded.audits)), _from_link(Choices())
        if choices.init not in INITS or not 0 <= choices.seed <= MAX_SEED:
            raise ValueError("no such initialisation or seed")
        if unknown := {*recipe.use, *recipe.describe, *recipe.log} - {*space.table.names}:
            raise ValueError(f"no column {min(unknown)}")
    except (ValueError, msgspec.MsgspecError) as error:
        raise ValueError(f"The settings in this link were ignored: {error}.") from error
    space.set_recipe(recipe)
    space.choices = choices


def _changes(settings: Settings, default: Settings) -> dict[str, str]:
    """Words go into the address as they are, and all else as JSON."""
    return {
        name: value if isinstance(value, str) else msgspec.json.encode(value).decode()
        for name, value in vars(settings).items()
        if value != getattr(default, name)
    }


def _from_link(default: Settings) -> Settings:
    given: dict[str, Any] = {
        name: text if isinstance(value, str) else msgspec.json.decode(text)
        for name, value in vars(default).items()
        if (text := st.query_params.get(name)) is not None
    }
    return msgspec.convert(msgspec.to_builtins(default) | given, type(default))
