"""How long a person waits in Chromium: from a click or a key until the picture is painted.

python -m benchmarks.app [ROWS ...]                     generated tables of ten columns
python -m benchmarks.app --beside COMMAND [ROWS ...]    in turns with another installed kmeans-explorer
python -m benchmarks.app --kinds                        a survey, a sales log, curves and places, at two sizes each

Each visit has a new browser profile, and looks at each page for a moment before going on, as a person does.
"""

import argparse
import statistics
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.whole_job import groups
from kmeans_explorer.samples import generated
from tests.browser.chromium import launch
from tests.browser.server import COMMAND, running_app
from tests.browser.visitor import k_slider, nav_link, settle, visit

LOOK_SECONDS = 2
VISITS = 3
LARGE_ROWS = 100_000  # from here on, one visit
MOVES = 3
# For each kind of table: what makes one, and the usual number of its people, meters or towns.
KINDS = {
    "survey": (generated.survey, 1_000),
    "sales log": (generated.sales, 4_000),
    "curves": (generated.load_curves, 1_000),
    "places": (generated.towns, 1_000),
}

ELBOW, MAP, OFFER = ".st-key-elbow .point", ".st-key-map .textpoint", ".st-key-follow_advice button"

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
        centre, words = f"{MAP}:nth-child({k})", f"//*[self::h1 or self::h3][contains(., 'k = {k}')]"
        return timed(page, lambda: k_slider(page).press("ArrowRight"), centre, words)

    look()
    uploader = page.locator("input[type=file]").first
    found = {"upload": max(timed(page, lambda: uploader.set_input_files(file), ".stDataFrame canvas"))}
    found["first elbow"] = go_to("Choose k", f"{ELBOW}, {OFFER}", f"{MAP}, {OFFER}")
    if page.locator(OFFER).count():  # such as one row for each customer; the elbow comes after it
        found["first elbow"] += max(timed(page, page.locator(OFFER).click, ELBOW, MAP))
    k_slider(page).press("Home")
    page.locator(f"{MAP}:only-child").wait_for()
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


def tables(sizes: list[int], kinds: bool) -> Iterator[tuple[str, pd.DataFrame, int]]:
    """Each with its title, and how many visits it gets."""
    yield "the server's first visit", groups(1_000), 1
    if kinds:
        yield from ((kind, make(usual * times), 1) for kind, (make, usual) in KINDS.items() for times in (1, 10))
    else:
        yield from (("groups", groups(rows), VISITS if rows < LARGE_ROWS else 1) for rows in sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", nargs="*", type=int, default=[1_000, 1_000_000])
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--beside", type=Path, metavar="COMMAND")
    either.add_argument("--kinds", action="store_true")
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        addresses = [stack.enter_context(running_app((COMMAND, "app")))[0]]
        if options.beside:  # away from this checkout, lest it import our code
            addresses.append(stack.enter_context(running_app((options.beside, "app"), folder, PYTHONPATH=""))[0])
        browser, file = launch(stack.enter_context(sync_playwright())), folder / "table.csv"
        for title, table, visits in tables(options.rows, options.kinds):
            table.to_csv(file, index=False)
            compare(f"{title}, {len(table):,} x {table.shape[1]}", browser, addresses, file, visits)


if __name__ == "__main__":
    main()
