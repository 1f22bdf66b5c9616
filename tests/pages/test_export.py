from kmeans_explorer.model import model_of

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
