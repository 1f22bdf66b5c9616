"""What survives a refresh, what a link carries, and what other browsers cannot see."""

import io
import json

import pandas as pd
from playwright.sync_api import expect

from tests.browser.visitor import download, go_to, k_slider, nudge_k, rerun, upload, visit


def labelled(page):
    return pd.read_csv(io.BytesIO(download(page, "Download labelled data")))


def test_a_refresh_keeps_the_upload_and_no_other_browser_can_reach_it(app_url, new_page, customers_csv):
    page, stranger = new_page(), new_page()
    visit(page, app_url)
    upload(page, "private.csv", customers_csv)
    go_to(page, "Export")
    nudge_k(page, "ArrowLeft")
    visit(page, page.url)
    assert labelled(page).cluster.max() == 4
    assert page.url == f"{app_url}/export"
    visit(stranger, page.url)
    expect(stranger.get_by_text("No data yet")).to_be_visible()
    stranger.get_by_role("button", name="Use the customers sample").click()
    assert labelled(stranger).cluster.max() == 5


def test_a_samples_address_reproduces_the_view(app_url, new_page):
    page, other = new_page(), new_page()
    visit(page, f"{app_url}/choose_k?sample=customers&init=random&seed=4&search=false&scaling=robust")
    nudge_k(page, "ArrowRight")
    go_to(page, "Export")
    visit(other, page.url)
    model = download(other, "Save model")
    assert model == download(page, "Save model")
    assert json.loads(model)["choices"].items() >= {"init": "random", "seed": 4, "search": False}.items()


def test_a_link_to_a_sample_does_not_disturb_an_upload(app_url, page, customers_csv):
    visit(page, app_url)
    upload(page, "mine.csv", customers_csv)
    visit(page, f"{app_url}/export?sample=iris&k=nonsense")
    expect(page.get_by_text("settings in this link were ignored")).to_be_visible()
    assert len(labelled(page)) == 150
    visit(page, f"{app_url}/export")
    assert len(labelled(page)) == 600


def test_a_saved_model_restores_the_analysis_and_labels_a_new_file(app_url, new_page, customers_csv):
    page, later = new_page(), new_page()
    visit(page, f"{app_url}/export?sample=customers&k=4")
    model, before = download(page, "Save model"), labelled(page)

    visit(later, app_url)
    upload(later, "model.json", model)
    upload(later, "customers.csv", customers_csv)
    expect(later.get_by_text("the labels are identical")).to_be_visible()
    go_to(later, "Export")
    assert labelled(later).equals(before)

    later.get_by_role("button", name="Label a new file").click()
    upload(later, "february.csv", b"".join(customers_csv.splitlines(keepends=True)[:4]))
    expect(later.get_by_text("No row is far from every centre")).to_be_visible()
    assert labelled(later).cluster.equals(before.cluster[:3])
    later.keyboard.press("Escape")
    for title in ("Data", "Choose k", "Replay", "Clusters"):  # one cluster at least is now empty
        go_to(later, title)
        expect(later.get_by_text("has labelled" if title == "Data" else "Centres from the saved model")).to_be_visible()

    with rerun(later):
        later.get_by_role("button", name="Cluster afresh").click()
    with rerun(later):
        later.get_by_role("button", name="Undo").click()
    expect(later.get_by_text("Centres from the saved model")).to_be_visible()


def test_prose_displaces_nothing_and_a_sample_is_undone_after_a_refresh(app_url, page, customers_csv):
    visit(page, app_url)
    upload(page, "mine.csv", customers_csv)
    upload(page, "note.txt", b"Dear all,\n\nThe meeting has moved to Friday.\nPlease bring the figures.\n")
    expect(page.get_by_text("The open file is unchanged.")).to_be_visible()
    page.get_by_role("button", name="Samples").click()
    page.get_by_role("button", name="Wine").click()
    page.wait_for_url("**sample=wine")
    visit(page, page.url)
    go_to(page, "Export")
    with rerun(page):
        page.get_by_role("button", name="Undo").click()
    assert (page.url, len(labelled(page))) == (f"{app_url}/export", 600)


def test_each_tab_acts_on_its_own_file_and_gets_it_back_after_a_refresh(app_url, page, customers_csv):
    newer = page.context.new_page()
    visit(page, f"{app_url}/export?sample=customers")
    visit(newer, app_url)
    upload(newer, "few.csv", b"".join(customers_csv.splitlines(keepends=True)[:301]))
    go_to(newer, "Export")
    before = labelled(newer)
    nudge_k(page, "Home")
    for tab in page, newer:
        visit(tab, tab.url)
    expect(k_slider(page)).to_have_value("1")
    assert len(labelled(page)) == 600
    assert labelled(newer).equals(before)


def test_answers_that_are_still_on_their_way_do_not_undo_later_clicks(app_url, page):
    held = []  # messages from the server, while the line is blocked

    def slow_line(socket):
        server = socket.connect_to_server()
        server.on_message(lambda message: held.append(lambda: socket.send(message)) if held else socket.send(message))

    def click(label):
        """Returns once the server has answered."""
        answered = len(held)
        page.get_by_role("button", name=label).click()
        while len(held) < answered + 10:
            page.wait_for_timeout(50)

    page.route_web_socket("**/stream", slow_line)
    page.goto(f"{app_url}/export?sample=customers")
    page.get_by_role("button", name="The data as it came", include_hidden=True).wait_for(state="attached")
    held.append(lambda: None)
    click("Distance to its centre")
    first_answer = len(held)
    click("Runner-up cluster")
    for deliver in held[:first_answer]:
        deliver()
    page.wait_for_timeout(300)
    later_answers = held[first_answer:]
    held.clear()
    page.get_by_role("button", name="PCA coordinates").click()
    for deliver in later_answers:
        deliver()
    expect(page.locator("code").first).to_contain_text("--add distance runner-up pca")


def test_a_visitor_on_windows_gets_a_command_for_powershell(app_url, new_page):
    page = new_page(user_agent="Mozilla/5.0 (Windows NT 10.0; Win64; x64)")
    visit(page, f'{app_url}/export?sample=customers&names=["It\'s mine"]')
    expect(page.locator("code").first).to_contain_text("--names 'It''s mine'")
