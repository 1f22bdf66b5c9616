"""A sample in which every row of every part is as likely to be as any other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import pyarrow as pa

from kmeans_core import Ints
from kmeans_explorer.distributed.parts import Agreement, Part
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.tables import Column, as_text

SAMPLE_ROWS = 200_000
SAMPLE_CELLS = 20_000_000


def draw_sample(
    workers: Workers, agreement: Agreement, parts: Sequence[Part], rows: Sequence[int]
) -> tuple[Column, ...]:
    """`rows` says how many each part has. The columns have yet to be put through `agreement.conform`."""
    size = min(sum(rows), SAMPLE_ROWS, SAMPLE_CELLS // len(agreement.types))
    picked = np.sort(np.random.default_rng(0).choice(sum(rows), size, replace=False))
    starts = np.cumsum([0, *rows[:-1]])
    by_part = np.split(picked, picked.searchsorted(starts[1:]))
    pieces = workers.run("Sampling", partial(_rows_of, agreement), parts, list(map(np.subtract, by_part, starts)))
    return tuple(map(_joined, zip(*pieces, strict=True)))


def _rows_of(agreement: Agreement, part: Part, rows: Ints) -> list[Column]:
    def taken(column: Column) -> Column:
        numbers = np.full(len(rows), np.nan) if column.numbers is None else column.numbers[rows]
        cells = as_text(column.cells.take(rows))  # the one type that every part's cells can share
        return replace(column, cells=cells, numbers=numbers if column.name in agreement.numeric else None, stored=None)

    return list(map(taken, agreement.read(part).columns))


def _joined(pieces: Sequence[Column]) -> Column:
    cells = pa.chunked_array([chunk for piece in pieces for chunk in piece.cells.chunks], pa.string())
    numbers = [piece.numbers for piece in pieces if piece.numbers is not None]
    # A part in which the column is blank knows nothing of its unit.
    best_known = max(pieces, key=lambda piece: (bool(piece.unit), piece.na_is_label, len(piece.order)))
    column = replace(best_known, cells=cells, numbers=np.concatenate(numbers) if numbers else None, missing=0)
    return column if numbers else replace(column, missing=column.labels().null_count)
