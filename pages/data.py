"""Bring a table, see how it was read and prepared, and choose the columns to cluster on."""

from importlib.resources import files

import pandas as pd
import streamlit as st

from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, advise, clustered_table
from kmeans_explorer.notes import Note
from kmeans_explorer.remarks import notes_that_matter
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import AmbiguityError, Table
from kmeans_explorer.web import loading
from kmeans_explorer.web.column_advice import show_advice
from kmeans_explorer.web.column_editor import audit_table, column_picker
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.page_header import next_step
from kmeans_explorer.web.preparation_panel import preparation_panel
from kmeans_explorer.web.reuse import model_notice
from kmeans_explorer.web.state import ask, cached, workspace
from kmeans_explorer.web.welcome import welcome
from kmeans_explorer.web.work import Loaded
from kmeans_explorer.wording import counted

PREVIEW_ROWS, PREVIEW_COLUMNS = 200, 100
NOTES_SHOWN = 2


def heading(loaded: Loaded, notes: tuple[Note, ...], ready: bool) -> None:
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
    many = len(notes) > NOTES_SHOWN
    if notes:
        with st.expander(f"{len(notes)} notes on this file") if many else st.container(gap=None):
            for note in notes:
                st.caption(f":material/info: {literal(str(note))}")


def preview(table: Table) -> None:
    rows, columns = range(min(table.rows, PREVIEW_ROWS)), table.columns[:PREVIEW_COLUMNS]
    cells = pd.DataFrame({column.name: column.text(rows) for column in columns}, index=[row + 1 for row in rows])
    st.dataframe(cells, row_height=30, height=520 if len(rows) > 16 else "content", alt="The first rows of the table")
    if cells.shape != (table.rows, len(table.columns)):
        st.caption(f"The first {counted(len(rows), 'row')} of {counted(len(columns), 'column')}.")


def other_data() -> None:
    loading.uploader("Open another file")
    with st.container(horizontal=True, gap="small"):
        with st.popover("Paste cells", type="tertiary"):
            loading.paste_box()
        with st.popover("Samples", type="tertiary"):
            for key, sample in SAMPLES.items():
                st.button(sample.title, key=f"sample_{key}", on_click=loading.open_sample, args=(key,), width="stretch")


def review(loaded: Loaded) -> None:
    space, table, problem = workspace(), loaded.table, None
    features: Features | None = None
    try:
        table = clustered_table(loaded.table, space.recipe)
        features = space.features()
    except InputError as error:
        problem = error
    # Following any advice would close a saved model.
    advice = () if space.model_in_force else cached(advise, loaded.table, space.recipe, features)
    urgent = any(map(space.awaits_answer, advice))

    heading(loaded, notes_that_matter(table, space.recipe), ready=not (problem or urgent))
    with st.container(gap="xsmall"):  # always there, so that the editor below keeps its place and its scroll position
        if isinstance(problem, AmbiguityError):
            ask(problem)
        elif problem and not any(each.urgent for each in advice):
            st.error(literal(str(problem)))
        show_advice(advice, can_go_on=not problem)
    main, side = st.columns([5, 2], gap="medium")
    with main:
        column_picker(table)
        columns_tab, rows_tab = st.tabs(["Columns", "Preview"], key="data_view", on_change="rerun")
        with columns_tab:
            audit_table(table, features)
        if rows_tab.open:
            with rows_tab:
                preview(table)
    with side:
        preparation_panel(loaded.table, table, features)
        other_data()


st.html(f"<style>{files('kmeans_explorer.web').joinpath('data_page.css').read_text('utf-8')}</style>")
with st.container():
    model_notice(closable=True)
    loading.refusal()
if loaded := workspace().loaded:
    review(loaded)
else:
    welcome()
