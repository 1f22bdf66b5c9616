from playwright.sync_api import expect

from tests.browser.visitor import go_to, rerun, upload, visit

PICTURE = "![x](http://example.invalid/x.png)"


def cell(page, row, column):
    """The grid is a canvas. This is its text for screen readers; column 0 is the first shown."""
    return page.get_by_test_id("stDataFrame").first.locator(f"tbody tr:nth-child({row + 1}) td").nth(column)


def select_cell(page, row, column):
    page.get_by_test_id("stDataFrame").first.click(position={"x": 60, "y": 50 + 30 * row})
    for passed in range(column + 1):
        if passed:
            page.keyboard.press("ArrowRight")
        expect(cell(page, row, passed)).to_have_attribute("aria-selected", "true")


def test_a_sample_is_one_click_from_a_result(page, app_url):
    visit(page, app_url)
    page.get_by_role("button", name="Iris").click()
    expect(page.get_by_role("slider", name="Number of clusters")).to_be_attached()


def test_edits_in_the_audit_table_last_and_can_be_undone(page, app_url, customers_csv):
    visit(page, app_url)
    upload(page, "customers.csv", customers_csv)
    row = customers_csv.decode().splitlines()[0].split(",").index("Age")
    select_cell(page, row, 1)
    page.keyboard.press("Enter")
    with rerun(page):
        page.get_by_role("option", name="Ignore").click()
    expect(cell(page, row, 2)).to_contain_text("Your choice")

    go_to(page, "Lessons")
    go_to(page, "Data")
    expect(cell(page, row, 1)).to_have_text("Ignore")
    page.get_by_role("button", name="Undo my changes").click()
    expect(cell(page, row, 1)).to_have_text("✓ Use")


def test_markup_in_names_and_cells_stays_text(page, app_url):
    """The page fixture fails the test if the picture is fetched."""
    rows = [f"{value * value % 17}.5,{2 * (value * value % 17) + 1},{value % 11}.25" for value in range(40)]
    visit(page, app_url)
    upload(page, "**bold**.csv", "\n".join([f"<b>a</b>,{PICTURE},%{{x}}", *rows, f"1.5,3,{PICTURE}"]).encode())
    expect(page.get_by_role("heading", name="**bold**.csv")).to_be_visible()
    expect(page.get_by_text(f"'{PICTURE}' repeats '<b>a</b>'")).to_be_visible()
    expect(cell(page, 2, 0)).to_have_text("%{x}")
