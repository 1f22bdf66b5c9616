from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import launch
from tests.browser.server import running_app

expect.set_options(timeout=40_000)


@pytest.fixture(scope="session")
def app_url():
    with running_app() as (address, _):
        yield address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens a browser of its own. The test fails if a page throws, or asks for anything beyond this machine."""
    contexts, faults = [], []

    def check(request):
        if request.url.startswith("http") and urlsplit(request.url).hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(**options):
        context = browser.new_context(**{"viewport": {"width": 1366, "height": 768}} | options)
        contexts.append(context)
        context.set_default_timeout(60_000)
        context.on("request", check)
        context.on("weberror", lambda event: faults.append(str(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
