"""Turning rows into text a batch at a time, on every core, in little memory."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np
import pyarrow as pa

from kmeans_core.arrays import Ints
from kmeans_explorer.tables.table import Table

_BATCH_BYTES = 1 << 22
_FEWEST_ROWS = 256  # each batch costs a little for every column

Result = TypeVar("Result")


def in_batches(table: Table, render: Callable[[slice], Result]) -> Iterator[Result]:
    """`render` of each run of rows, in order."""
    size = sum(column.cells.nbytes for column in table.columns)
    step = max(_FEWEST_ROWS, _BATCH_BYTES * table.rows // max(1, size))
    batches = [slice(start, min(start + step, table.rows)) for start in range(0, table.rows, step)]
    ahead = 4 * pa.cpu_count()
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for start in range(0, len(batches), ahead):
            yield from pool.map(render, batches[start : start + ahead])


def offsets_of(text: pa.Array) -> Ints:
    """Where each string starts in the array's data buffer, and where the last ends."""
    return np.frombuffer(text.buffers()[1], np.int32, len(text) + 1, 4 * text.offset)


def bytes_of(text: pa.Array) -> pa.Buffer:
    """All the strings, end to end, without a copy."""
    offsets = offsets_of(text)
    return text.buffers()[2][offsets[0] : offsets[-1]]
