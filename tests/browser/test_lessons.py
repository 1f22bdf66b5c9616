from playwright.sync_api import expect

from kmeans_explorer.lessons.catalogue import LESSONS


def test_a_teacher_runs_a_lesson_by_keyboard_and_shares_its_address(new_page, app_url):
    lesson, page = LESSONS["bad-start"], new_page()
    page.goto(f"{app_url}/lessons")
    expect(page.locator(".replay-centre")).to_have_count(3)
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
    assert page.locator(".replay").evaluate("replay => replay.getBoundingClientRect().bottom") <= 768

    pupil = new_page()
    pupil.goto(page.url)
    expect(pupil.get_by_text(lesson.after.claim)).to_be_visible()
    pupil.get_by_role("button", name="Last step").click()
    expect(pupil.locator(".replay-sentence")).to_contain_text("Done")
    assert labels(pupil) == mended


def labels(page):
    return page.locator(".replay-map").evaluate("map => map.shown.labels")
