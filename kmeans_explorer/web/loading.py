"""Getting a table in: an upload, pasted cells or a sample, and what to do when one is refused."""

from copy import copy
from functools import partial
from typing import Any

import streamlit as st

from kmeans_explorer.errors import InputError
from kmeans_explorer.limits import MAX_FILE_BYTES
from kmeans_explorer.model import load_model, model_of
from kmeans_explorer.tables import AmbiguityError, ReadOptions, Table
from kmeans_explorer.web.feedback import answer_buttons, literal
from kmeans_explorer.web.internals import take_upload
from kmeans_explorer.web.memory import NoRoomError
from kmeans_explorer.web.opening import UnusableTableError
from kmeans_explorer.web.reading_menu import reading_menu
from kmeans_explorer.web.state import sample_source, workspace
from kmeans_explorer.web.visitors import VISITORS
from kmeans_explorer.web.work import Refused, Source

OPENED = "files_opened"
LARGEST_MB = max(1, min(MAX_FILE_BYTES, VISITORS.max_bytes) // 1_000_000)  # the browser sends nothing larger


def uploader(label: str, labelling: bool = False, **look: Any) -> None:
    # A new key empties the widget, so that the same file can be dropped again.
    key = f"upload_{st.session_state.get(OPENED, 0)}"

    def opened() -> None:
        if file := st.session_state[key]:
            st.session_state[OPENED] = st.session_state.get(OPENED, 0) + 1
            open_source(Source(file.name, take_upload(file)), labelling=labelling)

    # Any name is let through: tables come with all kinds of endings, and the reader judges by the content.
    st.file_uploader(label, key=key, on_change=opened, max_upload_size=LARGEST_MB, **look)


def paste_box() -> None:
    def pasted() -> None:
        open_source(Source("Pasted cells", st.session_state["pasted"].encode()))

    with st.form("paste", border=False, clear_on_submit=True):
        st.text_area("Cells pasted from a spreadsheet", height=110, key="pasted")
        st.form_submit_button("Use these cells", on_click=pasted)


def open_sample(key: str) -> None:
    open_source(sample_source(key))


def reading_options(label: str, source: Source, options: ReadOptions, table: Table | None = None) -> None:
    """`table` is what these options gave."""
    reading_menu(label, options, table, partial(open_source, source))


def refusal(labelling: bool = False) -> None:
    """Says why the last file was not opened, and offers what might open it."""
    space = workspace()
    if not (refused := space.refused) or refused.labelling != labelling:
        return
    error, name = refused.error, refused.name
    about_waiting_model = _is_model(name) and space.work.waiting
    message = str(error) if about_waiting_model or name in str(error) else f"{name} was not opened. {error}"
    (st.warning if isinstance(error, AmbiguityError) else st.error)(literal(message))
    with st.container(horizontal=True, vertical_alignment="center"):
        if refused.source and isinstance(error, AmbiguityError):
            answer_buttons(error, lambda settled: _try_again(refused.options.updated(settled)), key="answer")
        elif refused.source:
            reading_menu("Read it another way", refused.options, None, _try_again)
            if isinstance(error, UnusableTableError) or (space.model and not labelling):
                label = "Open it anyway" if isinstance(error, UnusableTableError) else "Open it without the model"
                st.button(label, on_click=_try_again, args=(refused.options, True))
        st.button("Dismiss", key="dismiss_refusal", type="tertiary", on_click=setattr, args=(space, "refused", None))
        if space.loaded:
            st.caption("The open file is unchanged.")


def open_source(
    source: Source, options: ReadOptions | None = None, labelling: bool = False, as_it_is: bool = False
) -> None:
    """Opens a table or a saved model, or else leaves the reason for `refusal` to show."""
    space, options = workspace(), options or ReadOptions()
    space.refused = None
    with st.spinner("Reading the file…", show_time=True):
        try:
            if _is_model(source.name):
                space.open_model(load_model(source.data, source.name))
            elif as_it_is:
                space.load_as_it_is(source, options)
            else:
                space.load(source, options, model_of(space.analysis()) if labelling else None)
        except InputError as error:
            worth_keeping = not (_is_model(source.name) or isinstance(error, NoRoomError))
            # A copy, because the error's traceback holds all that was read.
            space.refused = Refused(copy(error), source.name, source if worth_keeping else None, options, labelling)


def _try_again(options: ReadOptions, as_it_is: bool = False) -> None:
    if (refused := workspace().refused) and refused.source:
        open_source(refused.source, options, refused.labelling, as_it_is)


def _is_model(name: str) -> bool:
    return name.lower().endswith(".json")
