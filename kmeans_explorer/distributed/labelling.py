"""Label every part with a model, and write each as Parquet under one schema."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa

from kmeans_core import Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.distributed.parts import Layout, Part
from kmeans_explorer.distributed.survey import Survey
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.export import added_columns
from kmeans_explorer.features.gaps import AllLeftOutError
from kmeans_explorer.model import Model, apply_model, far_note
from kmeans_explorer.tables import Column, Table, as_text, stored_cells, write_table
from kmeans_explorer.wording import counted, listed

MOST_NOTES = 10


@dataclass(frozen=True)
class Labelling:
    model: Model
    extras: Collection[str]
    mark_far: bool  # whether the model was fitted to other rows than these

    def of(self, table: Table) -> Analysis:
        analysis = apply_model(self.model, table)
        return analysis if self.mark_far else replace(analysis, model=None)


@dataclass(frozen=True)
class Tally:
    """What labelling showed, of one part or of all."""

    sizes: Ints
    inertia: float
    far_rows: int
    filled_rows: int
    notes: tuple[str, ...]


def label_parts(workers: Workers, survey: Survey, labelling: Labelling, folder: Path | None) -> Tally:
    """With no folder, the rows are only counted."""
    targets = [folder and folder / part.output_name for part in survey.parts]
    for target in filter(None, targets):
        target.parent.mkdir(parents=True, exist_ok=True)
    example = added_columns(labelling.of(survey.sample), labelling.extras, 1)
    types = {name: cells.type for name, cells in example.items()} | {"cluster_note": pa.string()}
    tallies = workers.run("Labelling", partial(_label, survey.layout, labelling, types), survey.parts, targets)
    sizes = np.sum([tally.sizes for tally in tallies], axis=0)
    far, filled = sum(tally.far_rows for tally in tallies), sum(tally.filled_rows for tally in tallies)
    notes = list(_part_notes(survey.parts, tallies))
    if filled:
        notes.append(f"Filled gaps in {counted(filled, 'row')}.")
    if left_out := sum(survey.rows) - int(sizes.sum()):
        notes.append(f"Left out {counted(left_out, 'row')} with gaps.")
    if labelling.mark_far:
        notes.append(far_note(far))
    return Tally(sizes, sum(tally.inertia for tally in tallies), far, filled, tuple(notes))


def _label(
    layout: Layout, labelling: Labelling, added_types: Mapping[str, pa.DataType], part: Part, target: Path | None
) -> Tally:
    table = layout.read(part)
    blank = {name: pa.nulls(table.rows, type) for name, type in added_types.items()}
    try:
        analysis = labelling.of(table)
    except AllLeftOutError as error:
        written = _write(table, blank | {"cluster_note": error.gaps.row_notes()}, layout, target) if target else ()
        return Tally(np.zeros(len(labelling.model.centers), int), 0, 0, 0, (*table.notes, *written))
    features, run = analysis.features, analysis.run
    counted_later = features.gaps.notes()
    notes = [*table.notes, *(note for note in features.notes if note not in counted_later)]
    if target:
        notes += _write(table, blank | added_columns(analysis, labelling.extras, table.rows), layout, target)
    far = 0 if analysis.far_rows is None else int(analysis.far_rows.sum())
    return Tally(run.sizes, run.inertia, far, int(np.count_nonzero(features.gaps.per_row[features.rows])), tuple(notes))


def _write(table: Table, added: Mapping[str, pa.Array], layout: Layout, target: Path) -> tuple[str, ...]:
    def stored(column: Column) -> Column:
        wanted = layout.types[column.name]
        cells = as_text(column.cells) if wanted == pa.string() else stored_cells(column, table.reading)
        if cells.type != wanted and column.missing == table.rows:
            cells = pa.chunked_array([pa.nulls(table.rows)])
        return Column(column.name, cells.cast(wanted), None, column.missing)

    with target.open("wb") as sink:
        return write_table(replace(table, columns=tuple(map(stored, table.columns))), added, "parquet", sink)


def _part_notes(parts: Sequence[Part], tallies: Sequence[Tally]) -> Iterator[str]:
    where = defaultdict(list)
    for part, tally in zip(parts, tallies, strict=True):
        for note in tally.notes:
            where[note].append(part.name)
    for note, names in list(where.items())[:MOST_NOTES]:
        yield note if len(names) == len(parts) else f"{listed(names, limit=3)}: {note}"
    if len(where) > MOST_NOTES:
        yield f"{counted(len(where) - MOST_NOTES, 'more note')} not shown. Use inspect on a part to see its own."
