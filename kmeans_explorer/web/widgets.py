"""Controls that several pages share. The workspace holds their values, so every page and tab shows the same."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from kmeans_core import INITS
from kmeans_explorer.replay.narration import START_NAMES
from kmeans_explorer.web.state import workspace

MAX_SEED = 2**32 - 1

# Headings are always on the left, so numbers on the right of a wide column would seem to belong to the next.
number_column = partial(st.column_config.NumberColumn, format="localized", alignment="left")


def bound(key: str, value: Any, change: Callable[[Any], None]) -> dict[str, Any]:
    """Arguments for a widget that always shows `value`, and passes a new one to `change` before the page reruns."""
    st.session_state[key] = value
    return {"key": key, "on_change": lambda: change(st.session_state[key])}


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
