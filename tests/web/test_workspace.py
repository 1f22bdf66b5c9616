import threading
from dataclasses import replace

import numpy as np
import pytest

import kmeans_core
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe
from kmeans_explorer.model import is_original, model_of
from kmeans_explorer.tables import ReadOptions
from kmeans_explorer.web.opening import UnusableTableError
from kmeans_explorer.web.state import sample_source
from kmeans_explorer.web.work import Source
from kmeans_explorer.web.workspace import Workspace

# Groups at 0, 10 and 100: going from two clusters to three splits the first two and leaves the last alone.
LINE = Source("line.csv", b"x\n0.1\n0.4\n0.2\n0.3\n10.2\n10.1\n10.4\n100.3\n100.1\n")


def opened(source):
    workspace = Workspace()
    workspace.load(source)
    return workspace


@pytest.fixture
def workspace(customers_csv):
    return opened(Source("customers.csv", customers_csv))


def test_moving_k_refits_nothing(workspace, monkeypatch):
    sweep = workspace.sweep()
    monkeypatch.delattr("kmeans_core.fit")
    monkeypatch.delattr("kmeans_core.sweep")
    workspace.choose(k=3)
    assert workspace.analysis().run is sweep.runs[3]


def test_a_wider_range_keeps_the_runs_it_has_and_a_new_seed_does_not(workspace):
    run = workspace.sweep().runs[3]
    workspace.choose(k_max=12)
    assert (max(workspace.sweep().runs), workspace.sweep().runs[3]) == (12, run)
    workspace.choose(seed=1)
    assert workspace.sweep().runs[3].settings.seed == 1


def test_a_range_that_leaves_out_k_goes_back_to_the_suggestion(workspace):
    workspace.choose(k=9)
    workspace.choose(k_max=6)
    assert workspace.analysis().run.k == 5


def test_columns_with_too_few_distinct_rows_give_up_k(workspace):
    workspace.choose(k=6)
    workspace.set_recipe(replace(workspace.recipe, use=("Channel",), describe=()))
    assert workspace.analysis().run.k == 2


def test_a_bad_file_leaves_the_loaded_one(workspace):
    workspace.choose(k=3)
    analysis = workspace.analysis()
    with pytest.raises(InputError):
        workspace.load(Source("empty.csv", b""))
    assert workspace.analysis() is analysis


def test_one_changed_cell_is_a_new_file():
    workspace = opened(LINE)
    mean = workspace.analysis().averages.overall
    workspace.load(Source(LINE.name, LINE.data.replace(b"100.1", b"109.1")))
    assert workspace.analysis().averages.overall == pytest.approx(mean + 1)


def test_a_name_follows_its_rows_and_leaves_a_changed_cluster():
    workspace = opened(LINE)
    workspace.set_recipe(Recipe(scaling="standard"))
    workspace.choose(k=2)
    workspace.rename(0, "Near")
    workspace.rename(1, "Far")
    workspace.choose(k=3)
    assert workspace.analysis().names[2] == "Far"
    assert "Near" not in workspace.analysis().names
    workspace.choose(k=2)
    assert workspace.analysis().names == ("Near", "Far")
    workspace.rename(1, " ")
    assert workspace.analysis().names == ("Near", "High x")


def test_centres_placed_by_hand_last_until_k_or_the_columns_change(workspace):
    start = np.eye(2, 4).tolist()
    for change in (
        lambda: workspace.choose(k=4),
        lambda: workspace.set_recipe(replace(workspace.recipe, use=("Age",))),
    ):
        workspace.choose(start=start)
        assert workspace.analysis().run.settings.init == "given"
        change()
        assert workspace.analysis().run.settings.init == "k-means++"


def test_a_model_restores_settings_names_and_the_replay(workspace):
    workspace.set_recipe(replace(workspace.recipe, scaling="robust", log=("Income",)))
    workspace.choose(k=4, init="random", seed=5, search=False)
    workspace.rename(2, "Mine")
    before, later = workspace.analysis(), Workspace()
    later.open_model(model := model_of(before))
    later.load(workspace.loaded.source)
    assert is_original(model, later.analysis())
    assert (later.recipe, later.choices, later.analysis().names) == (workspace.recipe, workspace.choices, before.names)
    assert len(later.analysis().run.steps) == len(before.run.steps) > 2


def test_a_model_gives_its_labels_even_if_its_settings_no_longer_would(workspace):
    workspace.choose(k=9, init="random", search=False)
    model = model_of(workspace.analysis())
    workspace.open_model(replace(model, choices=replace(model.choices, seed=1)))
    assert workspace.plan.mode == "apply model"
    assert is_original(model, workspace.analysis())


def test_a_new_file_takes_the_models_scaling_until_the_model_is_closed(workspace, customers_csv):
    workspace.rename(0, "Mine")
    before = workspace.analysis()
    first_rows = Source("new.csv", b"".join(customers_csv.splitlines(keepends=True)[:41]))
    workspace.load(first_rows, model=model_of(before))
    assert workspace.analysis().run.labels.tolist() == before.run.labels[:40].tolist()
    assert workspace.analysis().names == before.names
    workspace.close_model()
    assert workspace.analysis().run.inertia == opened(first_rows).analysis().run.inertia


