import re

import numpy as np
import pytest
from playwright.sync_api import expect

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.projection import default_view
from kmeans_explorer.replay import offline_page
from kmeans_explorer.tables import read_table
from tests.browser.player import drag, expect_step, middle, on_screen, open_replay, shown
from tests.browser.server import running_app

HOSTILE = "</script><img src=//example.com/a>"

# The colour on the canvas at a place on the screen.
PIXEL = """(canvas, [x, y]) => {
  const box = canvas.getBoundingClientRect();
  return [...canvas.getContext("2d").getImageData(x - box.left, y - box.top, 1, 1).data.slice(0, 3)];
}"""


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    """Three tight groups, with markup for a column's name and for every row's."""
    points = np.repeat([[0, 0], [10, 1], [4, 6]], [9, 8, 7], axis=0) + np.random.default_rng(0).normal(0, 0.6, (24, 2))
    lines = [f"name,{HOSTILE}%{{x}},y", *(f"{HOSTILE}{i},{x:.3f},{y:.3f}" for i, (x, y) in enumerate(points))]
    table = read_table("\n".join(lines).encode(), "groups.csv")
    analysis = analyse(table, Recipe(table.names[1:]), Choices(k=3, init="random"))
    path = tmp_path_factory.mktemp("offline") / "replay.html"
    path.write_text(offline_page(analysis), "utf-8")
    return path.as_uri(), analysis


def test_keys_and_scrubbing_move_the_replay_without_the_server(page, app_url, customers):
    sent = []
    page.on("websocket", lambda connection: connection.on("framesent", lambda message: sent.append(message)))
    last = open_replay(page, f"{app_url}/replay?sample=customers")
    sent.clear()
    for key, step in ("ArrowRight", 2), ("ArrowRight", 3), ("ArrowLeft", 2), ("Home", 1), ("End", last):
        page.keyboard.press(key)
        expect_step(page, step)
    assert shown(page)["labels"] == customers.run.labels.tolist()
    sizes = customers.run.sizes
    expect(page.locator(".replay-chart .bartext")).to_have_text([str(size) for size in sizes])
    widths = np.array([bar.bounding_box()["width"] for bar in page.locator(".replay-chart .point path").all()])
    np.testing.assert_allclose(widths / widths[0], sizes / sizes[0], rtol=0.02)

    scrubber = page.get_by_role("slider", name="Step", exact=True)
    box = scrubber.bounding_box()
    drag(page, middle(scrubber), (box["x"], middle(scrubber)[1]))
    expect_step(page, 1)
    page.get_by_role("button", name="Go to Lloyd").click()
    expect(page.locator(".replay-sentence")).to_contain_text("Iteration 1: each row joins")
    page.get_by_role("combobox", name="Speed").select_option("4")
    page.keyboard.press("Space")
    expect_step(page, last)
    assert not sent
    assert page.locator(".replay").evaluate("replay => replay.getBoundingClientRect().bottom") <= 768


