"""The user's own table back, with each row's cluster."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.notes import Note, RowNote, RowWords
from kmeans_explorer.outputs import Extra, Output
from kmeans_explorer.profiles import profile_table
from kmeans_explorer.projection import principal_view
from kmeans_explorer.tables import Format, Table, write_table

PREVIEW_ROWS = 50
PREVIEW_COLUMNS = 30


def write_labelled(
    analysis: Analysis, format: Format, sink: BinaryIO, extras: Collection[Extra] = (), **options: Any
) -> tuple[Note, ...]:
    """`options` are the other fields of Output. Returns notes on what had to be changed to write the file."""
    table, added = labelled(analysis, Output(extras=tuple(extras), **options))
    return write_with_clusters(table, added, analysis, format, sink)


def labelled(analysis: Analysis, output: Output) -> tuple[Table, dict[str, pa.Array]]:
    """The table that is written back, and the columns added to it. A log's line gets its customer's."""
    added, owners = added_columns(analysis, output), analysis.features.row_of_line
    if owners is None or not output.lines:
        return analysis.table, added
    by_line = {name: cells.take(pa.array(owners, mask=owners < 0)) for name, cells in added.items()}
    if (owners < 0).any():
        notes = by_line.get("cluster_note", pa.nulls(len(owners), pa.string()))
        by_line["cluster_note"] = pc.if_else(owners < 0, f"Left out: no {analysis.features.recipe.group_by}", notes)
    return analysis.source, by_line


def write_with_clusters(
    table: Table, added: Mapping[str, pa.Array], analysis: Analysis, format: Format, sink: BinaryIO
) -> tuple[Note, ...]:
    """A workbook also gets sheets that describe the clusters."""
    return write_table(table, added, format, sink, _sheets(analysis) if format.lower() == "xlsx" else {})


def preview(analysis: Analysis, output: Output) -> pa.Table:
    """The top left corner of the export, with the added columns first so that they show without scrolling."""
    table, added = labelled(analysis, output)
    rows = min(table.rows, PREVIEW_ROWS)
    added = {name: cells[:rows] for name, cells in added.items()}
    own = {
        f"{column.name} (yours)" if column.name in added else column.name: pa.array(column.text(range(rows)))
        for column in table.columns[:PREVIEW_COLUMNS]
    }
    return pa.table(added | own)


def added_columns(analysis: Analysis, output: Output) -> dict[str, pa.Array]:
    """A value for each of the table's rows. One that was left out has only its note."""
    features, run, extras = analysis.features, analysis.run, output.extras
    rows = analysis.table.rows

    def by_row(values: NDArray[Any], known: bool = True) -> pa.Array:
        column, present = np.zeros(rows, values.dtype), np.zeros(rows, bool)
        column[features.rows], present[features.rows] = values, known
        return pa.array(column, mask=~present)

    def lengths(values: Floats, known: bool = True) -> pa.Array:
        # Beyond about seven digits of a typical distance there is only noise, which would fill the file.
        typical = math.sqrt(run.inertia / run.weights.sum())
        return by_row(values.round(max(0, 6 - math.floor(math.log10(typical)))) if typical else values, known)

    added = {"cluster": by_row(run.labels.astype(np.int32) + 1)}
    if output.with_names or "name" in extras:
        added["cluster_name"] = pa.array(analysis.names).take(by_row(run.labels))
    if "distance" in extras:
        added["cluster_distance"] = lengths(analysis.distances[0])
    if "runner-up" in extras:
        added["cluster_runner_up"] = by_row(analysis.assignment.runners_up.astype(np.int32) + 1, known=run.k > 1)
    if "margin" in extras:
        own, runner_up = analysis.distances
        added["cluster_margin"] = lengths(runner_up - own, known=run.k > 1)
    if "pca" in extras:
        added["cluster_pc1"], added["cluster_pc2"] = map(lengths, principal_view(features).apply(features.matrix).T)
    if analysis.far_rows is not None:
        added["cluster_far"] = pa.array(["no", "yes"]).take(by_row(analysis.far_rows.astype(np.int8)))
    if (notes := note_column(features.notes, rows)) is not None:
        added["cluster_note"] = notes
    return added


def note_column(notes: Iterable[Note], rows: int) -> pa.Array | None:
    """Beside each of a table's rows, all that was done to it. None if nothing was done to any."""
    column = None
    for note in notes:
        if isinstance(note, RowNote):
            words = note.beside_rows()
            texts, which = words if isinstance(words, RowWords) else ([words], 0)
            places = np.zeros(rows, np.int32)
            places[note.rows] = 1 + which
            more = pa.array([None, *texts], pa.string()).take(places)
            column = more if column is None else _both_or_either(column, more)
    return column


def _both_or_either(first: pa.Array, second: pa.Array) -> pa.Array:
    return pc.coalesce(pc.binary_join_element_wise(first, second, ". "), first, second)


def _sheets(analysis: Analysis) -> dict[str, Sequence[Sequence[object]]]:
    clusters = zip(analysis.names, analysis.run.sizes.tolist(), analysis.original_centers.tolist(), strict=True)
    centres = [[number, name, size, *centre] for number, (name, size, centre) in enumerate(clusters, 1)]
    return {
        "Profile": profile_table(analysis).sheet(analysis.names),
        "Centres": [["Cluster", "Name", "Rows", *analysis.features.names], *centres],
        "Method": [["Method"], [methods_paragraph(analysis)]],
    }