def test_a_model_waits_for_a_file_with_its_columns(customers, customers_csv):
    workspace = opened(LINE)
    with pytest.raises(InputError, match="Income"):
        workspace.open_model(model_of(customers))
    assert workspace.analysis().table.name == "line.csv"
    workspace.load(Source("customers.csv", customers_csv))
    assert workspace.model_in_force


def test_a_name_given_under_a_model_goes_on_to_the_next_file(customers, customers_csv):
    workspace = Workspace()
    workspace.load(Source("may.csv", customers_csv + b"\n"), model=model_of(customers))
    workspace.rename(1, "Mine")
    workspace.load(Source("june.csv", customers_csv + b"\n\n"))
    assert workspace.analysis().names == (customers.names[0], "Mine", *customers.names[2:])


def test_reading_the_same_file_another_way_keeps_the_settings(workspace):
    workspace.set_recipe(recipe := replace(workspace.recipe, use=("Age", "Income"), scaling="robust"))
    workspace.choose(k=3, seed=7)
    workspace.load(workspace.loaded.source, ReadOptions(missing_codes=False))
    assert (workspace.recipe, workspace.choices) == (recipe, Choices(k=3, seed=7))
    workspace.load(workspace.loaded.source, ReadOptions(header_row=0))
    assert (workspace.recipe.scaling, workspace.choices) == ("auto", Choices())


@pytest.mark.parametrize("options", [ReadOptions(separator=";"), ReadOptions(encoding="cp1251")])
def test_settings_and_names_survive_reading_another_way_and_back(workspace, options):
    workspace.set_recipe(Recipe(use=("Age", "Income")))
    workspace.choose(k=3)
    workspace.rename(1, "Mine")
    before = workspace.analysis()
    workspace.load(workspace.loaded.source, options)
    workspace.load(workspace.loaded.source, ReadOptions())
    assert (workspace.analysis().plan, workspace.undos) == (before.plan, ())


def test_k_always_lies_in_the_range(workspace):
    def shown():
        return workspace.analysis().run.k, max(workspace.sweep().runs)

    workspace.choose(k=15)
    assert shown() == (15, 15)
    workspace.choose(k_max=None)
    assert shown() == (5, 10)


def test_stopping_a_wide_range_keeps_k(workspace):
    workspace.choose(k=7)
    workspace.analysis()
    workspace.choose(k_min=40, k_max=90)
    workspace.stop_wide_range()
    assert workspace.choices == Choices(k=7)


def test_only_a_table_that_can_be_clustered_displaces_the_open_one(workspace):
    with pytest.raises(UnusableTableError):
        workspace.load(Source("note.txt", b"Dear all\nThe meeting has moved\nBring the figures\n"))
    assert workspace.table.name == "customers.csv"
    workspace.load(Source("kinds.csv", b"colour,shape\n" + b"red,round\nblue,square\nred,square\n" * 9))
    assert workspace.table.name == "kinds.csv"


def test_replacements_are_undone_in_turn_and_undoing_loses_nothing(workspace):
    workspace.choose(k=3)
    first = workspace.work
    workspace.load(LINE)
    workspace.load(sample_source("iris"))
    workspace.undo()
    workspace.choose(k=2)
    second = workspace.work
    workspace.undo()
    assert workspace.work is first
    workspace.undo()
    assert workspace.work is second


def test_a_change_that_closes_a_model_is_undone(workspace, customers_csv):
    workspace.load(Source("new.csv", customers_csv + b"\n"), model=model_of(workspace.analysis()))
    workspace.choose(k=2)
    workspace.undo()
    assert (workspace.plan.mode, workspace.analysis().run.k) == ("apply model", 5)


def test_a_waiting_model_outlasts_a_sample_and_its_settings(customers, customers_csv):
    workspace = Workspace()
    workspace.open_model(model_of(customers))
    workspace.load(sample_source("iris"))
    workspace.choose(k=2)
    workspace.load(Source("customers.csv", customers_csv))
    assert workspace.model_in_force


@pytest.fixture
def paused_sweep(workspace, monkeypatch):
    """An early sweep that is at its first fit. Gives the k of every fit, and a function that lets it go on."""
    fitted, begun, go_on, fit = [], threading.Event(), threading.Event(), kmeans_core.fit

    def watched(data, k, progress, **options):
        fitted.append(k)
        begun.set()
        go_on.wait()
        if progress:
            progress()
        return fit(data, k, **options)

    monkeypatch.setattr("kmeans_core.selection.sweeping.fit", watched)
    workspace.features()
    workspace.start_early()
    assert begun.wait(60)
    return fitted, go_on.set


def test_a_page_joins_an_early_sweep_and_fits_nothing_twice(workspace, paused_sweep):
    fitted, go_on = paused_sweep
    assert list(workspace.sweep(progress=go_on).runs) == fitted == list(range(1, 11))


def test_an_early_sweep_stops_when_it_goes_stale(workspace, paused_sweep):
    fitted, go_on = paused_sweep
    workspace.choose(seed=1)
    go_on()
    assert workspace.sweep().runs[2].settings.seed == 1
    assert fitted == [1, *range(1, 11)]
