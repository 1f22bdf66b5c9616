"""Export: the labelled table, a report, a model for next time, and code that repeats the analysis."""

import io

import streamlit as st

from kmeans_explorer.export import preview, write_labelled
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import dump_model, is_original, model_of
from kmeans_explorer.outputs import EXTRAS, Output
from kmeans_explorer.report import report_page
from kmeans_explorer.reproduce import command_line, download_name, needs_model, python_snippet
from kmeans_explorer.tables import Format, writing_notes
from kmeans_explorer.web import loading, reuse, state, widgets
from kmeans_explorer.web.downloads import download_button
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.header import page_header

FORMATS: dict[Format, str] = {"csv": "CSV", "xlsx": "Excel", "parquet": "Parquet"}

analysis = state.require_analysis()
table = analysis.table

page_header("Export", analysis).caption(literal(table.name))
reuse.model_notice()
if analysis.model and not is_original(analysis.model, analysis):
    reuse.then_and_now(analysis, analysis.model)

with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
    format = st.segmented_control(
        "Format", list(FORMATS), format_func=FORMATS.__getitem__, required=True, **widgets.kept("format", "csv")
    )
    extras = st.pills(
        "Also add",
        list(EXTRAS),
        format_func=EXTRAS.__getitem__,
        selection_mode="multi",
        help="Distances are in scaled units. The margin is how much further away the runner-up's centre is: "
        "near zero, the row could go either way.",
        wrap=True,
        **widgets.kept("extras", []),
    )


def labelled_file() -> bytes:
    sink = io.BytesIO()
    write_labelled(analysis, format, sink, extras)
    return sink.getvalue()


try:
    notes = tuple(map(str, state.cached(writing_notes, table, format)))
    refused = False
except ValueError as error:
    notes, refused = (str(error),), True
with st.container(horizontal=True, vertical_alignment="center"):
    download_button(
        "Download labelled data",
        labelled_file,
        download_name(analysis, f"labelled.{format}"),
        type="primary",
        disabled=refused,
    )
    st.caption(literal(" ".join(notes) or f"All {table.rows:,} rows, every cell as it was typed."))
# The grid's own download button would save only the rows of the preview.
st.html("<style>.st-key-preview [data-testid=stElementToolbar] { display: none; }</style>")
st.container(key="preview").dataframe(
    preview(analysis, Output(tuple(extras))),
    hide_index=True,
    height=200,
    placeholder="",
    column_config={"cluster": widgets.number_column()},
    alt="The first rows of the labelled data",
)

report, model = st.columns(2, border=True)
with report:
    st.subheader("Report", anchor=False)
    st.write("One page with the charts, the clusters and the method. It opens in any browser, offline.")
    download_button("Download report", lambda: report_page(analysis), download_name(analysis, "report.html"))
    with st.expander("Methods paragraph"):
        st.code(methods_paragraph(analysis), language=None, wrap_lines=True)
    with st.expander("Repeat it in code"):
        st.code(command_line(analysis), language="bash", wrap_lines=True)
        st.code(python_snippet(analysis), language="python")
        st.caption("Run either in a folder that holds the data" + (" and the model." if needs_model(analysis) else "."))
        if loaded := state.workspace().loaded:
            source = loaded.source
            download_button("Download the data as it came", lambda: source.data, table.name)
with model:
    st.subheader("Model", anchor=False)
    st.write("The scaling, centres and names, without your rows. Upload it on the Data page to pick up from here.")
    download_button("Save model", lambda: dump_model(model_of(analysis)), download_name(analysis, "model.json"))
    loading.refusal(labelling=True)
    loading.uploader("Label a new file with these clusters. It replaces the open file.", labelling=True)