def test_the_keys_outlast_a_menu_and_a_copied_address_gives_the_same_picture(new_page, app_url):
    page = new_page()
    open_replay(page, f"{app_url}/replay?sample=customers&k=3&init=random&search=false")
    page.get_by_role("slider", name="Number of clusters").press("ArrowRight")
    expect(page.locator(".replay-centre")).to_have_count(4)
    expect_step(page, 1)
    page.get_by_role("button", name="Next step").click()
    page.get_by_role("button", name="View").click()
    page.get_by_text("Two columns").click()
    expect(page.locator(".replay-map .xtitle")).to_have_text("Age")
    expect_step(page, 2)
    page.keyboard.press("ArrowRight")
    expect_step(page, 3)
    expect(page.get_by_role("radio", name="Two columns")).to_be_checked()
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Compare").click()
    page.get_by_text("Show a second start").click()
    expect(page.locator(".replay-title")).to_have_text([re.compile("seed 0"), re.compile("seed 1")])
    page.keyboard.press("ArrowRight")
    expect(page).to_have_url(re.compile("step=2"))

    pupil = new_page()
    pupil.goto(page.url)
    expect(pupil.locator(".replay-map .xtitle")).to_have_text(["Age", "Age"])
    expect_step(pupil, 2)
    expect(pupil.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_rows_and_centres_stay_on_the_axes_through_zoom_and_resize(page, offline):
    address, analysis = offline
    last = open_replay(page, address)
    page.keyboard.press("End")
    expect_step(page, last)
    view = default_view(analysis.features)
    centre, rows = view.apply(analysis.run.centers)[0], view.apply(analysis.features.matrix)[analysis.run.labels == 0]
    colour = list(bytes.fromhex(analysis.colours[0][1:]))

    def check():
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert middle(page.locator(".replay-loop").first) == pytest.approx(on_screen(page, centre), abs=1.5)
        canvas = page.locator(".replay-rows canvas").last
        assert canvas.evaluate(PIXEL, on_screen(page, rows[0])) == pytest.approx(colour, abs=3)
        painted = canvas.evaluate(PIXEL.replace("slice(0, 3)", "slice(3)"), on_screen(page, rows[0]))
        assert painted[0] > 180, "a row, and not just its cluster's region"
        return on_screen(page, (1, 0))[0] - on_screen(page, (0, 0))[0]

    unit = check()
    drag(page, on_screen(page, rows.min(axis=0) - 0.2), on_screen(page, rows.max(axis=0) + 0.2))
    page.wait_for_function("document.querySelector('.replay-map .js-plotly-plot').layout.xaxis.range[1] < 9")
    assert check() > 2 * unit
    page.set_viewport_size({"width": 1000, "height": 700})
    assert check() > 1.5 * unit
    page.set_viewport_size({"width": 1366, "height": 768})
    page.locator(".replay-map").hover()
    page.get_by_role("button", name="Reset axes").click()
    assert check() == pytest.approx(unit, rel=0.02)


def test_the_offline_page_asks_for_nothing_and_keeps_text_as_text(page, offline):
    address, analysis = offline
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    last = open_replay(page, address)
    page.keyboard.press("End")
    expect_step(page, last)
    assert shown(page)["labels"] == analysis.run.labels.tolist()
    page.mouse.move(*on_screen(page, (shown(page)["x"][5], shown(page)["y"][5])))
    expect(page.get_by_role("tooltip")).to_contain_text(f"{HOSTILE}5")
    expect(page.locator(".replay-map .xtitle")).to_have_text(HOSTILE + "%{x}")
    expect(page.get_by_text("contains the plotted rows")).to_be_visible()
    assert [url for url in requests if not url.startswith("data:")] == [address]


def test_rows_that_coincide_show_beside_their_centre_and_rows_left_out_are_mentioned(page, tmp_path):
    table = read_table(b"Genre,Age\n" + b"Female,30\n" * 7 + b"Male,40\n" * 5 + b",50\n", "t.csv")
    analysis, path = analyse(table, Recipe(("Genre",), gaps="drop"), Choices(k=2)), tmp_path / "replay.html"
    path.write_text(offline_page(analysis), "utf-8")
    open_replay(page, path.as_uri())
    page.keyboard.press("End")
    expect(page.locator(".replay-sentence")).to_contain_text("Final inertia is 0.")
    expect(page.locator(".replay-notes")).to_contain_text("1 of the table's 13 rows is left out")
    expect(page.locator(".replay-labels text")).to_have_text(["7 rows", "5 rows"])
    pile = middle(page.locator(".replay-loop").first)
    assert np.hypot(*np.subtract(middle(page.locator(".replay-disc").first), pile)) > 15
    colour = list(bytes.fromhex(analysis.colours[0][1:]))
    assert page.locator(".replay-rows canvas").last.evaluate(PIXEL, pile) == pytest.approx(colour, abs=3)


def test_centres_glide_unless_motion_is_reduced(page, offline):
    places_passed = """async () => {
      const places = new Set();
      document.querySelector("[aria-label='Next step']").click();
      for (const end = performance.now() + 700; performance.now() < end; ) {
        await new Promise(requestAnimationFrame);
        places.add(document.querySelector(".replay-centre").getAttribute("transform"));
      }
      return places.size;
    }"""
    open_replay(page, offline[0])
    page.get_by_role("button", name="Go to Lloyd").click()
    assert page.evaluate(places_passed) == 1
    page.get_by_role("button", name="Go to Lloyd").click()
    expect_step(page, 5)
    page.emulate_media(reduced_motion="no-preference")
    assert page.evaluate(places_passed) > 2


def test_the_player_loads_under_a_base_url(page):
    with running_app(STREAMLIT_SERVER_BASE_URL_PATH="tools/kmeans") as (address, _):
        assert open_replay(page, f"{address}/tools/kmeans/lessons") > 1
