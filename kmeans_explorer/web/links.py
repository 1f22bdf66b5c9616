"""For a sample, the address alone reproduces the view. An upload leaves no trace in it."""

import os
from collections.abc import Container
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import streamlit as st

from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.widgets import kept
from kmeans_explorer.web.workspace import Workspace

Value = TypeVar("Value", bool, int, str)

_ASKED = "asked_in_address"
_PARAMETERS = ("sample", *(field.name for kind in (Choices, Recipe) for field in fields(kind)))


def asked(name: str, default: Value, allowed: Container[Value] | None = None) -> Value:
    """What the address that opened this tab says of `name`. It is given once; after that, or if unusable, `default`."""
    with suppress(KeyError, msgspec.ValidationError):
        value = msgspec.convert(st.session_state[_ASKED].pop(name), type(default), strict=False)
        if allowed is None or value in allowed:
            return value
    return default


def show_in_link(name: str, value: Value, default: Value) -> None:
    """Keeps `name` in this page's address while a sample is open and the value is not the default."""
    loaded = state.workspace().loaded
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if value == default or not (loaded and loaded.source.sample):
        st.query_params.pop(name, None)
    elif st.query_params.get(name) != text:
        st.query_params[name] = text


def linked(name: str, default: Value, allowed: Container[Value] | None = None) -> dict[str, Any]:
    """Like `kept`, for a widget whose value also belongs in the address. One not in `allowed` becomes the default."""
    views = state.workspace().views
    value = asked(name, views.get(name, default), allowed)
    if value == default or (allowed is not None and value not in allowed):
        views.pop(name, None)
    else:
        views[name] = value
    show_in_link(name, views.get(name, default), default)
    return kept(name, default)


def open_link() -> None:
    """Acts once for each tab: on its address, or else on the file that the app was started with."""
    if _ASKED in st.session_state:
        return
    st.session_state[_ASKED] = st.query_params.to_dict()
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
