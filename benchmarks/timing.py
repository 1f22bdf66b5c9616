"""Timing and data that the benchmarks share."""

import time
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from kmeans_core import Floats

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


def gaussian_groups(rows: int, columns: int, k: int, spread: float = 1.0) -> Floats:
    """`spread` is that of the groups' centres, in each column; the noise is 1."""
    rng = np.random.default_rng(0)
    return spread * rng.normal(size=(k, columns))[rng.integers(k, size=rows)] + rng.normal(size=(rows, columns))
