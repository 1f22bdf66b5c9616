from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from kmeans_explorer import explore
from kmeans_explorer.report import report_page
from tests.browser.visitor import go_to, nudge_k, rerun, upload, visit

A4_WIDTH, A4_HEIGHT = 703, 1031  # in pixels, inside the report's margins


def name_box(page, number):
    return page.get_by_role("textbox", name=f"Name of cluster {number}")


def test_naming_the_clusters(page, app_url):
    visit(page, f"{app_url}/clusters?sample=customers")
    expect(page.locator(".cluster-sizes")).to_be_in_viewport(ratio=1)
    name_box(page, 1).fill("Regulars")
    name_box(page, 1).press("Enter")
    expect(page.locator(".cluster-profile thead")).to_contain_text("Regulars")

    nudge_k(page, "Home")
    expect(name_box(page, 1)).to_have_value("All rows")
    for _ in range(4):
        nudge_k(page, "ArrowRight")
    expect(name_box(page, 1)).to_have_value("Regulars")


def test_odd_column_names_appear_as_typed(page, app_url):
    odd = "<b>x</b> %{y} *z*"
    visit(page, app_url)
    upload(page, "odd.csv", f"{odd},size,kind\n".encode() + b"1.5,1.1,<i>a\n2.5,2.1,<i>a\n8.5,8.2,b\n9.5,9.3,b\n" * 5)
    go_to(page, "Clusters")
    expect(page.locator(".cluster-facts").first).to_contain_text(odd)
    expect(page.locator(".cluster-profile")).to_contain_text("<i>a")
    with rerun(page):
        page.get_by_role("tab", name="Profile plot").click()
    expect(page.locator(".ytick").filter(has_text=odd)).to_have_count(1)


def open_report(page, analysis, folder):
    report = folder / "report.html"
    report.write_text(report_page(analysis), encoding="utf-8")
    page.goto(report.as_uri())
    expect(page.locator(".plot .cartesianlayer")).to_have_count(page.locator(".plot").count())


def test_the_report_draws_and_saves_its_charts_and_asks_for_nothing(page, customers, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_report(page, customers, tmp_path)
    expect(page.locator(".plot").first.locator(".point")).to_have_count(600 + 5)
    page.get_by_label("Share of total").check()
    expect(page.locator(".cluster-all:visible").first).to_have_text("100%")
    page.locator(".plot").first.hover()
    with page.expect_download() as saved:
        page.locator(".modebar-btn").first.click()
    assert Path(saved.value.path()).read_text("utf-8").startswith("<svg")
    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [page.url]


@pytest.mark.parametrize("k", [8, 20])
def test_the_report_fits_a_sheet_of_a4(new_page, tmp_path, k):
    rng = np.random.default_rng(0)
    columns = {f"Gross_domestic_product_of_sector_{at}": rng.lognormal(3 * at, 1, 400) for at in range(11)}
    page = new_page(viewport={"width": A4_WIDTH, "height": A4_HEIGHT})
    page.emulate_media(media="print")
    open_report(page, explore(pd.DataFrame(columns), k).analysis, tmp_path)
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_WIDTH
    assert page.locator(".profile thead .cluster-dot:visible").count() == k
    assert page.locator(".profile td").first.evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)") >= 11
    assert k > 8 or page.locator("header").bounding_box()["height"] <= A4_HEIGHT
