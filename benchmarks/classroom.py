"""Twenty browsers use one app on loopback at once, each with its own file of the same name.

python -m benchmarks.classroom [VISITORS] [ROWS]

Fails unless each gets its own rows back, labelled as the pipeline labels them. Reports the server's memory.
"""

import asyncio
import io
import sys
import time
from pathlib import Path

import pandas as pd
import psutil
from playwright.async_api import Browser, async_playwright

from benchmarks.whole_job import groups
from kmeans_explorer.analysis import analyse
from kmeans_explorer.tables import read_table
from tests.browser.chromium import launch
from tests.browser.server import running_app
from tests.browser.visitor import nav_link

KEEP_SECONDS = 3
PATIENCE_MS = 300_000


async def visit(browser: Browser, address: str, data: bytes) -> pd.DataFrame:
    page = await browser.new_page()
    page.set_default_timeout(PATIENCE_MS)
    await page.goto(address)
    file = {"name": "data.csv", "mimeType": "text/csv", "buffer": data}
    await page.locator("input[type=file]").first.set_input_files(file)
    await page.get_by_test_id("stDataFrame").first.wait_for()
    await nav_link(page, "Export").click()
    async with page.expect_download() as started:
        await page.get_by_role("button", name="Download labelled data").click()
    return pd.read_csv(Path(await (await started.value).path()))


async def lesson(address: str, server: psutil.Process, files: list[bytes]) -> None:
    async with async_playwright() as playwright:
        browser = await launch(playwright)
        start, busy = time.perf_counter(), sum(server.cpu_times()[:2])
        results = await asyncio.gather(*(visit(browser, address, data) for data in files))
        seconds, busy = time.perf_counter() - start, sum(server.cpu_times()[:2]) - busy
        present = server.memory_info().rss / 1e6
        await browser.close()
    for data, result in zip(files, results, strict=True):
        assert result.drop(columns="cluster").equals(pd.read_csv(io.BytesIO(data)))
        assert (result.cluster - 1 == analyse(read_table(data, "data.csv")).run.labels).all()
    await asyncio.sleep(KEEP_SECONDS + 5)
    print(
        f"{len(files)} at once, all right, in {seconds:.0f} s, of which the server worked {busy:.0f} s. "
        f"Its memory: {present:,.0f} MB with them there, {server.memory_info().rss / 1e6:,.0f} MB after they left."
    )


def main(visitors: int = 20, rows: int = 50_000) -> None:
    files = [groups(rows, seed=seed).to_csv(index=False).encode() for seed in range(visitors)]
    with running_app(KMEANS_EXPLORER_KEEP_MINUTES=str(KEEP_SECONDS / 60)) as (address, process):
        # The lone visitor loads every library; the second class shows whether memory creeps.
        for group in (files[:1], files, files):
            asyncio.run(lesson(address, psutil.Process(process.pid), group))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
