"""Getting a table in: an upload, pasted cells or a sample, and how it is read."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from kmeans_explorer.errors import InputError
from kmeans_explorer.model import model_of
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import DECIMALS, ENCODINGS, SEPARATORS, AmbiguityError, ReadOptions, Table
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.memory import take_upload
from kmeans_explorer.web.widgets import bound
from kmeans_explorer.web.workspace import Source

REFUSED = "refused_file"
OPENED = "files_opened"


@dataclass(frozen=True)
class Refused:
    """A file that could not be opened, kept so that it can be tried with other options."""

    source: Source
    options: ReadOptions
    labelling: bool  # it was to be labelled with the open file's clusters
    message: str
    question: tuple[str, dict[str, str]] | None  # the option that would settle it, and its choices


def uploader(label: str, labelling: bool = False) -> None:
    # A new key empties the widget, so that the same file can be dropped again.
    key = f"upload_{st.session_state.get(OPENED, 0)}"

    def opened() -> None:
        if isinstance(file := st.session_state[key], UploadedFile):
            st.session_state[OPENED] = st.session_state.get(OPENED, 0) + 1
            _open(Source(file.name, take_upload(file)), ReadOptions(), labelling)

    # Any name is let through: tables come with all kinds of endings, and the reader judges by the content.
    st.file_uploader(label, key=key, on_change=opened)


def paste_box() -> None:
    def pasted() -> None:
        _open(Source("Pasted cells", st.session_state["pasted"].encode()), ReadOptions())

    with st.form("paste", border=False, clear_on_submit=True):
        st.text_area("Cells pasted from a spreadsheet", height=110, key="pasted")
        st.form_submit_button("Use these cells", on_click=pasted)


def sample_button(key: str, **look: Any) -> bool:
    clicked = st.button(SAMPLES[key].title, key=f"sample_{key}", **look)
    if clicked:
        st.session_state.pop(REFUSED, None)
        state.open_sample(key)
    return clicked


def refusal(labelling: bool = False) -> None:
    """Says why the last file was not opened, and offers what might open it."""
    refused: Refused | None = st.session_state.get(REFUSED)
    if not refused or refused.labelling != labelling:
        return
    (st.warning if refused.question else st.error)(literal(refused.message))
    with st.container(horizontal=True, vertical_alignment="center"):
        if refused.question:
            option, choices = refused.question
            for value, label in choices.items():
                answer: dict[str, Any] = {option: value}
                settled = replace(refused.options, **answer)
                retry = partial(_open, refused.source, settled, labelling)
                st.button(literal(label.capitalize()), key=f"answer_{value}", on_click=retry)
        elif not refused.source.name.lower().endswith(".json"):
            reading_options("Read it another way", refused.source, refused.options, labelling=labelling)
            if state.workspace().model and not labelling:
                st.button("Open it without the model", on_click=_open_without_model, args=(refused,))
        st.button("Dismiss", type="tertiary", on_click=st.session_state.pop, args=(REFUSED, None))
        if state.workspace().loaded:
            st.caption("The open file is unchanged.")


def reading_options(
    label: str, source: Source, options: ReadOptions, table: Table | None = None, labelling: bool = False
) -> None:
    """`table` is what these options gave, if they gave one."""
    found = table.reading if table else ReadOptions()

    def option(field: str, **resets: Any) -> dict[str, Any]:
        def change(value: Any) -> None:
            _open(source, replace(options, **{field: value}, **resets), labelling)

        return bound(f"{label}_{field}", getattr(options, field), change)

    def menu(title: str, field: str, labels: dict[str, str], **resets: Any) -> None:
        chosen = getattr(options, field) is None and labels.get(getattr(found, field))
        automatic = f"Automatic: {chosen}" if chosen else "Automatic"
        st.selectbox(
            title, labels, format_func=labels.__getitem__, index=None, placeholder=automatic, **option(field, **resets)
        )

    with st.popover(label, icon=":material/tune:", type="tertiary"):
        if table and len(table.sheets) > 1:
            menu("Sheet", "sheet", {sheet: sheet for sheet in table.sheets}, header_row=None)
        if not table or found.encoding:
            menu("Encoding", "encoding", ENCODINGS)
            menu("Separator", "separator", SEPARATORS)
        menu("Decimal mark", "decimal", DECIMALS)
        if not table or found.header_row is not None:
            st.number_input(
                "Header row (0 for none)",
                min_value=0,
                value=None,
                placeholder=f"Automatic: {found.header_row}" if table else "Automatic",
                **option("header_row"),
            )
        st.toggle("Treat codes such as -999 as missing", **option("missing_codes"))


def _open_without_model(refused: Refused) -> None:
    state.workspace().close_model()
    _open(refused.source, refused.options)


def _open(source: Source, options: ReadOptions, labelling: bool = False) -> None:
    st.session_state.pop(REFUSED, None)
    earlier_model = state.workspace().model
    try:
        with st.spinner("Reading the file…", show_time=True):
            model = model_of(state.workspace().analysis()) if labelling else None
            state.open_file(source.name, source.data, options, model)
    except InputError as error:
        question = (error.option, error.choices) if isinstance(error, AmbiguityError) else None
        waiting = state.workspace().model not in (None, earlier_model)  # opened, though it does not suit the open file
        message = str(error) if waiting or source.name in str(error) else f"{source.name} was not opened. {error}"
        st.session_state[REFUSED] = Refused(source, options, labelling, message, question)
