import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kmeans_explorer import explore
from kmeans_explorer.model import apply_model, model_of
from kmeans_explorer.profiles import contrasts_of, find_rules
from kmeans_explorer.profiles import rules as module
from kmeans_explorer.profiles.tree import roundest


def rules_of(analysis):
    return module.find_rules(analysis, contrasts_of(analysis))


def printed(rules):
    return [[f"{c.coordinate.source} {c.test}" for c in rule.conditions] for rule in rules.rules]


def rows_meeting(text, columns):
    """Reads a condition as a person would."""
    name, test = text.split(" ", 1)
    if category := re.fullmatch("is (not )?(.*)", test):
        return (columns[name] == category[2]) != bool(category[1])
    over, up_to = re.fullmatch(r"(?:over (\S+) ?)?(?:up to (\S+))?", test.replace(",", "")).groups()
    return (columns[name] > float(over or "-inf")) & (columns[name] <= float(up_to or "inf"))


@pytest.mark.parametrize(
    ("low", "high", "near", "expected"),
    [
        (1.9, 3.0, 2.45, 2),
        (7, 8, 7.5, 7),
        (38_400, 41_700, 39_000, 40_000),
        (-0.3, 0.2, -0.1, 0),
        (0.31, 0.32, 0.315, 0.31),
    ],
)
def test_thresholds_are_round(low, high, near, expected):
    assert roundest(low, high, near) == expected


def test_a_column_gets_one_range(clustered):
    rules = rules_of(clustered({"x": [1, 2, 3, 4, 48, 49, 52, 91, 92]}, 3))
    assert printed(rules) == [["x up to 30"], ["x over 30 up to 70"], ["x over 70"]]
    assert rules.summary == "These 3 rules put 100% of the rows in the right cluster."


def test_a_threshold_between_neighbouring_values_is_one_of_them(clustered):
    assert printed(rules_of(clustered({"x": [4.7, 4.8, 4.9, 5.0] * 3}, 2)))[0] in (["x up to 4.8"], ["x over 4.8"])


def test_one_cluster_needs_no_condition(clustered):
    assert printed(rules_of(clustered({"x": [1, 2, 3]}, 1))) == [[]]


def test_a_category_implies_that_it_is_no_other(clustered):
    rules = rules_of(clustered({"Region": ["North"] * 9 + ["South"] * 6 + ["West"] * 3}, 3))
    assert rules.share_right == 1
    assert all(len(rule) == 1 or all(" is not " in text for text in rule) for rule in printed(rules))


def test_values_beyond_single_precision_are_split(clustered):
    times = 1_700_000_000_000 + np.array([0, 1, 2, 3, 20, 21, 22])
    assert rules_of(clustered({"t": times}, 2)).share_right == 1


@settings(max_examples=12)
@given(st.integers(0, 1000), st.integers(2, 7), st.sampled_from(["standard", "min-max", "robust"]))
def test_the_share_right_is_that_of_the_rules_as_printed(clustered, seed, k, scaling):
    rng = np.random.default_rng(seed)
    columns = {
        "kind": rng.choice(["ant", "bee", "cow"], 400),
        "cost": rng.lognormal(9, 1, 400).round(2),
        "rate": np.where(rng.random(400) < 0.1, np.nan, rng.normal(0, 0.01, 400).round(5)),
    }
    analysis = clustered(columns, k, scaling=scaling, log=("cost",))
    rules = rules_of(analysis)
    columns["rate"] = np.nan_to_num(columns["rate"], nan=np.nanmedian(columns["rate"]))
    met = np.array([np.all([rows_meeting(text, columns) for text in rule], axis=0) for rule in printed(rules)])
    assert (met.sum(axis=0) == 1).all()
    guesses = np.array([rule.cluster for rule in rules.rules])[met.argmax(axis=0)]
    assert rules.share_right == np.mean(guesses == analysis.run.labels) > 0.7


def test_a_sample_keeps_a_tiny_cluster_and_says_so(clustered, monkeypatch):
    monkeypatch.setattr(module, "LEARNING_ROWS", 200)
    values = np.concatenate([np.linspace(0, 1, 2000), np.linspace(10, 11, 1000), [500, 501]])
    rules = rules_of(clustered({"x": values}, 3))
    assert [(rule.cluster, rule.right) for rule in rules.rules] == [(0, 2000), (1, 1000), (2, 2)]
    assert rules.notes == ("The rules were found on a sample of 200 rows, and scored on all 3,002.",)


def test_the_fill_for_gaps_is_stated(clustered):
    rules = rules_of(clustered({"x": [1, 2, 3, None, 90, 91], "y": [5, 6, 5, 6, 5, 6]}, 2, scaling="none"))
    assert rules.notes == ("As in the clustering, a gap counts as 3 in x.",)


def test_rules_find_categories_that_a_later_file_reads_as_numbers(clustered, table_of):
    model = model_of(clustered({"zone": ["01", "02", "A", "A", "A"] * 10}, 3))
    assert rules_of(apply_model(model, table_of({"zone": ["01", "02"] * 10}))).share_right == 1


def test_of_yes_and_no_none_is_a_double_negative():
    answers = np.where(np.random.default_rng(0).random((200, 4)) < 0.5, "Yes", "No")
    analysis = explore(pd.DataFrame(answers, columns=["tasty", "cheap", "fast", "greasy"]), 4).analysis
    rules = find_rules(analysis, contrasts_of(analysis))
    assert {condition.test for rule in rules.rules for condition in rule.conditions} == {"is Yes", "is No"}
    assert sum(rule.covered for rule in rules.rules) == 200
