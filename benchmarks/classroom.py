"""Twenty visitors use one app on loopback at once, each with a different file of the same name.

python -m benchmarks.classroom [VISITORS] [ROWS]

Fails unless each gets its own rows back, labelled as the pipeline labels them. Reports the server's memory.
The visitors send what a browser would send: twenty real browsers would leave the server no processor.
"""

import io
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pandas as pd
import psutil

from benchmarks.whole_job import groups
from kmeans_explorer.analysis import analyse
from kmeans_explorer.tables import read_table
from tests.browser.client import Client, connected
from tests.browser.server import running_app

KEEP_SECONDS = 3


def whole_job(client: Client, data: bytes) -> bytes:
    client.upload("data.csv", data)
    for page in ("choose_k", "replay", "clusters", "export"):
        client.open(page)
    return client.fetch(client.click_download())


def lesson(address: str, server: psutil.Process, files: list[bytes]) -> list[bytes]:
    start = time.perf_counter()
    with ExitStack() as present, ThreadPoolExecutor(len(files)) as pool:
        results = list(pool.map(whole_job, [present.enter_context(connected(address)) for _ in files], files))
        seconds, held = time.perf_counter() - start, server.memory_info().rss
    time.sleep(KEEP_SECONDS + 4)
    print(
        f"{len(files)} at once: {seconds:.0f} s. The server holds {held / 1e6:,.0f} MB with them there, "
        f"and {server.memory_info().rss / 1e6:,.0f} MB after they leave.",
        flush=True,
    )
    return results


def main(visitors: int = 20, rows: int = 20_000) -> None:
    files = [groups(rows, seed=seed).to_csv(index=False).encode() for seed in range(visitors)]
    with running_app(KMEANS_EXPLORER_KEEP_MINUTES=str(KEEP_SECONDS / 60)) as (address, process):
        # The lone visitor loads every library; the second class shows whether memory creeps.
        _, first, second = (lesson(address, psutil.Process(process.pid), some) for some in (files[:1], files, files))
    assert first == second
    for data, result in zip(files, first, strict=True):
        labelled = pd.read_csv(io.BytesIO(result))
        assert labelled.drop(columns="cluster").equals(pd.read_csv(io.BytesIO(data)))
        assert (labelled.cluster - 1 == analyse(read_table(data, "data.csv")).run.labels).all()
    print("Each got its own rows and labels.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
