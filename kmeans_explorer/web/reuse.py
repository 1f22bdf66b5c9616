"""Saved models in the app: what an open one is doing, and how a new file compares with the old."""

import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.model import Identical, is_original, model_notes
from kmeans_explorer.saved import Model
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.widgets import number_column
from kmeans_explorer.wording import counted


def model_notice(closable: bool = False) -> None:
    space = state.workspace()
    if not (model := space.model):
        return
    about = f"The model of {literal(model.file_name)} ({counted(len(model.centers), 'cluster')})"
    with st.container(horizontal=True, vertical_alignment="center"):
        if not space.model_in_force:
            st.info(f"{about} is open. Upload that file to restore the analysis, or a new one to label it.")
        elif is_original(model, state.require_analysis()):
            st.success(f"Analysis restored. {Identical()}", icon=":material/verified:")
        else:
            st.info(f"{about} has labelled {literal(space.table.name)}.", icon=":material/label:")
        if closable:
            st.button("Close the model", on_click=space.close_model)


def then_and_now(analysis: Analysis, model: Model) -> None:
    sizes = analysis.run.sizes
    share = st.column_config.ProgressColumn(format="percent", step=0.001, min_value=0, max_value=1)
    comparison = {
        "Cluster": range(1, len(sizes) + 1),
        "Name": analysis.names,
        "Rows then": model.sizes,
        "Rows now": sizes,
        "Share then": model.shares,
        "Share now": sizes / sizes.sum(),
    }
    config = {heading: share if "Share" in heading else number_column() for heading in comparison if heading != "Name"}
    st.dataframe(comparison, hide_index=True, row_height=30, column_config=config)
    st.caption(" ".join(literal(str(note)) for note in (*model_notes(analysis), *analysis.features.notes)))
