"""The Export page's choices about the labelled file, and what that file will hold."""

import numpy as np
import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.outputs import EXTRAS, Extra, Output
from kmeans_explorer.tables import Format
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.links import linked
from kmeans_explorer.web.widgets import kept
from kmeans_explorer.wording import counted

FORMATS: dict[Format, str] = {"csv": "CSV", "xlsx": "Excel", "parquet": "Parquet"}
ADDED: dict[Extra, str] = {"name": "Cluster name", **EXTRAS}


def output_controls(analysis: Analysis) -> tuple[Format, Output]:
    lines = False
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        format = st.segmented_control(
            "Format", list(FORMATS), format_func=FORMATS.__getitem__, required=True, **linked("format", "csv", FORMATS)
        )
        if analysis.features.row_of_line is not None:
            each = {False: f"One for each {literal(analysis.features.recipe.group_by or '')}", True: "Every line"}
            lines = st.segmented_control(
                "Rows", list(each), format_func=each.__getitem__, required=True, **linked("lines", False)
            )
        added = st.pills(
            "Beside the cluster's number, add",
            list(ADDED),
            format_func=ADDED.__getitem__,
            selection_mode="multi",
            help="The runner-up is the second nearest cluster, and the margin is how much further away it is: "
            "near zero, the row could go either way. Distances are in scaled units, or kilometres for places. "
            "PCA coordinates place each row on a flat map of all the columns, for a chart of your own.",
            wrap=True,
            **kept("added", ["name"]),
        )
    extras = tuple(extra for extra in EXTRAS if extra in added)
    return format, Output(extras, with_names="name" in added, lines=lines)


def row_counts(analysis: Analysis, output: Output) -> str:
    features = analysis.features
    noun, written, labelled = "row", analysis.table.rows, len(features.rows)
    if output.lines and features.row_of_line is not None:
        noun, written = "line", analysis.source.rows
        labelled = int(np.isin(features.row_of_line, features.rows).sum())
    if labelled == written:
        return f"{counted(written, noun)}, each with its cluster."
    return (
        f"{counted(written, noun)}: {labelled:,} with a cluster and {written - labelled:,} without. "
        "The column cluster_note says why."
    )
