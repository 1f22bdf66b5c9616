"""What `explore` returns."""

import os
from dataclasses import dataclass
from functools import cached_property
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from kmeans_explorer.analysis import Analysis, Plan, Stages, build_analysis
from kmeans_explorer.errors import InputError
from kmeans_explorer.explorer.keywords import check_keywords
from kmeans_explorer.explorer.pandas_data import (
    Data,
    File,
    as_frame,
    label_series,
    read_data,
    source_labels,
    table_labels,
)
from kmeans_explorer.export import labelled, write_with_clusters
from kmeans_explorer.features import AllLeftOutError
from kmeans_explorer.files import all_or_nothing, check_outputs, format_of
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import dump_model, model_of
from kmeans_explorer.outputs import Output
from kmeans_explorer.profiles import profile_table
from kmeans_explorer.remarks import remarks_on
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table, stored_cells, table_of_frame
from kmeans_explorer.wording import counted, listed, percent, shortened

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


SHOWN_CLUSTERS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Clusters are numbered from 0, largest first. Files, figures and reports number them from 1, for people."""

    analysis: Analysis
    _frame: pd.DataFrame | None  # the data as given, unless that was a file
    _path: Path | None

    @property
    def k(self) -> int:
        return self.analysis.run.k

    @property
    def names(self) -> tuple[str, ...]:
        return self.analysis.names

    @cached_property
    def labels(self) -> "pd.Series[int]":
        """On the data's own index; missing for a row that was left out. A log's line has its customer's."""
        return source_labels(self.analysis, self.analysis.source, self._frame)

    @property
    def table(self) -> pd.DataFrame:
        """The rows that were clustered, with their labels. For a log, one row for each customer, with its measures."""
        table, labels = self.analysis.table, table_labels(self.analysis)
        if self._frame is None or table is not self.analysis.source:
            frame = pd.DataFrame({each.name: stored_cells(each, table.reading).to_pandas() for each in table.columns})
        else:
            frame = self._frame.copy()
        levels = frame.columns.nlevels
        heading = ("cluster", *[""] * (levels - 1)) if levels > 1 else "cluster"
        frame.insert(frame.shape[1], heading, label_series(labels, frame.index), allow_duplicates=True)
        return frame

    @property
    def sizes(self) -> "pd.Series[int]":
        return pd.Series(self.analysis.run.sizes, name="rows").rename_axis("cluster")

    @property
    def centers(self) -> pd.DataFrame:
        """In the columns' own units."""
        columns = list(self.analysis.features.names)
        return pd.DataFrame(self.analysis.original_centers, columns=columns).rename_axis("cluster")

    @cached_property
    def profile(self) -> pd.DataFrame:
        """Every used and describing column by cluster, beside all rows. The most telling come first."""
        return profile_table(self.analysis).frame()

    @property
    def notes(self) -> list[str]:
        """How the data were read and prepared, and any advice."""
        return [self.analysis.source.summary, *map(str, remarks_on(self.analysis))]

    @property
    def methods(self) -> str:
        return methods_paragraph(self.analysis)

    @cached_property
    def model(self) -> Model:
        return model_of(self.analysis)

    def predict(self, new: Data, **reading: Any) -> "pd.Series[int]":
        """Like `labels`, for other rows with the same columns. Each label depends on its own row alone."""
        check_keywords(reading, ReadOptions)
        if not isinstance(new, pd.DataFrame | str | os.PathLike) and self._frame is not None:
            new = as_frame(new, self._frame.columns)
        table, frame = read_data(new, ReadOptions.from_keywords(reading), self.model)
        try:
            return source_labels(build_analysis(table, Plan(model=self.model)), table, frame)
        except AllLeftOutError:
            return source_labels(None, table, frame)

    def elbow(self) -> "Figure":
        """Inertia against k. If k was given, the range is tried now."""
        from kmeans_explorer.charts import elbow_chart

        analysis = self.analysis
        if analysis.plan.mode != "fit":
            raise InputError("There is no elbow: these clusters came from given centres or a saved model.")
        return elbow_chart(analysis.sweep or Stages().sweep(analysis.features, analysis.choices), self.k)

    def map(self) -> "Figure":
        """The rows and centres, on a flat view of the clustered columns."""
        from kmeans_explorer.charts import cluster_map

        analysis = self.analysis
        return cluster_map(analysis.features, analysis.run, analysis.colours, analysis.names)

    def profile_chart(self) -> "Figure":
        """Each cluster's means, with their intervals."""
        from kmeans_explorer.charts import profile_plot

        return profile_plot(profile_table(self.analysis), self.names, self.analysis.colours)

    def replay(self) -> "Page":
        """The run step by step. It contains the plotted rows."""
        from kmeans_explorer.replay import offline_page

        return Page(offline_page(self.analysis))

    def report(self) -> "Page":
        from kmeans_explorer.report import report_page

        return Page(report_page(self.analysis))

    def save_model(self, path: File) -> None:
        _save(path, dump_model(self.model))

    def save_labelled(self, path: File, **output: Any) -> None:
        """The data with each row's cluster, as .csv, .xlsx or .parquet. Keywords are as the flags: `add=["margin"]`."""
        check_keywords(output, Output)
        path = Path(path)
        check_outputs([path], [self._path] if self._path else [])
        table, added = labelled(self.analysis, Output.from_keywords(output))
        with all_or_nothing() as open_output, open_output(path) as sink:
            write_with_clusters(self._with_index(table), added, self.analysis, format_of(path), sink)

    def __repr__(self) -> str:
        sizes = self.analysis.run.sizes
        lines = [
            f"{cluster:>4}  {percent(size / sizes.sum()):>5}  {shortened(name, 70)}"
            for cluster, (size, name) in enumerate(zip(sizes[:SHOWN_CLUSTERS], self.names, strict=False))
        ]
        return "\n".join([self._headline(), *lines, *(["     …"] if self.k > SHOWN_CLUSTERS else [])])

    def _repr_html_(self) -> str:
        sizes = self.sizes
        clusters = pd.DataFrame({"name": self.names, "rows": sizes, "share": (sizes / sizes.sum()).map(percent)})
        return f"<p>{escape(self._headline())}</p>{clusters.to_html(max_rows=SHOWN_CLUSTERS * 2, border=0)}"

    def _with_index(self, table: Table) -> Table:
        """A frame's own index goes into the file too, unless it only counts the rows."""
        frame = self._frame
        if frame is None or table is not self.analysis.source:
            return table
        if not any(frame.index.names) and frame.index.equals(pd.RangeIndex(len(frame))):
            return table
        return table_of_frame(frame.reset_index(allow_duplicates=True), table.name)

    def _headline(self) -> str:
        features, sweep = self.analysis.features, self.analysis.sweep
        clustered = f"{counted(self.k, 'cluster')} of {counted(len(features.rows), 'row')}"
        verdict = f" {sweep.headline}." if sweep else ""
        return f"{clustered}, on {listed(features.used, 5, shortened)}.{verdict}"


@dataclass(frozen=True, repr=False)
class Page:
    """One HTML page that works offline. A notebook shows it."""

    html: str

    def save(self, path: File) -> None:
        _save(path, self.html.encode())

    def _repr_html_(self) -> str:
        look = 'width="100%" height="640" style="border: 0" allowfullscreen'
        return f'<iframe srcdoc="{escape(self.html)}" {look}></iframe>'


def _save(path: File, content: bytes) -> None:
    check_outputs([Path(path)], [])
    with all_or_nothing() as open_output, open_output(Path(path)) as sink:
        sink.write(content)
