"""Bring a table, see how it was read, and choose the columns to cluster on."""

import pandas as pd
import streamlit as st

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, distance_shares
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import Table
from kmeans_explorer.web import column_advice, column_editor, loading
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.header import next_step
from kmeans_explorer.web.reuse import model_notice
from kmeans_explorer.web.state import cached, workspace
from kmeans_explorer.web.workspace import Loaded
from kmeans_explorer.wording import counted

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
NOTES_SHOWN = 2


def welcome() -> None:
    st.title("K-Means Explorer", anchor=False)
    st.write("Upload a table, see how many groups it holds, watch k-means find them, and leave with labelled data.")
    own, samples = st.columns(2, gap="large")
    with own:
        st.subheader("Bring your data", anchor=False)
        loading.uploader("A CSV, text, Excel or Parquet file, or a saved model")
        loading.paste_box()
    with samples:
        st.subheader("Or try a sample", anchor=False)
        for key, sample in SAMPLES.items():
            with st.container(horizontal=True, wrap=False, vertical_alignment="center"):
                if loading.sample_button(key, width=130, type="primary" if key == "customers" else "secondary"):
                    st.switch_page("pages/choose_k.py")
                st.caption(sample.about, wrap=True)


def heading(loaded: Loaded, ready: bool) -> None:
    table = loaded.table
    with st.container(horizontal=True, vertical_alignment="center"):
        st.title(literal(table.name), anchor=False, width="content")
        st.caption(f"{counted(table.rows, 'row')}, {counted(len(table.columns), 'column')}")
        if ready:
            next_step("export" if workspace().model_in_force else "choose_k")
    if loaded.source.sample:
        st.caption(SAMPLES[loaded.source.sample].about)
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(literal(table.summary), width="content")
        loading.reading_options("Reading options", loaded.source, loaded.options, table)
    many = len(table.notes) > NOTES_SHOWN
    if table.notes:
        with st.expander(f"{len(table.notes)} notes on this file") if many else st.container(gap=None):
            for note in table.notes:
                st.caption(f":material/info: {literal(str(note))}")


def preview(table: Table) -> None:
    rows, columns = range(min(table.rows, PREVIEW_ROWS)), table.columns[:PREVIEW_COLUMNS]
    cells = pd.DataFrame({column.name: column.text(rows) for column in columns})
    st.dataframe(cells.set_axis([row + 1 for row in rows]), row_height=30, alt="The first rows of the table")
    if cells.shape != (table.rows, len(table.columns)):
        st.caption(f"The first {counted(len(rows), 'row')} of {counted(len(columns), 'column')}.")


def other_data() -> None:
    loading.uploader("Open another file")
    with st.container(horizontal=True, gap="small"):
        with st.popover("Paste cells", type="tertiary"):
            loading.paste_box()
        with st.popover("Samples", type="tertiary"):
            for key in SAMPLES:
                if loading.sample_button(key, width="stretch"):
                    st.rerun()


def review(loaded: Loaded) -> None:
    features: Features | None = None
    shares, problem = {}, ""
    try:
        features = workspace().features()
        shares = cached(distance_shares, features)
    except InputError as error:
        problem = str(error)

    heading(loaded, ready=not problem)
    with st.container():  # always there, so that the editor below keeps its place and its scroll position
        if problem:
            st.error(literal(problem))
            column_advice.advice(loaded, None)
    main, side = st.columns([3, 1], gap="medium")
    with main:
        column_editor.column_picker(loaded)
        columns_tab, rows_tab = st.tabs(["Columns", "Preview"])
        with columns_tab:
            column_editor.audit_table(loaded, shares)
        with rows_tab:
            preview(loaded.table)
    with side:
        with st.container():
            column_editor.preparation_controls(loaded)
            if features:
                column_advice.advice(loaded, features)
        other_data()


with st.container():
    model_notice(closable=True)
    loading.refusal()
if loaded := workspace().loaded:
    review(loaded)
else:
    welcome()
