"""Twenty visitors use one app on loopback at once, each with a different file of the same name.

python -m benchmarks.classroom [--visitors N] [--rows N] [--beside COMMAND]

COMMAND is another installed kmeans-explorer, such as an earlier release's, which then takes the same class.
Fails unless each visitor gets its own rows back, labelled as the pipeline labels them. Reports the server's memory.
The visitors send what a browser would send: twenty real browsers would leave the server no processor.
"""

import io
import tempfile
import time
from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import psutil

from benchmarks.whole_job import groups
from kmeans_explorer.analysis import analyse
from kmeans_explorer.tables import read_table
from tests.browser.client import Client, connected
from tests.browser.server import COMMAND, running_app

KEEP_SECONDS = 3


def whole_job(client: Client, data: bytes) -> bytes:
    client.upload("data.csv", data)
    for page in ("choose_k", "replay", "clusters", "export"):
        client.open(page)
    return client.fetch(client.click_download())


def lesson(address: str, server: psutil.Process, files: list[bytes]) -> tuple[float, list[bytes]]:
    start, used = time.perf_counter(), sum(server.cpu_times()[:2])
    with ExitStack() as present, ThreadPoolExecutor(len(files)) as pool:
        results = list(pool.map(whole_job, [present.enter_context(connected(address)) for _ in files], files))
        seconds, held = time.perf_counter() - start, server.memory_info().rss
        used = sum(server.cpu_times()[:2]) - used
    time.sleep(KEEP_SECONDS + 4)
    print(
        f"  {len(files)} at once: {seconds:.1f} s, and {used:.1f} s of the server's processor time. It holds "
        f"{held / 1e6:,.0f} MB with them there, and {server.memory_info().rss / 1e6:,.0f} MB after they leave.",
        flush=True,
    )
    return seconds, results


def two_classes(command: Path, files: list[bytes], **environment: str) -> tuple[float, list[bytes]]:
    """Their mean time, and the downloads. A lone visitor loads every library first, and the second shows any creep."""
    print(command)
    environment["KMEANS_EXPLORER_KEEP_MINUTES"] = str(KEEP_SECONDS / 60)
    with tempfile.TemporaryDirectory() as folder, running_app([command, "app"], folder, **environment) as (url, app):
        _, first, second = (lesson(url, psutil.Process(app.pid), some) for some in (files[:1], files, files))
    assert first[1] == second[1]
    return (first[0] + second[0]) / 2, first[1]


def main() -> None:
    parser = ArgumentParser()
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--rows", type=int, default=20_000)
    parser.add_argument("--beside", type=Path)
    asked = parser.parse_args()
    files = [groups(asked.rows, seed=seed).to_csv(index=False).encode() for seed in range(asked.visitors)]
    seconds, results = two_classes(COMMAND, files)
    for data, result in zip(files, results, strict=True):
        own, labelled = pd.read_csv(io.BytesIO(data)), pd.read_csv(io.BytesIO(result))
        assert labelled[own.columns].equals(own)
        assert (labelled.cluster - 1 == analyse(read_table(data, "data.csv")).run.labels).all()
    print("  Each got its own rows and labels.")
    if asked.beside:
        other_seconds, _ = two_classes(asked.beside, files, PYTHONPATH="")
        print(f"This one takes {seconds / other_seconds:.2f} of the other's time.")


if __name__ == "__main__":
    main()
