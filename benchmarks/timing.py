"""Timing that the benchmarks share."""

import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")


def timed(work: Callable[[], Result], repeats: int = 1) -> tuple[float, Result]:
    """The shortest time in seconds that `work` took, and what it returned."""
    # Thread pools spin for a while after their last job, and would slow whatever is timed next.
    time.sleep(0.15)
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result
