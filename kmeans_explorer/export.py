"""The user's own table back, with each row's cluster."""

import math
from collections.abc import Collection, Sequence
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

import kmeans_core
from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.projection import principal_view
from kmeans_explorer.tables import Format, write_table

EXTRAS = {
    "name": "Cluster name",
    "distance": "Distance to its centre",
    "runner-up": "Runner-up cluster",
    "margin": "Margin over the runner-up",
    "pca": "PCA coordinates",
}
PREVIEW_ROWS = 50
PREVIEW_COLUMNS = 30


def write_labelled(analysis: Analysis, format: Format, sink: BinaryIO, extras: Collection[str] = ()) -> tuple[str, ...]:
    """Returns notes on what had to be changed to write the file."""
    sheets = {"Centres": _centres_sheet(analysis), "Method": _method_sheet(analysis)} if format == "xlsx" else {}
    return write_table(analysis.table, added_columns(analysis, extras, analysis.table.rows), format, sink, sheets)


def preview(analysis: Analysis, extras: Collection[str]) -> pa.Table:
    """The top left corner of the export, with the added columns first so that they show without scrolling."""
    table = analysis.table
    rows = min(table.rows, PREVIEW_ROWS)
    added = added_columns(analysis, extras, rows)
    own = {
        f"{column.name} (yours)" if column.name in added else column.name: pa.array(column.text(range(rows)))
        for column in table.columns[:PREVIEW_COLUMNS]
    }
    return pa.table(added | own)


def added_columns(analysis: Analysis, extras: Collection[str], rows: int) -> dict[str, pa.Array]:
    """A value for each of the table's first `rows` rows. One that was left out has only its note."""
    features, run = analysis.features, analysis.run
    clustered = slice(np.searchsorted(features.rows, rows))
    labels, points = run.labels[clustered], features.matrix[clustered]

    def by_row(values: NDArray[Any], known: bool = True) -> pa.Array:
        column, present = np.zeros(rows, values.dtype), np.zeros(rows, bool)
        column[features.rows[clustered]], present[features.rows[clustered]] = values, known
        return pa.array(column, mask=~present)

    def lengths(values: Floats, known: bool = True) -> pa.Array:
        # Beyond about seven digits of a typical distance there is only noise, which would fill the file.
        typical = math.sqrt(run.inertia / len(run.labels))
        return by_row(values.round(max(0, 6 - math.floor(math.log10(typical)))) if typical else values, known)

    added = {"cluster": by_row(labels.astype(np.int32) + 1)}
    if "name" in extras:
        added["cluster_name"] = pa.array(analysis.names).take(by_row(labels))
    if {"distance", "runner-up", "margin"} & {*extras}:
        _, distance, runner_up, runner_up_distance = kmeans_core.two_nearest(points, run.centers)
        if "distance" in extras:
            added["cluster_distance"] = lengths(distance)
        if "runner-up" in extras:
            added["cluster_runner_up"] = by_row(runner_up.astype(np.int32) + 1, known=run.k > 1)
        if "margin" in extras:
            added["cluster_margin"] = lengths(runner_up_distance - distance, known=run.k > 1)
    if "pca" in extras:
        added["cluster_pc1"], added["cluster_pc2"] = map(lengths, principal_view(features).apply(points).T)
    if analysis.far_rows is not None:
        added["cluster_far"] = pa.array(["no", "yes"]).take(by_row(analysis.far_rows[clustered].astype(np.int8)))
    if (notes := features.row_notes()) is not None:
        added["cluster_note"] = notes[:rows]
    return added


def _centres_sheet(analysis: Analysis) -> Sequence[Sequence[object]]:
    rows = zip(analysis.names, analysis.run.sizes.tolist(), analysis.original_centers.tolist(), strict=True)
    return [
        ["Cluster", "Name", "Rows", *analysis.features.names],
        *([number, name, size, *centre] for number, (name, size, centre) in enumerate(rows, 1)),
    ]


def _method_sheet(analysis: Analysis) -> Sequence[Sequence[object]]:
    return [["Method"], [methods_paragraph(analysis)]]
