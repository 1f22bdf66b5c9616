import json

import numpy as np
import pytest

from kmeans_explorer.features import Advice, Recipe
from kmeans_explorer.web import closer_look, state

PARTS = ("Each row's fit", "Stability", "Other starts", "Splits as k grows", "All measures")


def table(header, rows):
    return "\n".join([header, *(",".join(f"{cell:.3f}" for cell in row) for row in rows)]).encode()


def labelled(elements, label):
    return next(element for element in elements if element.label == label)


def sent(page, key):
    """What a component was given."""
    (proto,) = (each.proto for each in page.get("bidi_component") if each.proto.id.endswith(f"-{key}"))
    return json.loads(proto.json or proto.bytes)


def text_of(page):
    return " ".join(element.value for element in page.markdown)


def look_at(page, part):
    page.session_state["closer_look"], page.session_state["closer_look_at"] = True, part
    assert not page.run().exception


def test_it_gives_the_verdict_and_a_card_with_sizes_for_each_candidate(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    assert page.title[0].value.endswith("Clear groups at k = 5")
    assert "Rows: " + " · ".join(map(str, workspace.analysis().run.sizes)) in page.get("html")[0].proto.body
    runner_up = workspace.sweep().candidates[1]
    labelled(page.button, f"k = {runner_up}").click().run()
    assert sent(page, "k")["k"] == workspace.analysis().run.k == runner_up


def test_another_k_gets_its_own_verdict_and_no_chart_is_sent_again(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    before = [sent(page, key) for key in ("elbow", "silhouette", "map")]
    workspace.choose(k=9)
    page.run()
    assert page.title[0].value.endswith("at k = 9")
    assert "Clear groups" not in page.title[0].value
    assert "The evidence suggests **k = 5**" in text_of(page)
    assert [sent(page, key) for key in ("elbow", "silhouette", "map")] == before


def test_given_centres_are_drawn_and_not_taken_for_the_verdicts_clusters(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    workspace.choose(start=tuple(map(tuple, workspace.features().matrix[:3].tolist())))
    page.run()
    assert "not for the given centres" in text_of(page)
    assert sent(page, "map")["figure"]["data"][1]["text"] == ["1", "2", "3"]
    assert not sent(page, "elbow")["picksK"]


def test_one_cloud_is_no_dead_end(open_page):
    page, workspace = open_page("choose_k", table("a,b", np.random.default_rng(0).uniform(size=(400, 2))))
    sweep = workspace.sweep()
    assert sweep.verdict == "none"
    assert sweep.advice() in text_of(page)
    workspace.choose(k=1)
    labelled(page.run().button, f"Use k = {sweep.most_detailed_k()}").click().run()
    assert workspace.analysis().run.k == sweep.most_detailed_k()


def test_signs_of_groups_beyond_the_range_are_one_click_away(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    labelled(page.number_input, "Largest k").set_value(3).run()
    next(button for button in page.button if button.label.startswith("Try k up to")).click().run()
    assert workspace.analysis().run.k == 5


def test_with_weights_the_cards_show_both_sizes(open_page):
    rows = np.random.default_rng(0).normal(size=(200, 3)) * [1, 1, 0] + np.repeat([[0, 0, 9], [9, 9, 1]], 100, axis=0)
    page, workspace = open_page("choose_k", table("a,b,people", rows))
    workspace.set_recipe(Recipe(weight="people"))
    assert any("Rows: 100 · 100<br>Weight: 90% · 10%" in card.proto.body for card in page.run().get("html"))


@pytest.mark.parametrize(("button", "scaling"), [("Standardise", "standard"), ("Go on without", "auto")])
def test_urgent_advice_comes_before_any_clusters(open_page, customers_csv, monkeypatch, button, scaling):
    def advise(table, recipe, features):
        return [Advice("Mind this.", "Standardise", Recipe(scaling="standard"), True)] * (recipe.scaling == "auto")

    monkeypatch.setattr(state, "advise", advise)
    page, workspace = open_page("choose_k", customers_csv)
    assert (text_of(page), page.get("bidi_component")) == ("Mind this.", [])
    labelled(page.button, button).click().run()
    assert (workspace.recipe.scaling, sent(page, "k")["k"]) == (scaling, 5)


def test_a_wider_range_keeps_the_runs_already_made(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    before = workspace.sweep().runs[5]
    labelled(page.number_input, "Largest k").set_value(12).run()
    labelled(page.number_input, "Smallest k").set_value(3).run()
    assert (sent(page, "k")["min"], sent(page, "k")["max"]) == (3, 12)
    assert workspace.sweep().runs[5] is before
    labelled(page.toggle, "Choose the range for me").set_value(True).run()
    assert [labelled(page.number_input, f"{end} k").value for end in ("Smallest", "Largest")] == [1, 10]


def test_an_end_typed_past_the_other_takes_it_along(open_page, customers_csv):
    page, workspace = open_page("choose_k", customers_csv)
    labelled(page.number_input, "Smallest k").set_value(12).run()
    assert list(workspace.sweep().runs) == [12]
    labelled(page.number_input, "Largest k").set_value(4).run()
    assert list(workspace.sweep().runs) == [4] == [workspace.analysis().run.k]


def test_the_closer_look_is_computed_once_and_only_when_opened(open_page, customers_csv, monkeypatch):
    calls, try_starts = [], closer_look.try_starts
    monkeypatch.setattr(closer_look, "try_starts", lambda *given, progress: calls.append(1) or try_starts(*given))
    page, _ = open_page("choose_k", customers_csv)
    look_at(page, "Stability")
    assert list(page.dataframe[0].value["Stability"]) == ["Stable"] * 5
    assert not calls
    look_at(page, "Other starts")
    look_at(page, "Other starts")
    assert len(calls) == 1


@pytest.mark.parametrize("k", [1, 5])
def test_five_rows_of_one_column_can_be_explored_at_any_k(open_page, k):
    page, workspace = open_page("choose_k", b"height\n1.5\n2.5\n4.1\n18.2\n19.9\n")
    workspace.choose(k=k)
    for part in PARTS:
        look_at(page, part)
    assert list(page.dataframe[0].value["k"]) == [1, 2, 3, 4, 5]
