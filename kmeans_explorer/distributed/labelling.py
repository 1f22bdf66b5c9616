"""Label every part with a model, and write each as Parquet under one schema."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.distributed.census import Census
from kmeans_explorer.distributed.part_notes import InParts, MoreNotes, RowCount
from kmeans_explorer.distributed.parts import Agreement, Part
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.export import added_columns, note_column
from kmeans_explorer.features import AllLeftOutError
from kmeans_explorer.model import apply_model
from kmeans_explorer.notes import Note, RowNote
from kmeans_explorer.outputs import Output
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import Column, Table, write_table

MOST_NOTES = 10


@dataclass(frozen=True)
class Labelling:
    model: Model
    output: Output
    mark_far: bool  # whether the model was fitted to other rows than these

    def columns(self, analysis: Analysis) -> dict[str, pa.Array]:
        added = added_columns(analysis, self.output)
        return {name: cells for name, cells in added.items() if self.mark_far or name != "cluster_far"}


@dataclass(frozen=True)
class Labelled:
    """What labelling showed, of one part or of all."""

    sizes: Ints
    weights: Floats
    totals: Floats  # as an Analysis has them
    inertia: float
    far_rows: int
    notes: tuple[Note, ...]


def label_parts(workers: Workers, census: Census, labelling: Labelling, folder: Path | None) -> Labelled:
    """With no folder, the rows are only counted."""
    targets = [folder and folder / part.output_name for part in census.parts]
    for target in filter(None, targets):
        target.parent.mkdir(parents=True, exist_ok=True)
    example = labelling.columns(apply_model(labelling.model, census.sample))
    types = {name: cells.type for name, cells in example.items()} | {"cluster_note": pa.string()}
    results = workers.run("Labelling", partial(_label, census.agreement, labelling, types), census.parts, targets)
    return Labelled(
        np.sum([result.sizes for result in results], axis=0),
        np.sum([result.weights for result in results], axis=0),
        np.sum([result.totals for result in results], axis=0),
        sum(result.inertia for result in results),
        sum(result.far_rows for result in results),
        tuple(_merged_notes(census.parts, results)),
    )


def _label(
    agreement: Agreement, labelling: Labelling, added_types: Mapping[str, pa.DataType], part: Part, target: Path | None
) -> Labelled:
    table, k = agreement.read(part), len(labelling.model.centers)
    added = {name: pa.nulls(table.rows, type) for name, type in added_types.items()}
    try:
        analysis = apply_model(labelling.model, table)
    except AllLeftOutError as error:
        result = Labelled(np.zeros(k, int), np.zeros(k), np.zeros(np.shape(labelling.model.means)), 0, 0, error.notes)
        added["cluster_note"] = note_column(error.notes, table.rows)
    else:
        run, far_rows = analysis.run, analysis.far_rows
        assert far_rows is not None
        result = Labelled(
            run.sizes, run.weights, analysis.totals, run.inertia, int(far_rows.sum()), analysis.features.notes
        )
        added |= labelling.columns(analysis) if target else {}
    written = _write(table, added, agreement, target) if target else ()
    counted = (RowCount(type(note), len(note.rows)) if isinstance(note, RowNote) else note for note in result.notes)
    return replace(result, notes=(*table.notes, *counted, *written))


def _write(table: Table, added: Mapping[str, pa.Array], agreement: Agreement, target: Path) -> tuple[Note, ...]:
    """Partition columns stay where they came from, in the folders' names."""
    columns = tuple(
        Column(column.name, agreement.stored(column, table), None, column.missing)
        for column in table.columns
        if column.name not in agreement.partitions
    )
    with target.open("wb") as sink:
        return write_table(replace(table, columns=columns), added, "parquet", sink)


def _merged_notes(parts: Sequence[Part], results: Sequence[Labelled]) -> Iterator[Note]:
    rows: Counter[type[RowNote]] = Counter()
    where = defaultdict(list)
    for part, result in zip(parts, results, strict=True):
        for note in result.notes:
            if isinstance(note, RowCount):
                rows[note.kind] += note.count
            else:
                where[note].append(part.name)
    for note, names in list(where.items())[:MOST_NOTES]:
        yield note if len(names) == len(parts) else InParts(tuple(names), note)
    if len(where) > MOST_NOTES:
        yield MoreNotes(len(where) - MOST_NOTES)
    yield from (RowCount(kind, count) for kind, count in rows.items())
