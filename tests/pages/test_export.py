import io
import shlex

import pandas as pd
import pytest

from kmeans_explorer.export import write_labelled
from kmeans_explorer.features import Recipe
from kmeans_explorer.model import model_of
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.web.work import Source

AMBIGUOUS = b"a\tb\n1,250\t7\n2,375\t3\n9,125\t5\n"


def upload(page, name, data):
    page.file_uploader[0].set_value((name, data, "text/plain")).run()
    assert not page.exception


def test_typed_names_go_into_the_file(open_page, customers_csv):
    page, workspace = open_page("export", customers_csv)
    workspace.rename(0, "Regulars")
    assert "Regulars" in set(page.run().dataframe[0].value["cluster_name"])


def test_an_ambiguous_new_file_is_read_as_the_first_was(open_page):
    page, workspace = open_page("export", b"a,b\n1.2,7\n1.3,6.5\n9.1,5\n9.4,4.5\n")
    centres = workspace.analysis().run.centers
    upload(page, "new.whatever", AMBIGUOUS)
    assert workspace.table.name == "new.whatever"
    assert (workspace.analysis().run.centers == centres).all()
    assert not page.slider, "moving k would discard the saved centres"


def test_a_new_file_without_the_columns_is_refused(open_page, customers_csv):
    page, workspace = open_page("export", customers_csv, "customers.csv")
    upload(page, "other.csv", b"a,b\n1.5,2\n3,4\n")
    assert "'Age'" in page.error[0].value
    assert (workspace.table.name, workspace.model) == ("customers.csv", None)


def test_a_file_that_does_not_suit_the_open_model_can_be_opened_without_it(open_page, customers, customers_csv):
    page, workspace = open_page("data", customers_csv)
    workspace.open_model(model_of(customers))
    assert "Export" in [button.label for button in page.run().button]
    upload(page, "other.csv", b"a,b\n1.5,2\n3,4\n")
    next(button for button in page.button if button.label == "Open it without the model").click().run()
    assert (workspace.table.name, workspace.model) == ("other.csv", None)


def captions(page):
    return " ".join(caption.value for caption in page.caption)


def test_rows_without_a_cluster_are_counted(open_page):
    page, workspace = open_page("export", b"a,b\n1.2,7.5\n1.3,\n9.1,5.5\n9.4,4.5\n1.1,7.1\n")
    workspace.set_recipe(Recipe(gaps="drop"))
    assert "5 rows: 4 with a cluster and 1 without" in captions(page.run())


@pytest.mark.parametrize("lines", [False, True])
def test_the_command_writes_the_download_under_another_name(open_page, folder, cli, lines):
    (folder / "sales.csv").write_bytes(log := SAMPLES["sales"].csv())
    page, workspace = open_page("export", log, "sales.csv")
    workspace.set_recipe(SAMPLES["sales"].recipe)
    workspace.rename(0, "Regulars")
    workspace.views |= {"lines": lines, "added": ["name", "margin"]}
    cli(*shlex.split(page.run().code[0].value)[1:])
    write_labelled(workspace.analysis(), "csv", download := io.BytesIO(), ["margin"], lines=lines)
    assert (folder / "sales-labelled-again.csv").read_bytes() == download.getvalue()
    assert f"{len(download.getvalue().splitlines()) - 1:,} {'lines' if lines else 'rows'}" in captions(page)


def test_under_a_model_each_column_is_compared_and_the_commands_model_is_offered(open_page):
    page, _ = open_page("export", b"a,b\n1.5,7\n2.5,6.5\n7.5,5\n8.5,4.5\n")
    upload(page, "new.csv", b"a,b\n21.5,7\n22.5,6.5\n27.5,5\n28.5,4.5\n")
    drift = page.dataframe[1].value
    assert (list(drift["Column"]), float(drift["Mean then"][0]), float(drift["Mean now"][0])) == (["a", "b"], 5, 25)
    assert "new-model.json" in page.code[0].value
    assert "The model" in [button.label for button in page.expander[-1].get("download_button")]


def test_a_question_about_a_logs_dates_can_be_answered_on_any_page(open_page):
    lines = [f"C{line % 9},{1 + line % 5:02}/{6 + line % 7:02}/2024,{line % 13}.5" for line in range(90)]
    page, workspace = open_page("export", "\n".join(["CustomerID,Date,Amount", *lines]).encode())
    workspace.set_recipe(Recipe(group_by="CustomerID"))
    next(button for button in page.run().button if button.label == "Month first").click().run()
    assert (workspace.table.reading.day_first, workspace.analysis().table.rows) == (False, 9)


def test_only_drift_is_a_warning(open_page, customers_csv):
    page, workspace = open_page("export", customers_csv)
    later = pd.read_csv(io.BytesIO(customers_csv)).eval("Age = Age + 15")
    workspace.load(Source("later.csv", later.to_csv(index=False).encode()), model=model_of(workspace.analysis()))
    (warning,) = page.run().warning
    assert warning.value.startswith("The data have shifted")
    assert any("far from every centre" in caption.value.lower() for caption in page.caption)
