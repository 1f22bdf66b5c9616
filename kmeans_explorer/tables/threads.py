"""Work on a large table, spread over the cores. Arrow and numpy release Python's lock while they compute."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import pyarrow as pa

from kmeans_explorer.tables.table import Table

_ROWS_WORTH_THREADS = 20_000
_BATCH_BYTES = 1 << 22
_FEWEST_ROWS = 256  # each batch costs a little for every column

Item = TypeVar("Item")
Result = TypeVar("Result")


def in_threads(work: Callable[[Item], Result], items: Sequence[Item], rows: int) -> list[Result]:
    """`work` on each item, in order. Each stands for a column of so many rows."""
    if rows < _ROWS_WORTH_THREADS:
        return list(map(work, items))
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return list(pool.map(work, items))


def in_batches(table: Table, render: Callable[[slice], Result]) -> Iterator[Result]:
    """`render` of each run of rows, in order. Only a few results are held at a time."""
    size = sum(column.cells.nbytes for column in table.columns)
    step = max(_FEWEST_ROWS, _BATCH_BYTES * table.rows // max(1, size))
    batches = [slice(start, min(start + step, table.rows)) for start in range(0, table.rows, step)]
    ahead = 4 * pa.cpu_count()
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        for start in range(0, len(batches), ahead):
            yield from pool.map(render, batches[start : start + ahead])
