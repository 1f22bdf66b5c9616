"""`fit --dask` on more data than its workers may hold: python -m benchmarks.distributed [PARTS]"""

import sys
import tempfile
import threading
from pathlib import Path

import numpy as np
import psutil
import pyarrow as pa
from distributed import LocalCluster
from pyarrow import parquet

from benchmarks.timing import timed
from kmeans_explorer.cli import main
from kmeans_explorer.distributed.local import local_cluster

WORKERS, WORKER_BYTES = 2, 600_000_000
PART_ROWS, COLUMNS, GROUPS = 250_000, 10, 6


def write_parts(folder: Path, parts: int) -> None:
    """Overlapping groups, as in whole_job. The column `group` says which one each row was drawn from."""
    rng = np.random.default_rng(0)
    centres = rng.normal(scale=1.2, size=(GROUPS, COLUMNS))
    folder.mkdir()
    for part in range(parts):
        group = rng.integers(GROUPS, size=PART_ROWS)
        values = (centres[group] + rng.normal(size=(PART_ROWS, COLUMNS))).round(2)
        table = pa.table({f"x{at}": column for at, column in enumerate(values.T)} | {"group": group})
        parquet.write_table(table, folder / f"part-{part:04}.parquet")


def watch(cluster: LocalCluster, done: threading.Event, peaks: dict[str, int]) -> None:
    processes = [psutil.Process(worker.pid) for worker in cluster.workers.values()]
    while not done.wait(0.05):
        peaks["one worker"] = max(peaks["one worker"], *(process.memory_info().rss for process in processes))
        peaks["the command"] = max(peaks["the command"], psutil.Process().memory_info().rss)
        peaks["spilled to disk"] = max(peaks["spilled to disk"], cluster.scheduler.memory.spilled)


def measure(scratch: Path, parts: int) -> None:
    write_parts(scratch / "parts", parts)
    rows = parts * PART_ROWS
    print(f"{rows:,} rows in {parts} parts: a matrix of {rows * COLUMNS * 8 / 1e6:,.0f} MB")
    print(f"{WORKERS} workers, limited to {WORKER_BYTES / 1e6:,.0f} MB each\n")
    with local_cluster(WORKERS, WORKER_BYTES) as cluster:
        done, peaks = threading.Event(), dict.fromkeys(("one worker", "the command", "spilled to disk"), 0)
        threading.Thread(target=watch, args=(cluster, done, peaks), daemon=True).start()
        command = ["fit", scratch / "parts", "--ignore", "group", "-o", scratch / "out"]
        seconds, _ = timed(lambda: main([*map(str, command), "--dask", cluster.scheduler_address]))
        done.set()
    print(f"\n{seconds:.0f} s; at most", ", ".join(f"{size / 1e6:,.0f} MB {what}" for what, size in peaks.items()))
    pairs = parquet.read_table(scratch / "out", columns=["cluster", "group"]).group_by(["cluster", "group"])
    counts = pairs.aggregate([([], "count_all")]).to_pandas()
    print(f"{counts.groupby('cluster').count_all.max().sum() / rows:.1%} of rows are with most of their own group")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder), int(sys.argv[1]) if sys.argv[1:] else 80)
