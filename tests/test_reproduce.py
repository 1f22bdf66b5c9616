"""Both the command and the snippet are run, and must give the analysis's own labels."""

import io
import os
import shlex
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Recipe
from kmeans_explorer.model import apply_model, dump_model, model_of
from kmeans_explorer.reproduce import command_line, download_name, needs_model, python_snippet
from kmeans_explorer.tables import ReadOptions, read_table

# No groups, so that any setting that got lost would change the labels.
CLOUD = pd.DataFrame(np.random.default_rng(0).lognormal(size=(150, 3)).round(3), columns=["a", "b", "c"])
MESSY = CLOUD.assign(a=CLOUD.a.mask(CLOUD.index % 9 == 0), kind=["x", "y", "z"] * 50)
WIDE = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 150)).round(3)).add_prefix("gene")


def opened(folder, name, data, options=None):
    (folder / name).write_bytes(data)
    return read_table(data, name, options or ReadOptions())


def csv(frame, **options):
    return frame.to_csv(index=False, **options).encode()


@pytest.fixture
def check(folder, cli):
    def run(analysis, command=lambda line: cli(*shlex.split(line)[1:])):
        if needs_model(analysis):
            (folder / download_name(analysis, "model.json")).write_bytes(dump_model(model_of(analysis)))
        expected = (analysis.run.labels + 1).tolist()
        snippet = {}
        exec(python_snippet(analysis), snippet)
        assert snippet["labels"].dropna().tolist() == expected

        command(command_line(analysis))
        written = read_table((folder / download_name(analysis, "labelled-again.csv")).read_bytes(), "labelled.csv")
        assert written.column("cluster").numbers[analysis.features.rows].tolist() == expected

    return run


def test_the_suggestion(check, customers):
    check(customers)


@pytest.mark.parametrize(
    ("recipe", "choices"),
    [
        (Recipe(("a", "c"), log=("a",), scaling="robust", gaps="drop"), Choices(k=6, init="random", seed=7)),
        (Recipe(("a", "b", "kind"), scaling="min-max"), Choices(k=7, init="random-range", seed=3, search=False)),
        (Recipe(("b",), describe=("a",), scaling="none"), Choices(k_min=4, k_max=6, init="farthest", search=False)),
        (Recipe(("b", "c")), Choices(start=((-0.1, 0.2), (0.1, 1 / 3), (2.0, -1e-7)))),
        (Recipe(("b", "c")), Choices(seed=5, start=((0.0, 0.0), (0.1, 0.0), (0.2, 0.0), (0.3, 0.0)), search=True)),
    ],
)
def test_every_setting(check, folder, recipe, choices):
    check(analyse(opened(folder, "messy.csv", csv(MESSY)), recipe, choices))


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("Pasted cells", csv(CLOUD, sep="\t"), None),
        ("german.csv", b"Title\n\n" + csv(CLOUD, sep=";", decimal=","), ReadOptions(decimal=",")),
        ("bare.txt", csv(CLOUD, header=False, sep=" "), None),
        ("codes.csv", csv(MESSY.fillna(-999)), None),
        ("codes.csv", csv(MESSY.fillna(-999)), ReadOptions(missing_codes=False)),
        ("codes.csv", csv(MESSY.fillna(7)), ReadOptions(codes=(("a", 7.0),))),
        ("table.parquet", CLOUD.to_parquet(), None),
    ],
    ids=["pasted", "decimal comma", "no header", "codes missing", "codes kept", "code known from a model", "parquet"],
)
def test_every_way_of_reading(check, folder, name, data, options):
    check(analyse(opened(folder, name, data, options), choices=Choices(k=4, search=False)))


def test_a_chosen_sheet(check, folder):
    with pd.ExcelWriter(book := io.BytesIO(), engine="xlsxwriter") as writer:
        CLOUD.to_excel(writer, sheet_name="All", index=False)
        CLOUD[:60].to_excel(writer, sheet_name="-some rows", index=False)
    check(analyse(opened(folder, "book.xlsx", book.getvalue(), ReadOptions(sheet="-some rows")), choices=Choices(k=3)))


def test_a_wide_table_is_not_spelled_out(check, folder):
    table = opened(folder, "wide.csv", csv(WIDE))
    analysis = analyse(table, Recipe(ignore=table.names[:2]), Choices(k=3, search=False))
    assert len(command_line(analysis) + python_snippet(analysis)) < 1200
    check(analysis)
    by_hand = analyse(table, Recipe(scaling="none"), Choices(start=WIDE.to_numpy()[:3]))
    assert len(command_line(by_hand)) < 300
    check(by_hand)


def test_a_saved_model_on_a_new_file(check, folder):
    model = model_of(analyse(read_table(csv(CLOUD), "old.csv"), choices=Choices(k=4)))
    check(apply_model(model, opened(folder, "new.csv", csv(CLOUD[["c", "a", "b"]][:40] * 2))))


@pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")
def test_odd_names_stay_text_in_a_real_shell(check, folder):
    odd = CLOUD.assign(d=CLOUD.a[::-1].to_numpy()).set_axis(
        ["--seed", "$(touch ran); `x`", "a,\"b\" 'c'\\", "é {0}"], axis=1
    )
    table = opened(folder, "-it's $HOME.csv", csv(odd))
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    check(
        analyse(table, Recipe(table.names, log=table.names[:1]), Choices(k=3)),
        lambda line: subprocess.run(line, shell=True, check=True, env=environment, capture_output=True),
    )
    assert not (folder / "ran").exists()
