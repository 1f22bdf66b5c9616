"""Controls that several pages share. The workspace holds their values, so every page and tab shows the same."""

from collections.abc import Callable
from typing import Any

import streamlit as st
from plotly.graph_objects import Figure

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts.theme import PLOT_CONFIG
from kmeans_explorer.ui.state import require_analysis, require_sweep, workspace

MAX_SEED = 2**32 - 1

INIT_LABELS = {
    "k-means++": "k-means++",
    "random": "Random rows",
    "random-range": "Random points in range",
    "farthest": "Farthest first",
}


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


def page_header(title: str, analysis: Analysis, notice: bool = True) -> None:
    heading, slider = st.columns([3, 2], vertical_alignment="center")
    heading.title(title, anchor=False)
    with slider:
        k_slider()
    if notice:
        start_notice(analysis)


def k_slider() -> None:
    analysis, sweep = require_analysis(), require_sweep()
    tried = [*sweep.runs, analysis.run.k]
    if min(tried) < max(tried):
        st.slider(
            "Number of clusters, k",
            min(tried),
            max(tried),
            help=f"The evidence suggests {sweep.suggested_k}.",
            **bound("k", analysis.run.k, lambda k: workspace().choose(k=k)),
        )


def start_notice(analysis: Analysis) -> None:
    """Says so when the clusters on the page are not the ones on the elbow curve."""
    if start := analysis.choices.start:
        origin = "the saved model's centres" if start.fixed else "centres placed by hand"
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption(f":material/push_pin: These clusters come from {origin}.", width="content")
            st.button("Cluster afresh", size="small", on_click=lambda: workspace().choose(k=analysis.run.k))


def start_controls() -> None:
    st.selectbox(
        "Starting centres",
        list(INIT_LABELS),
        format_func=INIT_LABELS.__getitem__,
        help="Where the centres begin. k-means++ spreads them out, and is the usual choice.",
        **choice("init"),
    )
    st.number_input("Seed", 0, MAX_SEED, help="The same seed always gives the same clusters.", **choice("seed"))
    st.toggle(
        "Search for better clusters",
        help="When Lloyd's algorithm settles, try moving one centre elsewhere and keep what helps. "
        "Switch it off for the textbook algorithm.",
        **choice("search"),
    )


def chart(figure: Figure, key: str, **options: Any) -> Any:
    return st.plotly_chart(figure, key=key, config=PLOT_CONFIG, **options)


def next_step(page: str, label: str) -> None:
    """`page` is a file's stem in pages/."""
    if st.button(label, type="primary", icon=":material/arrow_forward:", icon_position="right"):
        st.switch_page(f"pages/{page}.py")
