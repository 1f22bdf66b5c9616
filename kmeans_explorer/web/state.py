"""Each page's way to its tab's workspace. A `require_` function stops the page when it has nothing to give."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import streamlit as st

from kmeans_core import Run, Sweep
from kmeans_core.selection import FIRST_RANGE
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, advise
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import AmbiguityError, ReadOptions
from kmeans_explorer.web import internals
from kmeans_explorer.web.feedback import answer_buttons, literal, working
from kmeans_explorer.web.visitors import VISITORS, Tab
from kmeans_explorer.web.work import Source
from kmeans_explorer.web.workspace import Workspace

T = TypeVar("T")

TAB_WORKSPACE = "tab_workspace"  # for a page that is run without the server


def this_tab() -> Tab | None:
    return VISITORS.tab(internals.this_run().session_id)


def workspace() -> Workspace:
    """Each tab has its own, so whatever it does, it does to what it shows."""
    if tab := this_tab():
        return tab.workspace
    space: Workspace = st.session_state.setdefault(TAB_WORKSPACE, Workspace())
    return space


def cached(stage: Callable[..., T], *inputs: Any, **aids: Any) -> T:
    """Kept in this tab's workspace until the inputs change. `stage` must not be defined in a page, which reruns."""
    return workspace().cached(stage, *inputs, **aids)


def sample_source(key: str) -> Source:
    return Source(f"{key}.csv", SAMPLES[key].csv(), sample=key)


def set_k(k: int) -> None:
    """A k from a control that was drawn for an earlier, wider range comes too late, and is ignored."""
    space = workspace()
    if space.plan.mode != "fit" or space.work.reaches(k, space.cached.finished_sweep(space.work)):
        space.choose(k=k)


def require_features() -> Features:
    if not workspace().loaded:
        _offer_sample()
    with _mendable():
        features = workspace().features()
    _require_urgent_advice_heard(features)
    return features


def require_sweep(on_run: Callable[[Run], None] | None = None) -> Sweep:
    """`on_run` is called only while the sweep is really being computed."""
    require_features()
    with _mendable(), working("Trying each number of clusters…", _offer_usual_range) as progress:
        return workspace().sweep(on_run, progress)


def require_analysis() -> Analysis:
    require_features()
    with _mendable(), working("Finding clusters…", _offer_usual_range) as progress:
        return workspace().analysis(progress)


def ask(error: AmbiguityError) -> None:
    """Puts a question about the open file, which is read again with the answer."""
    space = workspace()

    def answer(settled: ReadOptions) -> None:
        assert space.loaded
        with _shown_as_toast():
            space.load(space.loaded.source, space.loaded.options.updated(settled))

    st.warning(literal(str(error)))
    with st.container(horizontal=True):
        answer_buttons(error, answer, key="open_file")


def _require_urgent_advice_heard(features: Features) -> None:
    """Until it is followed or turned down, the clusters would mean little."""
    space = workspace()
    advice = cached(advise, space.table, space.recipe, features) if space.plan.mode == "fit" else ()
    if urgent := next(filter(space.awaits_answer, advice), None):
        st.title("Before clustering", anchor=False)
        st.markdown(literal(urgent.finding))
        with st.container(horizontal=True):
            st.button(literal(urgent.action), "follow_advice", type="primary", on_click=space.follow, args=(urgent,))
            st.button("Go on without", on_click=space.decline, args=(urgent,))
        st.stop()


def _offer_usual_range() -> None:
    """A wide range can take minutes, and its own control is not drawn until it is done."""
    space = workspace()
    if space.choices.k_max and space.choices.k_max > max(FIRST_RANGE, space.choices.k or 0):
        st.button("Stop, and choose the range for me", size="small", on_click=space.stop_wide_range)


def _offer_sample() -> None:
    def open_sample() -> None:
        with _shown_as_toast():
            workspace().load(sample_source("customers"))

    st.subheader("No data yet", anchor=False)
    st.write("Try this page on a sample, or bring a table of your own.")
    with st.container(horizontal=True):
        st.button("Use the customers sample", type="primary", on_click=open_sample)
        if st.button("Upload a file", icon=":material/upload:"):
            st.switch_page("pages/data.py")
    st.stop()


@contextmanager
def _shown_as_toast() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        st.toast(literal(str(error)), duration="long")


@contextmanager
def _mendable() -> Iterator[None]:
    try:
        yield
    except AmbiguityError as error:
        ask(error)
        st.stop()
    except InputError as error:
        st.error(literal(str(error)))
        with st.container(horizontal=True):
            if st.button("Choose columns", type="primary"):
                st.switch_page("pages/data.py")
            st.button("Reset the clustering settings", on_click=workspace().reset_choices)
        st.stop()
