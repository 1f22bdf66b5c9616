from playwright.sync_api import expect

from tests.browser.visitor import nudge_k, rerun, visit


def click_point(page, chart, k):
    """Both curves end at k=10."""
    box = page.locator(f".st-key-{chart} .scatterlayer .trace").first.locator(".point").all()[k - 11].bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator(f".st-key-{chart} .axistext")).to_have_text(str(k))
    page.mouse.down()
    with rerun(page):
        page.mouse.up()


def expect_k(page, k):
    expect(page.get_by_role("heading", name=f"A closer look at k = {k}")).to_be_visible()
    expect(page.locator(".st-key-map .textpoint")).to_have_count(k)


def test_clicking_a_point_sets_k_and_the_map_follows(page, app_url):
    visit(page, f"{app_url}/choose_k?sample=customers")
    for chart in ("elbow", "measures", "map"):
        expect(page.locator(f".st-key-{chart}")).to_be_in_viewport(ratio=1)
    expect_k(page, 5)
    click_point(page, "elbow", 3)
    expect_k(page, 3)
    nudge_k(page, "ArrowRight")
    expect_k(page, 4)
    click_point(page, "elbow", 3)
    expect_k(page, 3)
    click_point(page, "measures", 7)
    expect_k(page, 7)


def test_each_page_shows_its_picture_and_its_next_step_on_a_laptop(page, app_url):
    visit(page, f"{app_url}/choose_k?sample=customers")
    for picture, step in (
        (".st-key-elbow", "Watch the replay"),
        (".replay-map", "Meet the clusters"),
        (".cluster-facts", "Export"),
        (".st-key-preview", "Download labelled data"),
    ):
        button = page.get_by_role("button", name=step)
        expect(page.locator(picture).last).to_be_in_viewport(ratio=1)
        expect(button).to_be_in_viewport(ratio=1)
        button.click()


def test_a_long_sweep_can_be_stopped(page, app_url):
    page.goto(f"{app_url}/clusters?sample=digits&k_max=100")
    page.get_by_role("button", name="Stop, and choose the range for me").click()
    expect(page.locator(".cluster-facts").first).to_be_visible()
    assert "k_max" not in page.url
