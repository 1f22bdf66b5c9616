"""Controls that several pages share. The workspace holds their values, so every page shows the same."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import streamlit as st

from kmeans_core import INITS
from kmeans_explorer.replay import START_NAMES
from kmeans_explorer.web import internals
from kmeans_explorer.web.state import workspace

MAX_SEED = 2**32 - 1

# Headings are always on the left, so numbers on the right of a wide column would seem to belong to the next.
number_column = partial(st.column_config.NumberColumn, format="localized", alignment="left")


@dataclass
class _Shown:
    value: Any
    edition: int = 0
    edited: bool = False  # in the browser, since it was last drawn


def bound(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, and passes a new one to `change` before the page reruns.

    Messages cross on a slow line. So the browser's own value is never sent back to it, where it could overwrite a
    newer one; and a value from elsewhere gets a new widget, so that what the old one still reports is not heard.
    """
    drawn: dict[str, _Shown] = st.session_state.setdefault("bound_widgets", {})
    shown = drawn.setdefault(key, _Shown(value))
    if value != shown.value and not shown.edited:
        shown.edition += 1
    shown.value, shown.edited = value, False
    name = f"{key}-{shown.edition}" if shown.edition else key
    internals.set_fallback(name, value)
    if st.session_state[name] != value:
        st.session_state[name] = value

    def changed() -> None:
        shown.edited = True
        change(st.session_state[name])

    return {"key": name, "on_change": changed}


def choice(field: str) -> dict[str, Any]:
    """Arguments for a widget that sets one field of Choices."""
    return bound(field, getattr(workspace().choices, field), lambda value: workspace().choose(**{field: value}))


def kept(key: str, default: Any) -> dict[str, Any]:
    """Arguments for a widget whose value only changes the view, and should survive a page change or a refresh."""
    views = workspace().views
    return bound(key, views.get(key, default), lambda value: views.update({key: value}))


def start_controls() -> None:
    st.selectbox(
        "Starting centres",
        INITS,
        format_func=START_NAMES.__getitem__,
        help="Where the centres begin. k-means++ spreads them out, and is the usual choice.",
        **choice("init"),
    )
    st.number_input("Seed", 0, MAX_SEED, help="The same seed always gives the same clusters.", **choice("seed"))
    st.toggle(
        "Search for better clusters",
        help="When Lloyd's algorithm settles, try moving one centre elsewhere and keep what helps. "
        "Switch it off for the textbook algorithm.",
        **bound("search", workspace().choices.searches, lambda on: workspace().choose(search=None if on else False)),
    )
