"""For a sample, the address alone reproduces the view. An upload leaves no trace in it."""

import os
from collections.abc import Container
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import streamlit as st

from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, spelled_for
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.settings import declared
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.loading import open_source
from kmeans_explorer.web.widgets import kept
from kmeans_explorer.web.work import Source
from kmeans_explorer.web.workspace import Workspace

Value = TypeVar("Value", bool, int, str)

_ASKED = "asked_in_address"
_PARAMETERS = ("sample", *(each.name for kind in (Choices, Recipe) for each in declared(kind)))


def asked(name: str, default: Value, allowed: Container[Value] | None = None) -> Value:
    """What the address that opened this tab says of `name`. It is given once; after that, or if unusable, `default`."""
    with suppress(KeyError, msgspec.ValidationError):
        value = msgspec.convert(st.session_state[_ASKED].pop(name), type(default), strict=False)
        if allowed is None or value in allowed:
            return value
    return default


def _show_in_link(name: str, value: Value, default: Value) -> None:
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
    _show_in_link(name, views.get(name, default), default)
    return kept(name, default)


def link_settings() -> dict[str, str]:
    """What the address says of a sample and how to cluster it."""
    if st.query_params.get("sample") not in SAMPLES:
        return {}
    return {name: value for name, value in st.query_params.items() if name in _PARAMETERS}


def open_link() -> None:
    """An empty tab opens what its address names, or else the file that the app was started with."""
    st.session_state.setdefault(_ASKED, st.query_params.to_dict())
    space = state.workspace()
    if space.loaded or space.changed_at or space.refused:
        return
    try:
        if link := link_settings():
            space.load(state.sample_source(link["sample"]))
            _follow(link, space)
        elif path := os.environ.get("KMEANS_EXPLORER_FILE"):
            open_source(Source(Path(path).name, Path(path).read_bytes()))
    except (InputError, OSError) as error:
        st.error(literal(str(error)))


def write_link() -> None:
    space = state.workspace()
    wanted: dict[str, str] = {}
    if space.loaded and (sample := space.loaded.source.sample):
        wanted = (
            {"sample": sample} | _choices_shown(space).as_link() | _departures(space.recipe, SAMPLES[sample].recipe)
        )
    others = {name: value for name, value in st.query_params.items() if name not in _PARAMETERS}
    if others | wanted != st.query_params.to_dict():
        st.query_params.from_dict(others | wanted)


def _departures(recipe: Recipe, usual: Recipe) -> dict[str, str]:
    """The settings that are not as the sample has them. One that has been switched off is empty."""
    values = {each: getattr(recipe, each.name) for each in declared(Recipe)}
    changed = {each: value for each, value in values.items() if value != getattr(usual, each.name)}
    return {each.name: "" if value is None else each.as_link(value) for each, value in changed.items()}


def _choices_shown(space: Workspace) -> Choices:
    """Names belong to rows, so it takes the clusters to put them in order."""
    if space.work.names:
        with suppress(InputError):
            names = space.analysis().choices.names
            return replace(space.choices, names=names if any(names) else ())
    return space.choices


def _follow(link: dict[str, str], space: Workspace) -> None:
    try:
        given = {each: link[each.name] for each in declared(Recipe) if each.name in link}
        changes: dict[str, Any] = {each.name: each.from_link(text) if text else None for each, text in given.items()}
        recipe, choices = spelled_for(space.table, replace(space.recipe, **changes)), Choices.from_link(link)
    except InputError as error:
        raise InputError(f"The settings in this link were ignored: {error}") from error
    space.set_recipe(recipe)
    space.choose(**vars(replace(choices, names=())))
    if choices.names:
        space.name_clusters(dict(enumerate(choices.names)))
