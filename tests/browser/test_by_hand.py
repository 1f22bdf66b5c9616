import numpy as np
from playwright.sync_api import expect

from kmeans_explorer.lessons.clouds import eight_points
from kmeans_explorer.projection import default_view
from tests.browser.player import drag, expect_step, middle, on_screen, shown
from tests.browser.visitor import download, go_to, rerun, upload, visit


def expect_values(page, values):
    boxes = page.locator(".replay-form input[type=number]")
    expect(boxes).to_have_count(len(values))
    for box, value in zip(boxes.all(), values, strict=True):
        expect(box).to_have_value(value)


def test_a_student_checks_the_eight_points(new_page, app_url):
    page = new_page(reduced_motion="reduce")
    visit(page, app_url)
    upload(page, "homework.csv", eight_points().csv())
    go_to(page, "Replay")
    expect(page.locator(".replay-labels text")).to_have_count(8)
    page.get_by_text("By hand", exact=True).click()
    page.get_by_label("Start at a row").fill("A9")
    page.keyboard.press("Enter")
    expect(page.locator(".replay-problem")).to_have_text("There is no row 'A9'.")

    page.mouse.click(*np.add(on_screen(page, (2, 10)), 5))
    page.get_by_label("Start at a row").fill("a4")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Type a centre").press("Enter")
    for key in "1", "Tab", "2", "Tab":
        page.keyboard.press(key)
    expect_values(page, ["2", "10", "5", "8", "1", "2"])
    page.get_by_role("button", name="Run from here").press("Enter")

    page.get_by_text("Show the working").click()
    page.get_by_role("button", name="Use no scaling").click()
    expect(page.locator(".replay-offer")).to_have_count(0)
    page.get_by_role("button", name="Go to Lloyd").click()
    second_row = page.locator(".replay-working tbody tr").nth(1)
    expect(second_row.locator("th, td")).to_have_text(["A2", "2", "5", "5.00", "4.24", "3.16", "10.00"])
    expect(second_row.locator("mark")).to_have_text("3.16")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".replay-working")).to_contain_text("(2 + 1) / 2 = 1.5")
    page.keyboard.press("End")
    expect(page.locator(".replay-working tfoot td")).to_have_text("14.33")
    assert download(page, "Download").splitlines()[-1].endswith(b",14.33333333")


def test_placed_centres_stop_the_old_run_and_last_until_they_start_the_new_one(page, app_url, customers):
    visit(page, f"{app_url}/replay?sample=customers")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.get_by_text("By hand", exact=True).click()
    expect(page.locator(".replay-sentence")).to_contain_text("Click to place")
    expect(page.get_by_role("button", name="Meet the clusters")).to_have_count(0)
    page.keyboard.down("Alt")  # or the centres would snap to rows
    for position in (-1, 1), (0, -1), (1, 0):
        page.mouse.click(*on_screen(page, position))
    page.mouse.click(*on_screen(page, (0, -1)))
    drag(page, on_screen(page, (1, 0)), on_screen(page, (2, 1)))
    page.keyboard.up("Alt")
    expect(page.locator(".replay-form input[type=number]").last).not_to_have_value("")

    page.get_by_role("button", name="View").click()
    for view, title in ("Two columns", "Age"), ("Principal components", "PC1"):
        page.get_by_text(view).click()
        expect(page.locator(".replay-map .xtitle")).to_contain_text(title)
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Start").click()
    with rerun(page):
        page.get_by_role("spinbutton", name="Seed").press("ArrowUp")
    page.keyboard.press("Escape")
    expect_step(page, 1)
    assert shown(page)["labels"] is None

    page.emulate_media(reduced_motion="reduce")
    page.get_by_role("button", name="Run from here").click()
    page.get_by_role("button", name="Go to Lloyd").click()
    expect_step(page, 4)
    places = [middle(disc) for disc in page.locator(".replay-disc").all()]
    np.testing.assert_allclose(places, [on_screen(page, (-1, 1)), on_screen(page, (2, 1))], atol=3)
    positions = default_view(customers.features).apply(customers.features.matrix)
    nearest = np.linalg.norm(positions[:, None] - [(-1, 1), (2, 1)], axis=2).argmin(axis=1)
    assert np.mean(shown(page)["labels"] == nearest) > 0.98

    go_to(page, "Export")
    expect(page.get_by_text("Centres placed by hand").first).to_be_visible()
