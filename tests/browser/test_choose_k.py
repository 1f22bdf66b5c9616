from pathlib import Path
from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.browser.visitor import go_to, k_slider, nudge_k, rerun, settle, visit

PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
SLOW_LINE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) { setTimeout(() => send.call(this, message), 150); };
"""


def middle_of_point(page, chart, k):
    """Both curves end at k=10."""
    point = page.locator(f".st-key-{chart} .scatterlayer .trace").first.locator(".point").nth(k - 11)
    box = point.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_picture(page, k):
    expect(page.locator(".st-key-map .textpoint")).to_have_count(k)
    expect(page.locator(".st-key-elbow .shape-label-text")).to_have_text(f"k = {k}")
    expect(k_slider(page)).to_have_value(str(k))


def expect_k(page, k):
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"at k = {k}")
    expect_picture(page, k)


def expect_range(page, largest):
    expect(k_slider(page)).to_have_attribute("max", str(largest))
    expect(page.locator(".st-key-elbow .scatterlayer .trace").first.locator(".point")).to_have_count(largest)
    expect(page.get_by_label("Largest k")).to_have_value(str(largest))


def test_clicks_and_keys_set_k_and_the_map_follows(page, app_url):
    visit(page, f"{app_url}/choose_k?sample=customers")
    expect_k(page, 5)
    expect(k_slider(page)).to_have_attribute("aria-valuetext", "5, suggested")
    page.mouse.click(*middle_of_point(page, "elbow", 3))
    expect_k(page, 3)
    nudge_k(page, "ArrowRight")
    expect_k(page, 4)
    page.mouse.click(*middle_of_point(page, "silhouette", 7))
    expect_k(page, 7)
    page.get_by_role("button", name="k = 5").click()
    expect_k(page, 5)


def test_the_picture_follows_a_drag_without_the_server(page, app_url):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit(page, f"{app_url}/choose_k?sample=customers")
    expect_k(page, 5)
    box, before = k_slider(page).bounding_box(), len(sent)
    page.mouse.move(box["x"] + box["width"] * 4 / 9, middle := box["y"] + box["height"] / 2)
    page.mouse.down()
    for k in (2, 9):
        page.mouse.move(box["x"] + box["width"] * (k - 1) / 9, middle)
        expect_picture(page, k)
    assert len(sent) == before
    page.mouse.up()
    expect_k(page, 9)


def test_on_a_phone_taps_pick_the_k_that_was_tapped(new_page, app_url):
    page = new_page(**PHONE)
    visit(page, f"{app_url}/choose_k?sample=customers")
    expect_k(page, 5)
    for k in (3, 8, 2, 5, 9):
        page.touchscreen.tap(*middle_of_point(page, "elbow", k))
        expect_k(page, k)
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")


def test_quick_keys_on_a_slow_line_lose_no_press_and_leave_k_in_the_range(page, app_url):
    page.add_init_script(SLOW_LINE)
    visit(page, f"{app_url}/choose_k?sample=customers&k_max=12&k=3")
    for _ in range(8):
        k_slider(page).press("ArrowRight", delay=70)
    expect_k(page, 11)
    page.get_by_role("button", name="Range and start").click()
    for _ in range(5):
        page.get_by_label("Largest k").press("ArrowDown", delay=70)
    expect_range(page, 7)
    expect_k(page, 5)


def test_a_typed_range_and_the_automatic_one_both_hold_k(page, app_url):
    visit(page, f"{app_url}/choose_k?sample=customers")
    page.get_by_role("button", name="Range and start").click()
    page.get_by_label("Largest k").fill("20")
    page.get_by_label("Largest k").press("Enter")
    expect_range(page, 20)
    k_slider(page).fill("15")
    expect_k(page, 15)
    page.get_by_text("Choose the range for me").click()
    expect_range(page, 10)
    expect_k(page, 5)


def test_stopping_a_long_sweep_keeps_the_chosen_k(page, app_url):
    page.goto(f"{app_url}/choose_k?sample=digits&k_max=100&k=7")
    page.get_by_role("button", name="Stop").click()
    expect_k(page, 7)
    settle(page)
    assert "k_max" not in page.url


def test_plotly_is_loaded_once_from_the_first_screen_and_a_dark_map_saves_as_svg_on_white(new_page, app_url):
    page, fetched = new_page(color_scheme="dark"), []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    visit(page, f"{app_url}/?sample=customers")
    page.wait_for_function("window.Plotly")
    for title in ("Replay", "Clusters", "Choose k"):
        go_to(page, title)
    expect_k(page, 5)
    assert [name for name in fetched if "plotly" in name.lower()] == ["plotly.js", "plotly.min.js"]
    page.locator(".st-key-map .chart").hover()
    with page.expect_download() as started:
        page.locator(".st-key-map").get_by_role("button", name="Save as SVG").click()
    svg = ElementTree.fromstring(Path(started.value.path()).read_bytes())
    assert started.value.suggested_filename == "map.svg"
    assert len(svg.findall(".//*[@class='point']")) > 590
    assert "fill: rgb(255, 255, 255); fill-opacity: 1" in svg[0].get("style")


def test_each_page_shows_its_picture_and_its_next_step_on_a_laptop(page, app_url):
    visit(page, f"{app_url}/choose_k?sample=customers")
    for picture, step in (
        (".st-key-silhouette", "Watch the replay"),
        (".replay-map", "Meet the clusters"),
        (".cluster-facts", "Export"),
    ):
        button = page.get_by_role("button", name=step)
        expect(page.locator(picture).first).to_be_in_viewport(ratio=1)
        expect(button).to_be_in_viewport(ratio=1)
        with rerun(page):
            button.click()
    expect(page.get_by_role("button", name="Download labelled data")).to_be_in_viewport(ratio=1)
