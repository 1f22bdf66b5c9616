from kmeans_explorer.model import model_of


def test_centres_are_not_placed_in_a_saved_models_scaling(open_page, customers, customers_csv):
    page, workspace = open_page("replay", customers_csv + b"\n")
    workspace.open_model(model_of(customers))
    assert page.run().toggle(key="placing").disabled
    next(button for button in page.button if button.label == "Cluster afresh").click().run()
    assert not page.toggle(key="placing").disabled
