"""Saved models in the app: what an open one is doing, and how a new file compares with the old."""

from typing import Literal

import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.model import Drifted, Identical, drift_of, is_original, model_notes
from kmeans_explorer.saved import Model
from kmeans_explorer.web import state
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.wording import counted, number, percent

ROW_HEIGHT, ROWS_SHOWN = 30, 6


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
    clusters, columns = st.columns(2)
    with clusters:
        _sizes(analysis, model)
    with columns:
        _drift(analysis)
    notes = [*model_notes(analysis), *analysis.features.notes]
    if drifts := [note for note in notes if isinstance(note, Drifted)]:
        st.warning(literal(" ".join(map(str, drifts))))
    st.caption(literal(" ".join(str(note) for note in notes if not isinstance(note, Drifted))))


def _sizes(analysis: Analysis, model: Model) -> None:
    sizes = analysis.run.sizes
    comparison = {
        "Cluster": [f"{place} {name}" for place, name in enumerate(analysis.names, 1)],
        "Rows then": [f"{size:,}" for size in model.sizes],
        "Rows now": [f"{size:,}" for size in sizes],
        "Share then": [percent(share) for share in model.shares],
        "Share now": [percent(share) for share in sizes / sizes.sum()],
    }
    _grid(comparison, "The size of each cluster, then and now")


def _drift(analysis: Analysis) -> None:
    """The largest shift comes first."""
    if drifts := drift_of(analysis):
        comparison = {
            "Column": [each.name for each in drifts],
            "Mean then": [number(each.then, each.deviation) for each in drifts],
            "Mean now": [number(each.now, each.deviation) for each in drifts],
            "Shift, in deviations": [f"{each.shift:+z.1f}" + " (notable)" * each.notable for each in drifts],
        }
        _grid(comparison, "The mean of each column, then and now")


def _grid(columns: dict[str, list[str]], about: str) -> None:
    is_long = len(next(iter(columns.values()))) > ROWS_SHOWN
    height: int | Literal["content"] = (ROWS_SHOWN + 1) * ROW_HEIGHT + ROW_HEIGHT // 2 if is_long else "content"
    st.dataframe(columns, hide_index=True, row_height=ROW_HEIGHT, height=height, alt=about)
