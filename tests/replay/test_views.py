"""What the picture shows of awkward tables, and what it says of itself."""

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import LearnedDistance, Recipe
from kmeans_explorer.lessons import LESSONS
from kmeans_explorer.tables import read_table
from tests.replay.test_boundaries import contains

RNG = np.random.default_rng(0)
PEOPLE = {"Genre": RNG.permutation(["Female"] * 112 + ["Male"] * 88), "Age": RNG.integers(18, 70, 200)}


def analysis_of(columns, k, **recipe):
    table = read_table(pd.DataFrame(columns).to_csv(index=False).encode(), "t.csv")
    return analyse(table, Recipe(**{"use": table.names} | recipe), Choices(k=k))


@pytest.mark.parametrize("case", ["a category", "a learned distance", "a logarithm"])
def test_each_row_is_drawn_within_its_own_clusters_boundaries(scene_of, case):
    if case == "a learned distance":
        analysis = LESSONS["long-thin-groups"].after.analysis()
        assert analysis.features.preparation.step(LearnedDistance)
    else:
        analysis = analysis_of(
            PEOPLE if case == "a category" else {"a": RNG.lognormal(9, 2, 200), "b": PEOPLE["Age"]}, 5
        )
    scene = scene_of(analysis)
    positions = np.column_stack([scene["rows"]["x"], scene["rows"]["y"]])
    cells = scene["runs"][0]["cells"][-1]
    assert len(cells) == analysis.run.k
    for cluster, polygon in enumerate(cells):
        np.testing.assert_array_equal(contains(np.array(polygon), positions), analysis.run.labels == cluster)


def test_a_category_and_a_number_are_two_columns(scene_of):
    scene = scene_of(analysis_of(PEOPLE, 4))
    assert scene["axes"]["titles"] == ["Genre", "Age"]
    assert scene["notes"] == ["A larger dot is several rows that coincide."]


def test_a_category_alone_ends_at_no_inertia_with_its_rows_counted(scene_of):
    scene = scene_of(analysis_of({"Genre": PEOPLE["Genre"]}, 2))
    assert {frame["figure"] for frame in scene["runs"][0]["frames"]} == {"", "0"}
    assert sorted(label["text"] for label in scene["rows"]["labels"]) == ["112 rows", "88 rows"]
    assert sorted(map(len, scene["rows"]["piles"])) == [88, 112]


def test_rows_left_out_are_mentioned(scene_of):
    scene = scene_of(analysis_of({"a": [1, None, 3, 9], "b": [2, 5, 4, 9]}, 2, gaps="drop"))
    assert scene["notes"] == ["1 of the table's 4 rows is left out of the clustering."]


def test_a_dots_area_follows_its_weight(scene_of):
    analysis = analysis_of({"a": [1, 3, 9], "b": [2, 4, 9], "w": [100, 400, 900]}, 2, use=("a", "b"), weight="w")
    assert scene_of(analysis)["rows"]["sizes"] == [1, 2, 3]
