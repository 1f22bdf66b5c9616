"""Every field of every step of a saved model, damaged in turn, ends in a refusal or in labels, and never in a bug."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import get_args

import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import AnyStep
from kmeans_explorer.methods import methods_paragraph
from kmeans_explorer.model import apply_model, dump_model, load_model, model_of
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.tables import read_table

RECIPES = {
    "customers": {"categories": True, "log": ["Income"], "emphasis": {"Age": 2}, "at_least": {"Age": 20}},
    "sales": {"measures": {"Unit price": "mean"}},
    "survey": {},
    "towns": {"use": ["Latitude", "Longitude"]},
    "load-curves": {},
    "iris": {},
}


@cache
def fitted(name):
    sample = SAMPLES[name]
    table = read_table(sample.frame()[:200].to_csv(index=False).encode(), "table.csv")
    return table, model_of(analyse(table, replace(sample.recipe, **RECIPES[name]), Choices(k=2)))


def damaged(value):
    """Copies that differ from it in one place. Of a list's items, the first stands for all."""
    yield None
    if isinstance(value, dict):
        for key in value:
            yield {other: each for other, each in value.items() if other != key}
            yield from (value | {key: each} for each in damaged(value[key]))
    elif isinstance(value, list) and value:
        yield from ([], value[1:], value + value[:1])
        yield from ([each, *value[1:]] for each in damaged(value[0]))
    else:
        yield from {bool: [not value], int: [-1, 99], float: [0, -1, 1e90], str: ["", "other"]}.get(type(value), [])


def opened(model, steps):
    saved = json.loads(dump_model(model))
    saved["preparation"]["steps"] = steps
    return load_model(json.dumps(saved).encode(), "model.json")


def steps_of(model):
    return json.loads(dump_model(model))["preparation"]["steps"]


def test_these_models_hold_every_step():
    assert {type(step) for name in RECIPES for step in fitted(name)[1].preparation.steps} == set(get_args(AnyStep))


@pytest.mark.parametrize("name", RECIPES)
def test_no_damage_to_a_step_shows_as_a_bug(name):
    table, model = fitted(name)
    steps = steps_of(model)
    assert opened(model, steps) == model
    for at, step in enumerate(steps):
        for changed in damaged(step):
            with suppress(InputError):
                analysis = apply_model(opened(model, [*steps[:at], changed, *steps[at + 1 :]]), table)
                assert methods_paragraph(analysis)


@pytest.mark.parametrize(
    ("name", "tag", "change", "cause"),
    [
        ("load-curves", "rows", {"columns": [0, -1]}, "rows, columns should hold different places from 0 to 23"),
        ("load-curves", "gaps", {"to_size": [0, 0]}, "gaps, to_size"),
        ("customers", "emphasis", {"names": []}, "emphasis, names and columns"),
        ("iris", "scale", {"method": "none"}, "scale, method"),
        ("iris", "distance", {"others": [0]}, "distance, columns and others"),
        ("iris", "distance", {"map": [[1], [1], [1], [1, 2]]}, "distance, the rows of map"),
        ("iris", "cap", {"caps": [{"low": 3, "high": -3, "extreme_below": -4, "extreme_above": 4}] * 4}, "cap, each"),
        ("sales", "group", {"key": "Product"}, "group_by should be the key"),
    ],
)
def test_fields_that_do_not_fit_each_other_are_refused_by_name(name, tag, change, cause):
    model = fitted(name)[1]
    with pytest.raises(InputError, match=cause):
        opened(model, [step | change if step["step"] == tag else step for step in steps_of(model)])


def test_steps_out_of_order_are_refused():
    model = fitted("iris")[1]
    with pytest.raises(InputError, match="usual order"):
        opened(model, steps_of(model)[::-1])
