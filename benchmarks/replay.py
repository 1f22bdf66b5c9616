"""Times the replay in Chromium, beside Plotly frames in st.plotly_chart on the same run.

    python -m benchmarks.replay

The file is both the driver and the Streamlit app that it drives.
"""

import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from playwright.sync_api import Browser, sync_playwright

from kmeans_core import fit, predict
from kmeans_core.arrays import Floats
from kmeans_explorer.analysis import Analysis, analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.projection import default_view
from kmeans_explorer.replay import replay_payload
from kmeans_explorer.tables import read_table
from kmeans_explorer.web.player import player
from kmeans_explorer.web.scripts import ROUTES
from tests.browser.chromium import launch

K = 8
STEPS = 12
DESIGNS = ("player", "frames, a trace for each cluster", "frames, one trace")

# Each step is asked for as soon as the last is drawn, so the browser's painting counts for both designs.
TIME_STEPS = """async ([design, first, count]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const plot = document.querySelector(".js-plotly-plot");
  const slider = document.querySelector(".replay input[type=range]");
  const instantly = { mode: "immediate", frame: { duration: 0, redraw: true }, transition: { duration: 0 } };
  const start = performance.now();
  for (let step = 0; step < count; step++) {
    if (design === "player") {
      slider.value = first + 2 * step;
      slider.dispatchEvent(new Event("input"));
      await frame();
    } else await Plotly.animate(plot, [String(step)], instantly);
  }
  await frame();
  return (performance.now() - start) / count;
}"""

FRAMES_A_SECOND = """async () => {
  let frames = 0;
  const end = performance.now() + 5000;
  for (; performance.now() < end; frames++) await new Promise(requestAnimationFrame);
  return frames / 5;
}"""


def analysed(X: Floats, k: int) -> Analysis:
    names = tuple(f"x{i}" for i in range(X.shape[1]))
    lines = [",".join(names), *(",".join(map(str, row)) for row in X.round(4).tolist())]
    table = read_table("\n".join(lines).encode(), "benchmark.csv")
    return analyse(table, Recipe(names), Choices(k=k, init="random", search=False))


def overlapping_groups(rows: int) -> Floats:
    rng = np.random.default_rng(0)
    return rng.normal(size=(rows, 6)) + rng.normal(size=(K, 6))[rng.integers(K, size=rows)]


def frames_figure(analysis: Analysis, one_trace: bool) -> go.Figure:
    X, view = analysis.features.matrix, default_view(analysis.features)
    x, y = view.apply(X).T
    frames = []
    for step in [step for step in analysis.run.steps if step.kind == "assign"][:STEPS]:
        labels, centres = predict(X, step.centers), view.apply(step.centers)
        if one_trace:
            rows = [go.Scattergl(x=x, y=y, mode="markers", marker={"size": 3, "color": labels})]
        else:
            rows = [go.Scattergl(x=x[labels == j], y=y[labels == j], mode="markers", marker_size=3) for j in range(K)]
        traces = [*rows, go.Scattergl(x=centres[:, 0], y=centres[:, 1], mode="markers", marker_size=16)]
        frames.append(go.Frame(data=traces, name=str(len(frames))))
    return go.Figure(frames[0].data, {"height": 500, "showlegend": False}, frames)


def page() -> None:
    st.set_page_config(layout="wide")
    analysis, design = analysed(overlapping_groups(int(st.query_params["rows"])), K), st.query_params["design"]
    if design == "player":
        player(replay_payload(analysis, default_view(analysis.features)), "replay")
    else:
        st.plotly_chart(frames_figure(analysis, one_trace=design == DESIGNS[2]))


app = st.App(page, routes=ROUTES)


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def served() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [sys.executable, "-m", "streamlit", "run", __file__, f"--server.port={port}", "--server.headless=true"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not is_listening(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def time_design(browser: Browser, address: str, rows: int, design: str) -> str:
    tab = browser.new_page(viewport={"width": 1366, "height": 768}, reduced_motion="reduce")
    sent = []
    tab.on("websocket", lambda connection: connection.on("framesent", lambda message: sent.append(message)))
    tab.goto(f"{address}/?rows={rows}&design={design}")
    tab.wait_for_selector(".replay[data-step]" if design == "player" else ".js-plotly-plot canvas", timeout=90_000)
    tab.wait_for_timeout(1_500)
    sent.clear()
    # Only assignments are timed: they are the steps that paint every row again.
    step = statistics.median(tab.evaluate(TIME_STEPS, [design, K + 2, STEPS]) for _ in range(3))
    result = f"{step:6.0f} ms a step, {len(sent)} messages to the server"
    if design == "player":
        tab.emulate_media(reduced_motion="no-preference")
        tab.get_by_role("button", name="Go to Lloyd").click()
        tab.keyboard.press("Space")
        result += f", {tab.evaluate(FRAMES_A_SECOND):.0f} frames a second while playing"
    tab.close()
    return result


def time_payloads() -> None:
    for rows, columns, k in (2_000, 6, 8), (200_000, 6, 8), (200, 5_000, 100), (50_000, 2, 100), (20_000, 64, 100):
        analysis = analysed(np.random.default_rng(0).normal(size=(rows, columns)), k)
        rival = fit(analysis.features.matrix, k, "random-range", search=False, tol=0)
        start = time.perf_counter()
        size = len(replay_payload(analysis, default_view(analysis.features), rival))
        runs = f"k={k}, two runs of {len(analysis.run.steps)} and {len(rival.steps)} steps"
        print(f"{rows:,} x {columns:,}, {runs}: {size / 1e6:.2f} MB in {time.perf_counter() - start:.2f} s")


def main() -> None:
    with served() as address, sync_playwright() as playwright:
        browser = launch(playwright)
        for rows in 2_000, 20_000:
            for design in DESIGNS:
                print(f"{rows:6,} rows, {design:33}{time_design(browser, address, rows, design)}", flush=True)
    time_payloads()


if __name__ == "__main__":
    main()
