from dataclasses import replace

import numpy as np
import pytest

from kmeans_core import Step
from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.projection import column_view, default_view
from kmeans_explorer.replay import offline_page, payload, replay_payload
from kmeans_explorer.tables import read_table


def noise(rows, columns):
    return np.random.default_rng(0).normal(size=(rows, columns)).round(4)


def test_each_assignment_is_to_the_nearest_centre_in_all_columns(analysed, scene_of):
    X = noise(200, 5)
    analysis = analysed(X, k=4)
    (run,) = scene_of(analysis)["runs"]
    frames = [frame for frame in run["frames"] if frame["kind"] != "start"]
    view = default_view(analysis.features)
    for frame, step in zip(frames, analysis.run.steps[1:], strict=True):
        assert (frame["kind"], frame["inertia"]) == (step.kind, step.inertia)
        np.testing.assert_allclose(run["centres"][frame["centres"]], view.apply(step.centers), atol=1e-3)
        if step.kind == "assign":
            assert run["paints"][frame["paint"]] == ((X[:, None] - step.centers) ** 2).sum(2).argmin(1).tolist()
    assert run["paints"][frames[-1]["paint"]] == analysis.run.labels.tolist()


def test_the_rows_that_stand_out_are_those_that_the_run_counted(analysed, scene_of):
    analysis = analysed(noise(200, 2), k=4, search=False)
    (run,) = scene_of(analysis)["runs"]
    pairs = [(frame["before"], frame["paint"]) for frame in run["frames"] if frame["before"] is not None]
    counts = [np.not_equal(run["paints"][before], run["paints"][after]).sum() for before, after in pairs]
    assert counts == [step.moved for step in analysis.run.steps[2:-1] if step.kind == "assign"]
    assert counts


def test_rows_midway_between_centres_are_drawn_where_the_run_counted_them(analysed, scene_of):
    grid = [[x, y] for x in range(9) for y in range(7)]
    for seed in range(4):
        (run,) = scene_of(analysed(grid, k=5, init="random", search=False, seed=seed))["runs"]
        assert [np.bincount(paint, minlength=5).tolist() for paint in run["paints"]] == run["sizes"]


def test_starting_centres_appear_in_order_and_far_rows_are_shaded_most(analysed, scene_of):
    X = noise(100, 2)
    analysis = analysed(X, k=3)
    start, (run,) = analysis.run.steps[0], scene_of(analysis)["runs"]
    assert [tuple(frame["placed"]) for frame in run["frames"][:4]] == [start.clusters[:i] for i in range(4)]
    assert [frame["shaded"] for frame in run["frames"][:4]] == [False, True, True, False]
    distance = ((X[:, None] - start.centers[list(start.clusters[:2])]) ** 2).sum(2).min(1)
    shades = np.array(run["paints"][run["frames"][2]["paint"]])[distance.argsort()]
    assert (shades[0], shades[-1]) == (0, 7)
    assert (np.diff(shades) >= 0).all()


@pytest.mark.parametrize(("columns", "drawn"), [(1, False), (2, True), (3, False)])
def test_boundaries_are_drawn_only_for_two_columns(analysed, scene_of, columns, drawn):
    assert any(scene_of(analysed(noise(50, columns), k=3))["runs"][0]["cells"]) is drawn


def test_rows_that_only_look_misplaced_are_counted(analysed, scene_of):
    # The third column decides. Seen without it, the rows at 4 and 1 are each nearer the other cluster's centre.
    X = [[0, 0, 0], [0, 1, 0], [4, 0, 0], [5, 0, 90], [5, 1, 90], [1, 0, 90]]
    analysis = analysed(X, start=[X[0], X[3]])
    scene = scene_of(analysis, column_view(analysis.features, "c0", "c1"))
    assert scene["runs"][0]["frames"][-1]["aside"] == "2 rows look nearer another centre in this view only"


def test_a_sample_is_stated_and_the_figures_stay_those_of_the_run(analysed, scene_of, monkeypatch):
    monkeypatch.setattr(payload, "MOST_ROWS", 300)
    analysis = analysed(noise(1_000, 2), k=3, search=False)
    scene = scene_of(analysis)
    (run,) = scene["runs"]
    assert "300 of the 1,000 rows" in scene["notes"][0]
    assert run["paints"][-1] == analysis.run.labels[scene["rows"]["source"]].tolist()
    assert run["sizes"][-1] == analysis.run.sizes.tolist()


def test_hover_shows_each_rows_own_cells_as_typed_when_rows_are_left_out(scene_of):
    table = read_table(b"name,a,b\nAnn,1.50,2\nBo,,3\nCy,007,4\nDi,9,9\n", "t.csv")
    rows = scene_of(analyse(table, Recipe(("a", "b"), gaps="drop"), Choices(k=2)))["rows"]
    assert rows["source"] == [0, 2, 3]
    assert {"name": "a", "cells": ["1.50", "007", "9"]} in rows["columns"]


def test_a_long_run_is_thinned_openly_and_keeps_its_jump_and_its_end(analysed, scene_of, monkeypatch):
    monkeypatch.setattr(payload, "MOST_STEPS", 40)
    analysis = analysed(noise(100, 2), k=3, search=False)
    start, assign, move, *_, end = analysis.run.steps
    steps = (start, *[assign, move] * 50, assign, replace(move, kind="jump", clusters=(0,)), *[assign, move] * 50, end)
    scene = scene_of(replace(analysis, run=replace(analysis.run, steps=steps)))
    (run,) = scene["runs"]
    assert scene["notes"] == ["Only 40 of the 203 steps are shown."]
    assert [mark["label"] for mark in scene["chapters"]] == ["Start", "Lloyd", "Local optimum", "Jump", "End"]
    assert run["paints"][run["frames"][-1]["paint"]] == analysis.run.labels.tolist()


def test_runs_that_do_not_compress_still_fit_the_size_limit(analysed, monkeypatch):
    monkeypatch.setattr(payload, "MAX_BYTES", 100_000)
    analysis, rng = analysed(noise(2_000, 3), k=30, search=False), np.random.default_rng(1)
    run = analysis.run
    wild = [Step("assign", rng.normal(size=(30, 3)), 1.0, run.sizes, run.weights, 9, 2_000) for _ in range(100)]
    run = replace(run, steps=(run.steps[0], *wild, run.steps[-1]))
    assert len(replay_payload(replace(analysis, run=run), default_view(analysis.features), run)) <= 100_000


@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_positions_keep_their_precision_at_any_scale(analysed, scene_of, scale):
    X = noise(50, 2) * scale
    np.testing.assert_allclose(scene_of(analysed(X, k=2))["rows"]["x"], X[:, 0], atol=1e-3 * scale)


def test_the_offline_page_keeps_the_file_name_as_text(customers):
    page = offline_page(analyse(replace(customers.table, name="<img src=x>$name.csv")))
    assert "K-means on &lt;img src=x&gt;$name.csv" in page
    assert "<img src=x>" not in page
