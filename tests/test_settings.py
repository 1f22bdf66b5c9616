"""Every declared setting, found by itself, survives each way in which it travels."""

import shlex
from argparse import ArgumentParser
from pathlib import Path

import msgspec
import numpy as np
import pytest
from msgspec import inspect

import kmeans_core
from kmeans_explorer.choices import Choices
from kmeans_explorer.cli.arguments import parse
from kmeans_explorer.cli.flags import add_flags, from_flags
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe
from kmeans_explorer.outputs import Output
from kmeans_explorer.settings import declared
from kmeans_explorer.shells import quoted_for
from kmeans_explorer.tables import ReadOptions

KINDS = (ReadOptions, Recipe, Choices, Output)
SETTINGS = [pytest.param(kind, each, id=each.name) for kind in KINDS for each in declared(kind)]
AWKWARD = "a=b, 'c' $d"


def example(kind, default=None):
    """A value of this type that is not the default."""
    match kind:
        case inspect.BoolType():
            return default is False
        case inspect.LiteralType():
            return next(value for value in reversed(kind.values) if value != default)
        case inspect.IntType():
            return 7
        case inspect.FloatType():
            return 1 / 3
        case inspect.StrType():
            return "," if kind.pattern else AWKWARD
        case inspect.TupleType():
            return tuple(map(example, kind.item_types))
        case inspect.VarTupleType():
            return (example(kind.item_type),)
    raise NotImplementedError(kind)


def changed(kind, setting):
    settings = kind(**{setting.name: example(setting.kind, setting.default)})
    assert settings != kind()
    return settings


@pytest.mark.parametrize(("kind", "setting"), SETTINGS)
def test_a_setting_survives_its_flag_keyword_link_and_saved_field(kind, setting):
    settings = changed(kind, setting)
    assert (
        from_flags(kind, parse(["fit", "file.csv", *shlex.split(quoted_for("posix", settings.as_flags()))])) == settings
    )
    assert kind.from_keywords(eval(repr(settings.as_keywords()))) == settings
    assert kind.from_link(settings.as_link()) == settings
    assert msgspec.json.decode(msgspec.json.encode(settings), type=kind) == settings


@pytest.mark.parametrize(("kind", "setting"), SETTINGS)
def test_a_setting_is_checked(kind, setting):
    with pytest.raises(InputError, match=setting.name):
        kind(**{setting.name: [[[None]]]})


@pytest.mark.parametrize(("kind", "setting"), SETTINGS)
def test_a_setting_is_in_the_manual(kind, setting):
    manual = (Path(__file__).parents[1] / "docs" / "command-line.md").read_text("utf-8")
    assert f"`{setting.flag}" in manual


def test_no_two_settings_share_a_name_or_a_keyword():
    settings = [each for kind in KINDS for each in declared(kind)]
    assert len({each.name for each in settings}) == len({each.keyword for each in settings}) == len(settings)


def test_the_starts_on_offer_are_the_cores():
    assert next(set(each.options) for each in declared(Choices) if each.name == "init") == set(kmeans_core.INITS)


def test_a_misspelt_value_is_refused_with_the_choices():
    with pytest.raises(InputError, match=r"'median'\. Choose from 'drop', 'fill'"):
        Recipe(gaps="median")


def test_values_as_python_users_give_them():
    recipe = Recipe(
        use=np.array(["a", "b"]), log="a", scaling="Standardise", only={"town": ["Ayr", "Ely"], "year": 2024}
    )
    assert recipe == Recipe(
        ("a", "b"), (), ("a",), "standard", only=(("town", "Ayr"), ("town", "Ely"), ("year", "2024"))
    )
    assert Choices(k=np.int64(3)).k == 3


def test_words_that_look_like_flags_stay_words():
    recipe, parser = Recipe(use=("--seed", "-x", "y"), only=(("-x", "a=b"),)), ArgumentParser()
    add_flags(parser, "recipe", Recipe)
    assert from_flags(Recipe, parser.parse_args(recipe.as_flags())) == recipe


def test_powershell_gets_each_word_as_it_is():
    words = ["fit", "it's $x.csv", "a,b", "007", "1kb", "@list", "‘q’", "--k-max", "12"]
    assert quoted_for("powershell", words) == "fit 'it''s $x.csv' 'a,b' '007' '1kb' '@list' '‘‘q’’' --k-max 12"


@pytest.mark.parametrize(
    ("kind", "keywords", "wanted"),
    [
        (Choices, {"k": "0"}, "Expected a whole number of at least 1."),
        (ReadOptions, {"decimal": "x"}, "Choose from 'point', 'comma'."),
        (ReadOptions, {"code": {"a": "x"}}, "Expected a number."),
        (Recipe, {"measure": {"a": "median"}}, "Each should look like NAME=sum|mean|count."),
    ],
)
def test_a_refusal_says_plainly_what_is_wanted(kind, keywords, wanted):
    with pytest.raises(InputError) as refusal:
        kind.from_keywords(keywords)
    assert str(refusal.value).endswith(wanted)
