import io

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.features import Recipe, advise
from kmeans_explorer.model import dump_model, model_of
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web.state import TAB_WORKSPACE


@pytest.fixture(scope="module")
def shops():
    rng = np.random.default_rng(0)
    area = rng.normal(200, 40, 200).round()
    columns = {"id": range(200), "area": area, "area_ft": area * 10.76, "sales": rng.lognormal(9, 1.5, 200).round()}
    frame = pd.DataFrame(columns | {"staff": rng.normal(9, 2, 200).round(1), "town": ["Ayr", "Ely"] * 100})
    frame.loc[:4, "staff"] = None
    return frame.to_csv(index=False).encode()


def click(page, label):
    next(button for button in page.button if button.label == label).click().run()
    assert not page.exception


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label == label)


def upload(page, name, data):
    page.file_uploader[0].set_value((name, data, "text/csv")).run()
    assert not page.exception


def audit_table(page):
    return page.dataframe[0].value.set_index("Column")


def said(page):
    return " ".join(element.value for element in (*page.text, *page.caption))


def test_the_audit_shows_roles_gaps_and_shares(open_page, shops):
    page, _ = open_page("data", shops)
    table = audit_table(page)
    assert table["Role"].tolist() == ["Ignore", *["✓ Use"] * 4, "Describe only"]
    assert table["Missing"].dropna().to_dict() == {"staff": 5}
    assert table["Share"].sum() == pytest.approx(1)
    assert "Filled 5 gaps in 5 rows" in said(page)


def test_each_piece_of_advice_is_mended_in_one_click_and_all_can_be_undone(open_page, shops):
    page, workspace = open_page("data", shops)
    assert "'area_ft' repeats 'area'" in said(page)
    click(page, "Count once")
    labelled(page.selectbox, "Scaling").set_value("none").run()
    assert "'sales' makes up" in said(page)
    click(page, "Standardise")
    labelled(page.selectbox, "Gaps").set_value("drop").run()
    recipe = workspace.recipe
    assert (workspace.features().used, recipe.scaling) == (("area", "sales", "staff"), "standard")
    assert [text.value for text in page.text] == ["Standardised each column.", "Left out 5 rows with gaps."]
    click(page, "Undo my changes")
    assert workspace.recipe == Recipe()


def test_standardising_is_one_click_away_and_each_part_can_be_switched_off(open_page, shops):
    page, workspace = open_page("data", shops)
    assert "Took logs of 1 skewed column" in said(page)
    labelled(page.multiselect, "Logarithm of").set_value(["area"]).run()
    assert (workspace.recipe.log, workspace.recipe.auto_log) == (("area",), False)
    click(page, "Undo my changes")
    click(page, "Only standardise")
    assert workspace.features().matrix.std(axis=0) == pytest.approx(1)
    assert "Standardised each column." in said(page)


def test_a_column_can_be_made_to_count_more(open_page, customers_csv):
    page, _ = open_page("data", customers_csv)
    labelled(page.selectbox, "Scaling").set_value("standard").run()
    labelled(page.selectbox, "Make a column count more or less").set_value("Age").run()
    page.select_slider[0].set_value(4.0).run()
    assert audit_table(page).loc["Age", "Share"] == pytest.approx(4 / 7)


def test_extreme_rows_are_listed_with_their_value_and_can_be_left_out(open_page, customers_csv):
    rows = pd.read_csv(io.BytesIO(customers_csv), dtype={"Customer ID": str})
    rows.loc[6, "Age"] = 4500
    page, workspace = open_page("data", rows.to_csv(index=False).encode())
    assert page.dataframe[1].value.to_numpy().tolist() == [["0007", "Age", "4500"]]
    labelled(page.toggle, "Leave these rows out").set_value(True).run()
    assert set(range(600)) - set(workspace.features().rows) == {6}


def test_rows_can_be_filtered_by_value_and_by_range(open_page, shops):
    page, workspace = open_page("data", shops)
    labelled(page.selectbox, "By the column").set_value("town").run()
    labelled(page.multiselect, "Keep only").set_value(["Ely"]).run()
    labelled(page.selectbox, "By the column").set_value("area").run()
    labelled(page.number_input, "From").set_value(200).run()
    expected = pd.read_csv(io.BytesIO(shops)).query("town == 'Ely' and area >= 200").index
    assert workspace.features().rows.tolist() == expected.tolist()
    click(page, "Keep all rows")
    assert len(workspace.features().rows) == 200


def test_a_filter_that_is_in_force_is_shown(open_page, shops):
    _, workspace = open_page("data", shops)
    workspace.set_recipe(Recipe(at_least=(("area", 200.0),)))
    later, _ = open_page("data")  # as on coming back from another page
    later.session_state[TAB_WORKSPACE] = workspace
    assert labelled(later.run().number_input, "From").value == 200


def test_picked_columns_are_used_in_file_order_and_the_rest_describe(open_page, shops):
    page, workspace = open_page("data", shops)
    labelled(page.multiselect, "Cluster on").set_value(["town", "area"]).run()
    assert (workspace.features().used, workspace.features().described) == (
        ("area", "town"),
        ("area_ft", "sales", "staff"),
    )


def test_a_few_of_very_many_columns_can_be_picked(open_page):
    wide = pd.DataFrame(np.random.default_rng(0).normal(size=(20, 300))).add_prefix("g").to_csv(index=False)
    page, workspace = open_page("data", wide.encode())
    assert labelled(page.multiselect, "Cluster on").value == []
    labelled(page.multiselect, "Cluster on").select("g7").run()
    labelled(page.multiselect, "Cluster on").select("g200").run()
    assert (workspace.features().used, workspace.features().described) == (("g7", "g200"), ())


