"""The player and the saved replay in Firefox."""

from urllib.parse import urlsplit

import numpy as np
import pytest

from kmeans_explorer.lessons import LESSONS
from kmeans_explorer.replay import offline_page
from tests.browser.server import running_app
from tests.integration.firefox import firefox

LABELS = "$('.replay-map').shown.labels"
DONE = "$('.replay-sentence')?.textContent.startsWith('Done')"


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with firefox(tmp_path_factory.mktemp("firefox")) as tab:
        yield tab


@pytest.fixture
def tab(browser):
    """The test fails if a page throws, or asks for anything beyond this machine."""
    browser.visit("about:blank")
    browser.errors.clear()
    browser.requests.clear()
    yield browser
    assert not browser.errors
    assert {urlsplit(url).hostname for url in browser.requests} <= {None, "127.0.0.1"}


@pytest.fixture(scope="module")
def app_url():
    with running_app() as (address, _):
        yield address


def at_step(step):
    return f"$('.replay')?.dataset.step === '{step}'"


def on_screen(tab, position):
    """According to Plotly's own grid lines, which the player's layers have no say in."""
    pixels = []
    for value, axis, side in zip(position, "xy", ("width", "height"), strict=True):
        lines = tab.evaluate(
            f"$$('.replay-map .{axis}grid').map(line => [line.__data__.x, line.getBoundingClientRect()])"
        )
        values, middles = [at for at, _ in lines], [box[axis] + box[side] / 2 for _, box in lines]
        pixels.append(float(np.polyval(np.polyfit(values, middles, 1), value)))
    return pixels


def test_the_player_steps_and_plays_to_the_labels_of_the_run(tab, app_url, customers):
    tab.visit(f"{app_url}/replay?sample=customers")
    tab.wait_for(at_step(1))
    tab.press("ArrowRight")
    tab.wait_for(at_step(2))
    tab.click("Go to Lloyd")
    tab.press("Space")
    tab.wait_for(DONE)
    assert tab.evaluate(LABELS) == customers.run.labels.tolist()
    sizes = customers.run.sizes
    assert tab.wait_for("$$('.replay-chart .bartext').map(text => Number(text.textContent))") == sizes.tolist()
    widths = np.array(tab.evaluate("$$('.replay-chart .point path').map(bar => bar.getBoundingClientRect().width)"))
    np.testing.assert_allclose(widths / widths[0], sizes / sizes[0], rtol=0.03)
    assert tab.evaluate("$('.replay').getBoundingClientRect().bottom") <= 768


def test_centres_are_clicked_typed_and_run(tab, app_url):
    tab.visit(f"{app_url}/replay?sample=customers")
    tab.wait_for(at_step(1))
    tab.click("By hand")
    tab.wait_for("$('.replay-placing') && $('.replay-map .xgrid')")
    tab.point_at(*on_screen(tab, (1, 0)), click=True)
    tab.wait_for("$('.replay-form td input')?.value")
    tab.click("Type a centre")
    tab.press("3", "3", "Tab")
    tab.wait_for("$$('.replay-form td input').every(box => box.value)")
    assert tab.evaluate("$$('.replay-form tbody tr')[1].querySelector('input').value") == "33"
    tab.click("Run from here")
    tab.wait_for("$('.replay-controls') && $('.replay-sentence').textContent.includes('into 2 clusters')")


def test_the_saved_replay_draws_shows_its_working_and_asks_for_nothing(tab, tmp_path):
    analysis, page = LESSONS["by-hand"].before.analysis(), tmp_path / "replay.html"
    page.write_text(offline_page(analysis), "utf-8")
    tab.visit(page.as_uri())
    tab.wait_for(at_step(1))
    tab.click("Show the working")
    tab.press("End")
    tab.wait_for(DONE)
    assert tab.evaluate(LABELS) == analysis.run.labels.tolist()
    assert tab.evaluate("$('.replay-working tfoot td').textContent") == "14.33"
    assert tab.middle("$('.replay-loop')") == pytest.approx(on_screen(tab, analysis.run.centers[0]), abs=1.5)

    x, y = on_screen(tab, (8, 4))
    pixel = f"""(canvas => {{
        const box = canvas.getBoundingClientRect();
        return [...canvas.getContext("2d").getImageData({x} - box.left, {y} - box.top, 1, 1).data];
    }})($$('.replay-rows canvas').at(-1))"""
    *colour, opacity = tab.evaluate(pixel)
    assert colour == pytest.approx(list(bytes.fromhex(analysis.colours[1][1:])), abs=3)
    assert opacity > 180, "a row, and not just its cluster's region"
    tab.point_at(x, y)
    tab.wait_for("$('.replay-card').textContent.includes('A3')")
    assert not [url for url in tab.requests if not url.startswith(("data:", "file:", "blob:"))]
