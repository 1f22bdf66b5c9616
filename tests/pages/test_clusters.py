import numpy as np
import pandas as pd
import pytest

TABS = ["Profile", "Profile plot", "Distribution", "Rules", "Example rows"]
WIDE = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 300)).round(2)).add_prefix("gene").to_csv(index=False)


def names(page):
    return [box.value for box in page.text_input]


def open_tab(page, title):
    page.session_state["cluster_view"] = title
    page.run()
    assert not page.exception
    return next(tab for tab in page.tabs if tab.label == title)


def test_an_edited_name_stays_with_its_rows(open_page, customers_csv, customers):
    page, workspace = open_page("clusters", customers_csv)
    assert names(page) == list(customers.names)
    page.text_input[0].set_value("Regulars").run()
    assert workspace.analysis().names[0] == names(page)[0] == "Regulars"

    workspace.choose(k=2)
    page.run()
    assert len(names(page)) == 2
    assert "Regulars" not in names(page)
    workspace.choose(k=5)
    page.run()
    assert names(page)[0] == "Regulars"

    page.text_input[0].set_value(" ").run()
    assert names(page) == list(customers.names)


def test_a_name_typed_for_clusters_that_have_since_changed_is_dropped(open_page, customers_csv):
    page, workspace = open_page("clusters", customers_csv)
    workspace.choose(k=2)
    page.text_input[0].set_value("Regulars").run()
    assert "Regulars" not in workspace.analysis().names


def test_only_the_open_tab_is_computed(open_page, customers_csv):
    page, _ = open_page("clusters", customers_csv)
    assert [tab.label for tab in page.tabs if tab.children] == ["Profile"]
    assert "rules put 9" in open_tab(page, "Rules").text[0].value


def test_two_clusters_cannot_share_a_name(open_page, customers_csv, customers):
    page, _ = open_page("clusters", customers_csv)
    page.text_input[0].set_value(customers.names[1]).run()
    assert "Cluster 2 is already called" in page.toast[0].value
    assert names(page) == list(customers.names)


def test_the_profile_switches_views(open_page, customers_csv, customers):
    page, _ = open_page("clusters", customers_csv)
    incomes = customers.table.column("Income").numbers
    own = incomes[customers.run.labels == 1]
    assert f"<td>{own.mean():,.0f}<" in page.tabs[0].get("html")[0].proto.body
    page.segmented_control[0].set_value("index").run()
    assert f"<td>{100 * own.mean() / incomes.mean():.0f}<" in page.tabs[0].get("html")[0].proto.body


@pytest.mark.parametrize(
    ("data", "k"),
    [(b"x\n1.5\n2.5\n9.5\n", 1), (b"Row,Distance\n1.5,3\n2.5,1\n9.5,4\n", 3), (WIDE.encode(), 20)],
    ids=["one cluster", "a cluster for each row", "wide"],
)
def test_every_tab_copes(open_page, data, k):
    page, workspace = open_page("clusters", data)
    workspace.choose(k=k)
    for title in TABS:
        assert open_tab(page, title).children
    assert len(names(page)) == min(k, 12)
