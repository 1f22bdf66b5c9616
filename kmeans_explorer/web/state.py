"""Each page's way to this browser's workspace. A `require_` function stops the page when it has nothing to give."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from kmeans_core import Run, Sweep
from kmeans_core.selection import FIRST_RANGE
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features
from kmeans_explorer.model import load_model
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions
from kmeans_explorer.web.feedback import literal, working
from kmeans_explorer.web.visitors import COOKIE, VISITORS
from kmeans_explorer.web.workspace import Source, Workspace

T = TypeVar("T")

# Holds a workspace that lives only as long as its tab: for a browser without cookies, or a link to a sample that
# was opened beside an upload.
TAB_WORKSPACE = "tab_workspace"


def workspace() -> Workspace:
    if TAB_WORKSPACE not in st.session_state and (token := _token()):
        return VISITORS.workspace(token)
    return st.session_state.setdefault(TAB_WORKSPACE, Workspace())


def _token() -> str | None:
    token = st.context.cookies.get(COOKIE)
    return token if isinstance(token, str) else None


def cached(stage: Callable[..., T], *inputs: Any, **aids: Any) -> T:
    """Kept in this visitor's workspace until the inputs change. `stage` must not be defined in a page, which reruns."""
    return workspace().cached(stage, *inputs, **aids)


def open_sample(key: str) -> None:
    workspace().load(Source(f"{key}.csv", SAMPLES[key].csv(), sample=key))


def open_file(name: str, data: bytes, options: ReadOptions | None = None, model: Model | None = None) -> None:
    """Opens a table or a saved model. Raises an InputError that names the cause, and then what was loaded stays."""
    if name.lower().endswith(".json"):
        workspace().open_model(load_model(data, name))
    elif (token := _token()) and TAB_WORKSPACE in st.session_state:
        # An upload has to outlive the tab, so it goes to the browser's own workspace.
        VISITORS.workspace(token).load(Source(name, data), options, model or workspace().model)
        del st.session_state[TAB_WORKSPACE]
    else:
        workspace().load(Source(name, data), options, model)


def set_k(k: int) -> None:
    workspace().choose(k=k)


def require_features() -> Features:
    if not workspace().loaded:
        _offer_sample()
    with _mendable():
        return workspace().features()


def require_sweep(on_run: Callable[[Run], None] | None = None) -> Sweep:
    """`on_run` is called only while the sweep is really being computed."""
    require_features()
    with _mendable(), working("Trying each number of clusters…", _offer_usual_range) as progress:
        return workspace().sweep(on_run, progress)


def require_analysis() -> Analysis:
    require_features()
    with _mendable(), working("Finding clusters…", _offer_usual_range) as progress:
        return workspace().analysis(progress)


def _offer_usual_range() -> None:
    """A wide range can take minutes, and its own control is not drawn until it is done."""
    space = workspace()
    if space.choices.k_max and space.choices.k_max > FIRST_RANGE:
        back = partial(space.choose, k=None, k_min=1, k_max=None)
        st.button("Stop, and choose the range for me", size="small", on_click=back)


def _offer_sample() -> None:
    st.subheader("No data yet", anchor=False)
    st.write("Try this page on a sample, or bring a table of your own.")
    with st.container(horizontal=True):
        st.button("Use the customers sample", type="primary", on_click=open_sample, args=("customers",))
        if st.button("Upload a file", icon=":material/upload:"):
            st.switch_page("pages/data.py")
    st.stop()


@contextmanager
def _mendable() -> Iterator[None]:
    try:
        yield
    except InputError as error:
        st.error(literal(str(error)))
        with st.container(horizontal=True):
            if st.button("Choose columns", type="primary"):
                st.switch_page("pages/data.py")
            st.button("Reset the clustering settings", on_click=workspace().reset_choices)
        st.stop()
