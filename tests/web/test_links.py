from dataclasses import replace

import pytest
from streamlit.testing.v1 import AppTest

from kmeans_explorer.features import Recipe
from kmeans_explorer.web.state import TAB_WORKSPACE


def script():
    from kmeans_explorer.web.links import open_link, write_link

    open_link()
    write_link()


def opened(link):
    page = AppTest.from_function(script, default_timeout=60)
    page.query_params.update(link)
    page.run()
    assert not page.exception
    assert not page.error
    return page, page.session_state[TAB_WORKSPACE]


@pytest.mark.parametrize("change", [lambda recipe: replace(recipe, scaling="robust"), lambda recipe: Recipe()])
def test_a_link_holds_what_was_changed_or_switched_off_and_the_names(change):
    page, workspace = opened({"sample": "sales"})
    assert workspace.recipe.group_by
    workspace.set_recipe(change(workspace.recipe))
    workspace.choose(k=2, k_max=3)
    workspace.rename(1, "Mine & yours")
    _, other = opened(page.run().query_params)
    assert other.analysis().plan == workspace.analysis().plan
