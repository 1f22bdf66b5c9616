"""File to labels as whole processes: `kmeans-explorer fit` beside a pandas and scikit-learn script.

python -m benchmarks.whole_job [ROWS ...]    the comparison
python -m benchmarks.whole_job --shapes      other kinds of file, on our side only
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans

from kmeans_explorer import explore

COMMAND = Path(sys.executable).with_name("kmeans-explorer")
REPEATS = 3
COMPARED_ROWS = 200_000

SCRIPT = """
import sys
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.metrics import silhouette_score
from sklearn.preprocessing import StandardScaler

table = pd.read_csv(sys.argv[1])
X = StandardScaler().fit_transform(table)
fits = {k: KMeans(k, n_init=10, random_state=0).fit(X) for k in range(1, 11)}
best = max(range(2, 11), key=lambda k: silhouette_score(X, fits[k].labels_, sample_size=5000, random_state=0))
table.assign(cluster=fits[best].labels_ + 1).to_csv(sys.argv[2], index=False)
"""

# A child starts with its parent's peak memory on record, so a small process has to stand between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def groups(rows: int, columns: int = 10, seed: int = 0) -> pd.DataFrame:
    rng = np.random.default_rng(seed)
    centres = rng.normal(scale=1.2, size=(6, columns))
    values = centres[rng.integers(6, size=rows)] + rng.normal(size=(rows, columns))
    return pd.DataFrame(values.round(4)).add_prefix("x")


def with_text(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    words = np.array(["late", "parcel", "thanks,", "never", "again", "café", '"great"', "refund", "fast", "box"])
    remarks = {f"remark {i}": list(map(" ".join, rng.choice(words, (rows, 8)))) for i in range(4)}
    return groups(rows, 4).assign(email=[f"user{i}@example.org" for i in range(rows)], **remarks)


def measured(*command: object) -> tuple[float, float, str]:
    """Seconds, peak megabytes, and what it printed."""
    done = subprocess.run([sys.executable, "-c", MEASURE, *map(str, command)], check=True, stdout=subprocess.PIPE)
    printed, _, figures = done.stdout.decode().rstrip().rpartition("\n")
    seconds, peak = map(float, figures.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024), printed


def our_job(file: Path) -> tuple[float, float, str]:
    output = file.with_stem("out")
    return sorted(measured(COMMAND, "fit", file, "--k-max", 10, "-o", output) for _ in range(REPEATS))[REPEATS // 2]


def worst_excess(file: Path) -> float:
    """Of our inertia over that of scikit-learn's ten starts, on the same prepared rows, for k from 2 to 10."""
    analysis = explore(file, k_max=10).analysis
    X, runs = analysis.features.matrix, analysis.sweep.runs
    return max(runs[k].inertia / KMeans(k, n_init=10, random_state=0).fit(X).inertia_ for k in range(2, 11)) - 1


def compare(folder: Path, sizes: list[int]) -> None:
    print("rows        file MB   ours s   script s   ratio   peak / file   worst inertia against ten starts")
    for rows in sizes:
        file = folder / "groups.csv"
        groups(rows, seed=rows).to_csv(file, index=False)
        seconds, peak, _ = our_job(file)
        peer_seconds = measured(sys.executable, "-c", SCRIPT, file, folder / "peer.csv")[0]
        excess = f"{worst_excess(file):+.3%}" if rows <= COMPARED_ROWS else ""
        size = file.stat().st_size / 1e6
        print(
            f"{rows:<10,} {size:8.1f} {seconds:8.2f} {peer_seconds:10.2f} {peer_seconds / seconds:6.1f}x "
            f"{peak / size:12.1f}x {excess:>10}"
        )


def other_shapes(folder: Path) -> None:
    print(f"--help: {min(measured(COMMAND, '--help')[0] for _ in range(REPEATS)):.2f} s")
    for name, make in {
        "150 x 4.csv": lambda: groups(150, 4),
        "200 x 5,000.csv": lambda: groups(200, 5_000),
        "200,000 rows with five text columns.csv": lambda: with_text(200_000),
        "100,000 x 10.xlsx": lambda: groups(100_000),
        "1,000,000 x 10.parquet": lambda: groups(1_000_000),
        "10,000,000 x 10.csv": lambda: groups(10_000_000),
    }.items():
        file = folder / name
        write = {".csv": "to_csv", ".xlsx": "to_excel", ".parquet": "to_parquet"}[file.suffix]
        getattr(make(), write)(file, index=False)
        seconds, peak, _ = our_job(file)
        print(f"{name}: {file.stat().st_size / 1e6:,.1f} MB, {seconds:.2f} s, peak {peak:,.0f} MB", flush=True)
        file.unlink()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        if sys.argv[1:] == ["--shapes"]:
            other_shapes(Path(scratch))
        else:
            compare(Path(scratch), list(map(int, sys.argv[1:])) or [20_000, 200_000, 1_000_000])
