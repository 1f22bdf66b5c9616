import csv
import io

import numpy as np

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.lessons import LESSONS
from kmeans_explorer.tables import read_table


def test_the_eight_points_are_set_out_as_in_the_textbook(scene_of):
    scene = scene_of(LESSONS["by-hand"].before.analysis())
    frames, sheets = scene["runs"][0]["frames"], scene["working"]["sheets"]
    assert len(sheets) == len(frames)
    assert sheets[2]["centres"] == [["2", "10"], ["5", "8"], []]
    assignment, move = sheets[4:6]
    assert assignment["distances"][2] == ["8.49", "5.00", "7.28"]
    assert assignment["nearest"] == [0, 2, 1, 1, 1, 1, 2, 1]
    assert move["centres"][1] == ["(8 + 5 + 7 + 6 + 4) / 5 = 6", "(4 + 8 + 5 + 4 + 9) / 5 = 6"]
    assert (assignment["inertia"], move["after"], sheets[-1]["inertia"]) == ("67", "Inertia is then 37.", "14.33")
    assert [frame["iteration"] for frame in frames[4:]] == [1, 1.5, 2, 2.5, 3, 3.5, 4]


def test_the_download_counts_weights_and_keeps_text_as_text(scene_of):
    table = read_table(b"name,x,w\n=1+1,0,3\nBo,4,1\nCy,20,2\n", "t.csv")
    analysis = analyse(table, Recipe(("x",), scaling="none", weight="w"), Choices(start=((0,), (20,))))
    working = scene_of(analysis)["working"]
    assert working["sheets"][-2]["centres"] == [["4 / 4 = 1"], ["20"]]
    *_, first, second, _, total = csv.reader(io.StringIO(working["csv"]))
    assert first == ["2", "assign", "'=1+1", "0", "3", "1", "20", "1", "3"]
    assert (second[-1], total[-1]) == ("9", "12")


def test_a_large_table_has_neither_working_nor_labels(analysed, scene_of):
    scene = scene_of(analysed(np.random.default_rng(0).normal(size=(31, 2)), k=2))
    assert (scene["working"], scene["rows"]["labels"]) == (None, [])
