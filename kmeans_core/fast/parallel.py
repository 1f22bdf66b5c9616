"""Work on shards of the rows, side by side. The shards follow the work alone; the workers follow the cores.

numpy lets go of the interpreter lock only inside each call, so a shard must be large enough for its calls to be long.
"""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from math import ceil
from typing import TypeVar

Result = TypeVar("Result")

# Work is counted in numbers read or written.
LEAST_SHARED = 2**20  # less does not repay waking a second thread
SHARD_WORK = 2**21  # about a millisecond


def over_shards(task: Callable[[slice], Result], rows: int, work: int) -> list[Result]:
    """The result of `task` for each shard of this many rows, in order."""
    if work < LEAST_SHARED:
        return [task(slice(0, rows))]
    size = ceil(rows / (2 * ceil(work / SHARD_WORK / 2)))
    shards = [slice(start, min(start + size, rows)) for start in range(0, rows, size)]
    helpers = _helpers(os.getpid(), workers() - 1)
    if helpers is None:
        return [task(shard) for shard in shards]
    offered = [helpers.submit(task, shard) for shard in shards[:-1]]
    # The helpers work from the front. This thread works from the back, taking back what they have not begun.
    own = [task(shards[-1])]
    while offered and offered[-1].cancel():
        offered.pop()
        own.append(task(shards[len(offered)]))
    return [future.result() for future in offered] + own[::-1]


def workers() -> int:
    """As many as the cores that this process may use, unless OMP_NUM_THREADS asks for fewer, as joblib and Dask do."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return min(cores, int(asked)) if asked.isdecimal() else cores


@cache
def _helpers(process: int, count: int) -> ThreadPoolExecutor | None:
    """Shared by all fits. Threads do not survive a fork, so each process has its own."""
    return ThreadPoolExecutor(count, "kmeans") if count > 0 else None
