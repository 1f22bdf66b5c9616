"""What a person does in the app, for the browser tests."""

from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

from playwright.sync_api import expect
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

_CONNECTIONS = WeakKeyDictionary()  # each page's websocket


def _ends_a_run(frame):
    message = ForwardMsg.FromString(frame)
    return message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN


def settle(page):
    """Waits until the browser has drawn what the server has sent."""
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    page.locator("[data-test-script-state=notRunning][data-test-connection-state=CONNECTED]").wait_for()
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    expect(page.get_by_test_id("stException")).to_have_count(0)


@contextmanager
def rerun(page):
    """Around an action that makes the server run the page again. It ends when that run has been drawn."""
    with _CONNECTIONS[page].expect_event("framereceived", _ends_a_run):
        yield
    settle(page)


def visit(page, address):
    with page.expect_websocket() as opened:
        page.goto(address)
    _CONNECTIONS[page] = opened.value
    page.locator("[data-testid=stMain] [data-testid=stElementContainer]").first.wait_for(state="attached")
    settle(page)


def nav_link(page, title):
    return page.get_by_test_id("stTopNavLink").filter(has_text=title).first


def go_to(page, title):
    with rerun(page):
        nav_link(page, title).click()


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    with rerun(page):
        page.locator("input[type=file]").first.set_input_files(file)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_bytes()


def k_slider(page):
    return page.get_by_role("slider", name="Number of clusters")


def nudge_k(page, key):
    with rerun(page):
        k_slider(page).press(key)
