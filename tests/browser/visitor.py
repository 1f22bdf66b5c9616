"""What a person does in the app, for the browser tests."""

from pathlib import Path

from playwright.sync_api import expect


def settle(page):
    """Waits until the page has been at rest for a moment, as one click can set off several reruns."""
    page.wait_for_function(
        """() => {
            const app = document.querySelector('[data-testid=stApp]')?.dataset;
            const busy = app?.testScriptState !== 'notRunning' || app.testConnectionState !== 'CONNECTED';
            window.restingSince = busy ? null : (window.restingSince ?? Date.now());
            if (busy || Date.now() - window.restingSince < 400) return false;
            window.restingSince = null;
            return true;
        }""",
        polling=25,
    )
    expect(page.get_by_test_id("stException")).to_have_count(0)


def visit(page, address):
    page.goto(address)
    settle(page)


def nav_link(page, title):
    return page.get_by_test_id("stTopNavLink").filter(has_text=title).first


def go_to(page, title):
    nav_link(page, title).click()
    settle(page)


def upload(page, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    with page.expect_response("**/upload_file/**"):
        page.locator("input[type=file]").first.set_input_files(file)
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_role("button", name=label).click()
    return Path(started.value.path()).read_bytes()


def k_slider(page):
    return page.get_by_role("slider", name="Number of clusters")


def nudge_k(page, key):
    k_slider(page).press(key)
    settle(page)
    settle(page)
