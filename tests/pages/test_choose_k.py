import pytest

from kmeans_explorer.web import closer_look as evidence

PARTS = ("silhouettes", "stability", "starts", "flow", "numbers")


def open_everything(page):
    for part in PARTS:
        page.session_state[f"evidence_{part}"] = True
    page.run()
    assert not page.exception


def test_it_gives_the_verdict_and_a_button_for_each_candidate(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    assert "Clear groups" in page.title[0].value
    assert page.slider("k").value == 5
    runner_up = workspace.sweep().candidates[1]
    next(button for button in page.button if button.label == f"k = {runner_up}").click().run()
    assert page.slider("k").value == workspace.analysis().run.k == runner_up


def test_a_wider_range_keeps_the_runs_already_made(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    before = workspace.sweep().runs[5]
    page.slider("range").set_range(3, 12).run()
    assert (page.slider("k").min, page.slider("k").max, page.toggle("automatic").value) == (3, 12, False)
    assert workspace.sweep().runs[5] is before
    page.toggle("automatic").set_value(True).run()
    assert page.slider("range").value == (1, 10)


def test_deeper_evidence_is_computed_once_and_only_when_opened(open_page, customers_csv, monkeypatch):
    calls, stability = [], evidence.cluster_stability
    monkeypatch.setattr(evidence, "cluster_stability", lambda *given, progress: calls.append(1) or stability(*given))
    page, _ = open_page("choose_k", customers_csv)
    assert not calls
    open_everything(page)
    open_everything(page)
    assert len(calls) == 1
    assert list(page.dataframe[0].value["Stability"]) == ["Stable"] * 5
    assert len(page.get("plotly_chart")) == 6


@pytest.mark.parametrize("k", [1, 5])
def test_five_rows_of_one_column_can_be_explored_at_any_k(open_page, k):
    page, _ = open_page("choose_k", b"weight\n1.5\n2.5\n4.1\n18.2\n19.9\n")
    page.slider("k").set_value(k).run()
    open_everything(page)
    assert page.subheader[0].value == f"A closer look at k = {k}"
    assert list(page.dataframe[1].value["k"]) == [1, 2, 3, 4, 5]
