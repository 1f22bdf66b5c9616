import numpy as np
import pandas as pd
import pytest

import kmeans_core
from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.tables import table_of_frame


@pytest.fixture(scope="module")
def large():
    return table_of_frame(pd.DataFrame(np.random.default_rng(0).normal(size=(6000, 3))).add_prefix("x"), "large")


def test_a_large_table_gets_a_briefer_search_that_ends_as_low_and_is_the_same_at_one_k_as_in_a_sweep(large):
    swept = analyse(large, choices=Choices(k_min=6, k_max=6))
    whole = kmeans_core.fit(swept.features.matrix, 6)
    assert swept.run.rejected_tries < whole.rejected_tries
    assert swept.run.inertia == pytest.approx(whole.inertia, rel=2e-3)
    assert (analyse(large, choices=Choices(k=6)).run.labels == swept.run.labels).all()


def test_a_textbook_scaling_gets_the_cores_own_fit(large):
    analysis = analyse(large, Recipe(scaling="standard"), Choices(k=6))
    assert (analysis.run.labels == kmeans_core.fit(analysis.features.matrix, 6).labels).all()
