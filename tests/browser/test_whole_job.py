"""The main job, on the wheel as a user would install it, started from a folder that holds nothing."""

import csv
import io
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.server import running_app
from tests.browser.visitor import download, go_to, nudge_k, upload, visit

ROOT = Path(__file__).parents[2]


@pytest.fixture
def installed_app(tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    pip = [sys.executable, "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT], check=True)
    subprocess.run([*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl")], check=True)
    # The path comes before the checkout's editable install.
    with running_app([sys.executable, site / "bin" / "kmeans-explorer", "app"], elsewhere, PYTHONPATH=str(site)) as app:
        yield app[0]


def test_the_download_equals_the_last_frame(installed_app, page, customers_csv):
    visit(page, installed_app)
    upload(page, "shoppers.csv", customers_csv)
    go_to(page, "Choose k")
    nudge_k(page, "ArrowRight")

    go_to(page, "Replay")
    player = page.locator(".replay")
    for button, step in (("First step", 1), ("Next step", 2), ("Next step", 3), ("Previous step", 2)):
        page.get_by_role("button", name=button).dispatch_event("click")
        expect(player).to_have_attribute("data-step", str(step))
    page.get_by_role("button", name="Last step").click()
    expect(player).to_have_attribute("data-step", player.get_attribute("data-steps"))
    shown = page.locator(".replay-map").evaluate("map => map.shown")

    go_to(page, "Export")
    rows = list(csv.reader(io.StringIO(download(page, "Download labelled data").decode("utf-8-sig"))))
    assert [row[:-2] for row in rows] == list(csv.reader(io.StringIO(customers_csv.decode())))
    assert rows[0][-2:] == ["cluster", "cluster_name"]
    labels = {row: int(cells[-2]) - 1 for row, cells in enumerate(rows[1:])}
    assert set(labels.values()) == set(range(6))
    assert labels == dict(zip(shown["rows"], shown["labels"], strict=True))
