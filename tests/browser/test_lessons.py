import re

from playwright.sync_api import expect

from kmeans_explorer.lessons import LESSONS
from tests.browser.player import expect_step, open_replay


def test_a_teacher_runs_a_lesson_by_keyboard_and_shares_its_address(new_page, app_url):
    lesson, page = LESSONS["bad-start"], new_page()
    open_replay(page, f"{app_url}/lessons?lesson=choosing-k")
    expect(page.locator(".is-elbow .point")).to_have_count(8)
    page.keyboard.press("f")
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("n")
    expect(page.get_by_role("heading", name=lesson.title)).to_be_visible()
    expect(page.locator(".replay-centre")).to_have_count(5)
    page.keyboard.press("End")
    expect(page.locator(".replay-sentence")).to_contain_text("Done")
    assert labels(page) == lesson.before.analysis().run.labels.tolist()

    page.keyboard.press("m")
    expect(page.get_by_role("button", name="Go to Jump").first).to_be_attached()
    expect(page.locator(".replay-sentence")).to_contain_text("Done")
    mended = lesson.after.analysis().run.labels.tolist()
    assert labels(page) == mended
    assert page.evaluate("document.fullscreenElement.innerText").count(lesson.after.claim) == 1
    for part in page.get_by_role("button", name=lesson.control), page.locator(".replay"):
        expect(part).to_be_in_viewport(ratio=1)

    pupil = new_page(viewport={"width": 375, "height": 630})
    expect(page).to_have_url(re.compile("step="))
    pupil.goto(page.url)
    expect(pupil.get_by_text(lesson.after.claim)).to_be_attached()
    expect(pupil.locator(".replay-sentence")).to_contain_text("Done")
    expect(pupil.get_by_role("button", name="Play", exact=True)).to_be_in_viewport(ratio=1)
    assert labels(pupil) == mended


def test_the_arrow_keys_step_after_a_lesson_is_chosen_from_the_menu(page, app_url):
    open_replay(page, f"{app_url}/lessons")
    page.get_by_role("button", name="Lesson 1 of").click()
    page.get_by_role("menuitem", name="An iteration by hand").click()
    expect(page.locator(".replay-working")).to_be_visible()
    expect_step(page, 1)
    page.keyboard.press("ArrowRight")
    expect_step(page, 2)


def labels(page):
    return page.locator(".replay-map").evaluate("map => map.shown.labels")
