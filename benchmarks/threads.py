"""What share of Lloyd's algorithm holds the interpreter lock, and what that predicts for more cores.

python -m benchmarks.threads     (needs the dependency group `peers`, for py-spy)

All is measured on one thread. py-spy samples whether the lock is held. Each shard's task is timed, and a set of shards
is then taken to last as long as its busiest core would, plus what the others spend holding the lock. The prediction
ignores the time that it takes to wake a thread, and the limits of memory.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from math import ceil
from pathlib import Path
from typing import Any
from unittest import mock

from benchmarks.timing import gaussian_groups
from kmeans_core import Floats, fit
from kmeans_core.fast import over_shards

SHAPES = [(20_000, 16, 10), (100_000, 32, 20), (1_000_000, 2, 5), (1_000_000, 10, 10)]  # rows, columns, k
SAMPLED_SECONDS = 2


def descend(X: Floats, k: int) -> None:
    fit(X, k, X[:k], search=False, tol=0, max_iter=100)


def samples(shape: tuple[int, int, int], *options: str) -> tuple[int, int]:
    """How many of py-spy's samples fall in a fit, and how many of those in a shard's task."""
    with tempfile.TemporaryDirectory() as folder:
        stacks = Path(folder, "stacks.txt")
        spy = [Path(sys.executable).with_name("py-spy"), "record", "-r500", "-fraw", "-o", stacks, "--nonblocking"]
        program = [sys.executable, "-m", "benchmarks.threads", *map(str, shape)]
        subprocess.run([*spy, *options, "--", *program], capture_output=True)
        counts = [line.rsplit(" ", 1) for line in stacks.read_text().splitlines() if "descend (" in line]
    return sum(int(n) for _, n in counts), sum(int(n) for stack, n in counts if "over_shards (" in stack)


def timed_shards(X: Floats, k: int) -> tuple[float, list[list[float]]]:
    """The seconds of one fit, and those of each task in each set of shards."""
    sets: list[list[float]] = []

    def timing(task: Callable[[slice], Any], rows: int, work: int) -> list[Any]:
        def timed_task(shard: slice) -> tuple[Any, float]:
            start = time.thread_time()
            return task(shard), time.thread_time() - start

        results, seconds = zip(*over_shards(timed_task, rows, work), strict=True)
        sets.append(list(seconds))
        return list(results)

    with ExitStack() as patches:
        for name, module in sys.modules.items():
            if name.startswith("kmeans_core.") and hasattr(module, "over_shards"):
                patches.enter_context(mock.patch.object(module, "over_shards", timing))
        start = time.thread_time()
        descend(X, k)
        return time.thread_time() - start, sets


def speed_up(total: float, sets: list[list[float]], held: float, cores: int) -> float:
    """Amdahl's law. `held` is the share of a task's time in which no other can hold the lock."""
    saved = sum(sum(tasks) * (1 - held) * (1 - ceil(len(tasks) / cores) / len(tasks)) for tasks in sets)
    return total / (total - saved)


def main() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    print("     rows cols   k  lock held  outside shards  predicted against one core: 2 cores  8 cores")
    for shape in SHAPES:
        rows, columns, k = shape
        (everywhere, in_tasks), (held, held_in_tasks) = samples(shape), samples(shape, "--gil")
        X = gaussian_groups(*shape)
        total, sets = min(timed_shards(X, k) for _ in range(3))
        outside = 1 - sum(map(sum, sets)) / total
        two, eight = (speed_up(total, sets, held_in_tasks / in_tasks, cores) for cores in (2, 8))
        print(f"{rows:9}{columns:5}{k:4}{held / everywhere:11.0%}{outside:16.0%}{two:36.1f}x{eight:8.1f}x")


def be_sampled(rows: int, columns: int, k: int) -> None:
    X = gaussian_groups(rows, columns, k)
    end = time.monotonic() + SAMPLED_SECONDS
    while time.monotonic() < end:
        descend(X, k)


if __name__ == "__main__":
    if sys.argv[1:]:
        be_sampled(*map(int, sys.argv[1:]))
    else:
        main()
