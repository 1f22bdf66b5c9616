"""How long a person waits in Chromium: from a click or a key until the picture is painted.

python -m benchmarks.app [ROWS ...]                     generated tables of ten columns
python -m benchmarks.app --beside COMMAND [ROWS ...]    in turns with another installed kmeans-explorer

Each visit has a new browser profile, and looks at each page for a moment before going on, as a person does.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.whole_job import groups
from tests.browser.chromium import launch
from tests.browser.server import COMMAND, running_app
from tests.browser.visitor import k_slider, nav_link, settle, visit

LOOK_SECONDS = 2
VISITS = 3
LARGE_ROWS = 100_000  # from here on, one visit
MOVES = 3

Waits = dict[str, float]

# Timed inside the page, so that the time Playwright takes to act and to look is left out.
STOPWATCH = """(selectors) => {
  let start = performance.now();
  for (const type of ["click", "keydown"]) {
    addEventListener(type, (event) => (start = event.timeStamp), { capture: true, once: true });
  }
  const found = (selector) => selector.startsWith("//")
    ? document.evaluate(selector, document, null, XPathResult.BOOLEAN_TYPE).booleanValue
    : document.querySelector(selector);
  const painted = (selector) => new Promise((done) => {
    const stop = () => done((performance.now() - start) / 1000);
    const look = () => (found(selector) ? setTimeout(stop) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
  window.stopwatch = null;
  Promise.all(selectors.map(painted)).then((seconds) => (window.stopwatch = seconds));
}"""


def timed(page: Page, action: Callable[[], object], *selectors: str) -> list[float]:
    """Seconds until each of the selectors, CSS or XPath, has been painted."""
    page.evaluate(STOPWATCH, selectors)
    action()
    seconds = page.wait_for_function("window.stopwatch", polling=100).json_value()
    settle(page)
    return seconds


def waits(page: Page, file: Path) -> Waits:
    def look() -> None:
        page.wait_for_timeout(1000 * LOOK_SECONDS)

    def go_to(title: str, *pictures: str) -> float:
        look()
        return max(timed(page, nav_link(page, title).click, *pictures))

    def next_k() -> list[float]:
        look()
        k = int(k_slider(page).input_value()) + 1
        centre, words = f".st-key-map .textpoint:nth-child({k})", f"(//h1|//h3)[contains(., 'k = {k}')]"
        return timed(page, lambda: k_slider(page).press("ArrowRight"), centre, f"//body[{words}]")

    look()
    uploader = page.locator("input[type=file]").first
    found = {"upload": max(timed(page, lambda: uploader.set_input_files(file), ".stDataFrame canvas"))}
    found["first elbow"] = go_to("Choose k", ".st-key-elbow .point", ".st-key-map .textpoint")
    k_slider(page).press("Home")
    page.locator(".st-key-map .textpoint:only-child").wait_for()
    pictures, words = zip(*(next_k() for _ in range(MOVES)), strict=True)
    found["a move of k: the map"], found["a move of k: the words"] = map(statistics.median, (pictures, words))
    found["replay"] = go_to("Replay", ".replay[data-step]")
    found["Clusters"] = go_to("Clusters", ".cluster-facts")
    found["Export"] = go_to("Export", ".st-key-preview canvas")
    return found


def one_visit(browser: Browser, address: str, file: Path) -> Waits:
    with browser.new_context(viewport={"width": 1366, "height": 768}, reduced_motion="reduce") as context:
        context.set_default_timeout(300_000)
        page = context.new_page()
        visit(page, address)
        return waits(page, file)


def compare(title: str, browser: Browser, addresses: list[str], file: Path, visits: int) -> None:
    """The apps take turns, so that a busy spell falls on both."""
    rounds = [[one_visit(browser, address, file) for address in addresses] for _ in range(visits)]
    print(title)
    for wait in rounds[0][0]:
        ours, *others = (statistics.median(each[wait] for each in app) for app in zip(*rounds, strict=True))
        beside = "".join(f"   beside {other:6.2f} s   {other / ours:4.1f}x" for other in others)
        print(f"  {wait:24}{ours:6.2f} s{beside}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", type=int, default=[1_000, 1_000_000])
    parser.add_argument("--beside", type=Path, metavar="COMMAND")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        addresses = [stack.enter_context(running_app((COMMAND, "app")))[0]]
        if options.beside:  # away from this checkout, lest it import our code
            addresses.append(stack.enter_context(running_app((options.beside, "app"), folder, PYTHONPATH=""))[0])
        browser, file = launch(stack.enter_context(sync_playwright())), folder / "table.csv"
        groups(1_000).to_csv(file, index=False)
        compare("1,000 x 10, the server's first visit", browser, addresses, file, 1)
        for rows in options.rows:
            groups(rows).to_csv(file, index=False)
            compare(f"{rows:,} x 10", browser, addresses, file, VISITS if rows < LARGE_ROWS else 1)


if __name__ == "__main__":
    main()
