from playwright.sync_api import expect

from kmeans_explorer.report import report_page
from tests.browser.visitor import go_to, nudge_k, rerun, upload, visit


def name_box(page, number):
    return page.get_by_role("textbox", name=f"Name of cluster {number}")


def test_naming_the_clusters(page, app_url):
    visit(page, f"{app_url}/clusters?sample=customers")
    expect(page.locator(".cluster-facts").last).to_be_in_viewport(ratio=1)
    name_box(page, 1).fill("Regulars")
    name_box(page, 1).press("Enter")
    expect(page.locator(".xtick").first).to_contain_text("Regulars")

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
    expect(page.locator(".ytick").first).to_have_text(odd)
    with rerun(page):
        page.get_by_role("tab", name="Other columns").click()
    expect(page.locator(".ytick").first).to_have_text("<i>a")


def test_the_report_draws_its_charts_and_asks_for_nothing(page, customers, tmp_path):
    report = tmp_path / "report.html"
    report.write_text(report_page(customers), encoding="utf-8")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(report.as_uri())
    expect(page.locator(".plot .cartesianlayer")).to_have_count(6)
    expect(page.locator(".plot").first.locator(".point")).to_have_count(600 + 5)
    assert [url for url in requests if not url.startswith("data:")] == [report.as_uri()]