def test_the_editor_stays_when_nothing_is_in_use(open_page, shops):
    page, _ = open_page("data", shops)
    labelled(page.multiselect, "Cluster on").set_value([]).run()
    assert "no column is in use" in page.error[0].value
    assert len(audit_table(page)) == 6
    assert "Find clusters" not in [button.label for button in page.button]


def test_categories_alone_can_be_clustered_in_one_click(open_page):
    page, workspace = open_page("data", b"cap,smell\n" + b"flat,none\nbell,foul\nflat,foul\n" * 5)
    assert "categories" in said(page)
    click(page, "Cluster on the categories")
    assert workspace.features().matrix.shape == (15, 4)


def test_pasted_cells_are_read(open_page):
    page, workspace = open_page("data")
    page.text_area[0].set_value("a\tb\n1.5\t2\n3\t7\n9\t4\n")
    click(page, "Use these cells")
    assert (workspace.table.names, workspace.table.rows) == (("a", "b"), 3)


def test_a_bad_file_leaves_the_loaded_data_in_place(open_page, shops):
    page, workspace = open_page("data", shops, "shops.csv")
    upload(page, "photo.csv", b"\x89PNG\r\n\x1a\n" + bytes(200))
    assert "photo.csv" in page.error[0].value
    assert (workspace.table.name, len(audit_table(page))) == ("shops.csv", 6)
    click(page, "Dismiss")
    assert not page.error


def test_an_ambiguous_file_is_asked_about(open_page):
    page, workspace = open_page("data")
    upload(page, "either.tsv", b"a\tb\n1,250\t7\n2,375\t3\n9,125\t5\n")
    assert page.warning and not workspace.loaded
    next(button for button in page.button if button.key == "answer_,").click().run()
    assert workspace.table.column("a").numbers.tolist() == [1.25, 2.375, 9.125]


def test_a_reading_option_can_be_overridden_and_set_back(open_page):
    page, workspace = open_page("data", b"1.5,2\n3,7\n9,4\n")
    labelled(page.number_input, "Header row (0 for none)").set_value(1).run()
    assert (workspace.table.names, workspace.table.rows) == (("1.5", "2"), 2)
    labelled(page.number_input, "Header row (0 for none)").set_value(None).run()
    assert workspace.table.rows == 3


def test_a_model_shows_its_columns_as_a_later_file_spells_them(open_page, customers, customers_csv):
    page, workspace = open_page("data", customers_csv.replace(b"Age", b"AGE", 1))
    workspace.open_model(model_of(customers))
    page.run()
    assert not page.exception
    assert audit_table(page).loc["AGE", "Role"] == "✓ Use"
    assert "AGE" in labelled(page.multiselect, "Cluster on").value


def test_a_model_that_waits_for_another_file_is_not_called_unopened(open_page, shops, customers):
    page, _ = open_page("data", shops)
    upload(page, "model.json", dump_model(model_of(customers)))
    assert page.error[0].value.startswith("table.csv lacks")
    assert "is open" in page.info[0].value


def test_a_sales_log_is_offered_one_row_for_each_customer_and_more_measures(open_page):
    page, workspace = open_page("data", SAMPLES["sales"].csv())
    assert "Find clusters" not in [button.label for button in page.button]
    next(button for button in page.button if button.label.startswith("One row per")).click().run()
    assert workspace.features().used == ("Days since last purchase", "Orders", "Amount spent")
    labelled(page.multiselect, "Also measure").set_value([("Quantity", "mean")]).run()
    assert audit_table(page).loc["Mean Quantity", "Role"] == "✓ Use"
    click(page, "Cluster the lines instead")
    assert workspace.recipe == Recipe()


def test_answers_in_unknown_words_can_be_put_in_order(open_page):
    words = ["kabisa la", "la", "labda", "ndiyo", "kabisa ndiyo"]
    answers = pd.DataFrame(np.random.default_rng(0).choice(words, (80, 6))).add_prefix("Swali ")
    page, workspace = open_page("data", answers.to_csv(index=False).encode())
    assert len(workspace.features().coordinates) == 30
    labelled(page.multiselect, "Pick them all, lowest first").set_value(words).run()
    assert workspace.features().original("Swali 0")[:, 0].argsort(kind="stable").tolist() == (
        answers["Swali 0"].map(words.index).argsort(kind="stable").tolist()
    )


TOWNS = b"lat,lon,Population\n" + b"".join(b"%.2f,%.2f,%d\n" % (40 + i / 7, i % 9 - 3.3, 900 + i**3) for i in range(40))


@pytest.mark.parametrize("name", ["replay", "clusters", "export"])
def test_no_page_gives_clusters_before_urgent_advice_is_answered(open_page, name):
    page, workspace = open_page(name, TOWNS)
    assert page.title[0].value == "Before clustering"
    page.button(key="follow_advice").click().run()
    assert (page.title[0].value, workspace.recipe.weight) == (name.capitalize(), "Population")


def test_advice_that_was_turned_down_is_not_asked_again(open_page):
    page, workspace = open_page("data", TOWNS)
    (advice,) = advise(workspace.table, workspace.recipe, workspace.features())
    assert workspace.awaits_answer(advice)
    page.button(key="pass_advice_0").click().run()
    assert not workspace.awaits_answer(advice)
