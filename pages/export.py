"""Export: the labelled table, a report, a model for next time, and code that repeats the analysis."""

import io
from dataclasses import asdict

import streamlit as st

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.export import preview, write_labelled
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import dump_model, is_original, model_of
from kmeans_explorer.outputs import Output
from kmeans_explorer.report import report_page
from kmeans_explorer.reproduce import command_line, download_name, needs_model, python_snippet
from kmeans_explorer.shells import Shell
from kmeans_explorer.tables import Format, writing_notes
from kmeans_explorer.web import loading, reuse, state
from kmeans_explorer.web.downloads import download_button
from kmeans_explorer.web.feedback import literal
from kmeans_explorer.web.output_controls import output_controls, row_counts
from kmeans_explorer.web.page_header import page_header
from kmeans_explorer.web.widgets import kept, number_column

SHELLS: dict[Shell, str] = {"posix": "macOS or Linux", "powershell": "Windows PowerShell"}
STYLES = """<style>
/* The grid's own download button would save only the rows of the preview. */
.st-key-preview [data-testid=stElementToolbar] { display: none; }
/* It is prose, and is in a code block only for the copy button. */
.st-key-methods :is(pre, code) { font-family: inherit !important; font-size: 1rem !important; }
.st-key-methods pre { padding-right: 3rem !important; }
</style>"""


def labelled_data(analysis: Analysis, format: Format, output: Output) -> None:
    def build() -> bytes:
        sink = io.BytesIO()
        write_labelled(analysis, format, sink, **asdict(output))
        return sink.getvalue()

    try:
        notes = state.cached(writing_notes, analysis.source if output.lines else analysis.table, format)
        said, refused = " ".join([row_counts(analysis, output), *map(str, notes)]), False
    except InputError as error:
        said, refused = str(error), True
    with st.container(horizontal=True, vertical_alignment="center"):
        name = download_name(analysis, f"labelled.{format}")
        download_button("Download labelled data", build, name, type="primary", disabled=refused)
        st.caption(literal(said))
    st.container(key="preview").dataframe(
        state.cached(preview, analysis, output),
        hide_index=True,
        height=185,
        row_height=30,
        placeholder="",
        column_config={"cluster": number_column()},
        alt="The first rows of the labelled data",
    )


def model_button(label: str, analysis: Analysis) -> None:
    download_button(label, lambda: dump_model(model_of(analysis)), download_name(analysis, "model.json"))


def code(analysis: Analysis, format: Format, output: Output) -> None:
    usual = "powershell" if "Windows" in st.context.headers.get("User-Agent", "") else "posix"
    shell = st.radio(
        "This command writes the same file as the download, under a name of its own.",
        list(SHELLS),
        format_func=SHELLS.__getitem__,
        horizontal=True,
        **kept("shell", usual),
    )
    language = "bash" if shell == "posix" else shell
    st.code(command_line(analysis, output, format, shell), language=language, wrap_lines=True)
    st.code(python_snippet(analysis), language="python")
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption("Run either in a folder that holds:", width="content")
        if loaded := state.workspace().loaded:
            download_button("The data as it came", lambda: loaded.source.data, analysis.source.name)
        if needs_model(analysis):
            model_button("The model", analysis)


analysis = state.require_analysis()
st.html(STYLES)
page_header("Export", analysis).caption(literal(analysis.source.name))
with st.container():
    loading.refusal(labelling=True)
    reuse.model_notice()
    if analysis.model and not is_original(analysis.model, analysis):
        reuse.then_and_now(analysis, analysis.model)

format, output = output_controls(analysis)
labelled_data(analysis, format, output)

report, model = st.columns(2, border=True)
with report:
    st.subheader("Report", anchor=False)
    st.write("The findings, charts and method, for any browser or for print.")
    download_button("Download report", lambda: report_page(analysis), download_name(analysis, "report.html"))
with model:
    st.subheader("Model", anchor=False)
    st.write("The settings, centres and names, without your rows. Upload it to pick up from here.")
    with st.container(horizontal=True):
        model_button("Save model", analysis)
        # A key for each file, so that it closes once the next has come.
        with st.popover("Label a new file", icon=":material/upload:", key=f"label_after_{analysis.source.digest}"):
            loading.uploader("It gets these very clusters, and takes the open file's place.", labelling=True)

if (methods := st.expander("Methods paragraph", key="methods", on_change="rerun")).open:
    methods.code(state.cached(methods_paragraph, analysis), language=None, wrap_lines=True)
with st.expander("Repeat it in code"):
    code(analysis, format, output)
