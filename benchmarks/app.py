"""How long a person waits for each page, in Chromium: python -m benchmarks.app [ROWS ...]"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from benchmarks.whole_job import groups
from tests.browser.chromium import launch
from tests.browser.server import running_app
from tests.browser.visitor import download, k_slider, nav_link, rerun, settle, visit


def waits(page: Page, file: Path) -> dict[str, float]:
    def until(selector: str, action: Callable[[], object]) -> float:
        start = time.perf_counter()
        action()
        page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=10)
        seconds = time.perf_counter() - start
        settle(page)
        return seconds

    def next_k() -> float:
        k = int(k_slider(page).input_value()) + 1
        return until(f".st-key-map .textpoint:nth-child({k})", lambda: k_slider(page).press("ArrowRight"))

    def saved(format: str) -> float:
        with rerun(page):
            page.get_by_role("radio", name=format).click()
        return until("body", lambda: download(page, "Download labelled data"))

    return {
        "upload": until(".stDataFrame canvas", lambda: page.locator("input[type=file]").set_input_files(file)),
        "first elbow": until(".st-key-map .textpoint", nav_link(page, "Choose k").click),
        "moving k": statistics.median(next_k() for _ in range(3)),
        "Replay": until(".replay[data-step]", nav_link(page, "Replay").click),
        "Clusters": until(".st-key-heat_map .hm", nav_link(page, "Clusters").click),
        "Export": until(".st-key-preview canvas", nav_link(page, "Export").click),
        "refresh": until(".st-key-preview canvas", lambda: visit(page, page.url)),
        **{format: saved(format) for format in ("Excel", "Parquet", "CSV")},
    }


def main(sizes: list[int]) -> None:
    with running_app() as (address, _), sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser, file = launch(playwright), Path(folder, "groups.csv")
        for visits, rows in enumerate([1_000, *sizes]):
            groups(rows).to_csv(file, index=False)
            page = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
            page.set_default_timeout(300_000)
            visit(page, address)
            times = ", ".join(f"{name} {seconds:.1f} s" for name, seconds in waits(page, file).items())
            page.close()
            print(f"{rows:,} x 10{'' if visits else ', cold'}: {times}", flush=True)


if __name__ == "__main__":
    main([*map(int, sys.argv[1:])] or [1_000, 1_000_000])
