import csv
import io
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import pytest

from kmeans_explorer.cli import main
from kmeans_explorer.outputs import EXTRAS

# Three rows around (0, 10) and two around (100, 20).
TINY = "code,x,y\n007,-1.5,10\n008,0,11.5\n009,1.5,8.5\n010,99,20.5\n011,101,19.5\n"


def test_fit_worked_by_hand(folder, cli):
    (folder / "tiny.csv").write_text(TINY)
    result = cli("fit", "tiny.csv", "-k", 2, "--scale", "none", "-o", "out.csv", "--no-names", "--json")
    assert (result["k"], result["sizes"]) == (2, [3, 2])
    assert result["inertia"] == pytest.approx(4.5 + 4.5 + 2 + 0.5)
    assert result["centers"] == [pytest.approx({"x": 0, "y": 10}), pytest.approx({"x": 100, "y": 20})]
    written = list(csv.reader(io.StringIO((folder / "out.csv").read_text("utf-8-sig"))))
    assert [row[:-1] for row in written] == [line.split(",") for line in TINY.split()]
    assert [row[-1] for row in written] == ["cluster", "1", "1", "1", "2", "2"]


def test_extra_columns_worked_by_hand(folder, cli):
    (folder / "line.csv").write_text("x\n0.5\n1.5\n2.5\n10.5\n12.5\n")
    cli("fit", "line.csv", "-k", 2, "--scale", "none", "-o", "out.parquet", "--add", *EXTRAS)
    out = pd.read_parquet("out.parquet")
    assert list(out.cluster_distance) == [1, 0, 1, 1, 1]
    assert list(out.cluster_runner_up) == [2, 2, 2, 1, 1]
    assert list(out.cluster_margin) == [10, 10, 8, 8, 10]
    assert list(out.cluster_pc1) == [-5, -4, -3, 5, 7]
    assert list(out.cluster_name) == ["Low x"] * 3 + ["High x"] * 2


def test_one_cluster_has_no_runner_up(folder, cli):
    cli("fit", "customers.csv", "-k", 1, "-o", "out.csv", "--add", "runner-up", "margin")
    assert pd.read_csv("out.csv")[["cluster_runner_up", "cluster_margin"]].isna().all().all()


def test_a_row_left_out_stays_in_place_and_says_why(folder, cli):
    (folder / "gap.csv").write_text(TINY.replace("008,0,", "008,,"))
    cli("fit", "gap.csv", "-k", 2, "--gaps", "drop", "-o", "out.csv", "--add", "name")
    out = pd.read_csv("out.csv", dtype=str)
    assert list(out.code) == ["007", "008", "009", "010", "011"]
    assert list(out.cluster.isna()) == list(out.cluster_name.isna()) == list(out.cluster_note.notna())
    assert list(out.cluster.isna()) == [False, True, False, False, False]


def test_a_workbook_has_the_centres_and_the_method(folder, cli):
    result = cli("fit", "customers.csv", "-k", 3, "-o", "out.xlsx", "--json")
    book = openpyxl.load_workbook("out.xlsx")
    header, *rows = book["Centres"].values
    assert [row[2] for row in rows] == result["sizes"]
    assert dict(zip(header[3:], rows[0][3:], strict=True)) == pytest.approx(result["centers"][0])
    assert "k-means++" in book["Method"]["A2"].value


def test_fit_takes_the_run_that_elbow_suggests(folder, cli):
    elbow, fit = cli("elbow", "customers.csv", "--json"), cli("fit", "customers.csv", "--json")
    assert (elbow["suggested_k"], elbow["verdict"]) == (fit["k"], fit["verdict"]) == (5, "clear")
    assert [point["k"] for point in elbow["curve"]][:3] == [1, 2, 3]
    assert elbow["curve"][4]["inertia"] == fit["inertia"] == cli("fit", "customers.csv", "-k", 5, "--json")["inertia"]


def test_inspect(folder, cli):
    columns = {column["name"]: column for column in cli("inspect", "customers.csv", "--json")["columns"]}
    assert [columns[name]["role"] for name in ("Customer ID", "Age", "Region")] == ["ignore", "use", "describe"]
    assert columns["Age"]["mean"] == pytest.approx(pd.read_csv("customers.csv").Age.mean())
    assert columns["Region"]["mean"] is None


@pytest.mark.parametrize(("command", "words"), [("inspect", "Income"), ("elbow", "suggested"), ("fit", "Share")])
def test_output_for_people(folder, cli, command, words):
    assert words in cli(command, "customers.csv")


@pytest.mark.parametrize("typed", [["Income", "Age"], ["age,INCOME"], ["Age", "--columns", "Income"]])
def test_columns_as_people_type_them(folder, cli, typed):
    assert list(cli("fit", "customers.csv", "-k", 2, "--json", "--columns", *typed)["centers"][0]) == ["Age", "Income"]


def test_given_centres_keep_their_order(folder, cli):
    (folder / "tiny.csv").write_text(TINY)
    assert cli("fit", "tiny.csv", "--start", "[[1, 1], [-1, -1]]", "--json")["sizes"] == [2, 3]


def test_a_name_cannot_steer_the_terminal(folder, cli):
    rows = "\n".join(f"{x:.2f},{y:.2f}" for x, y in np.random.default_rng(0).random((9, 2)))
    (folder / "escape.csv").write_text(f"a\u009b2Jb,c\n{rows}", "utf-8")
    assert "\u009b" not in cli("fit", "escape.csv", "-k", 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit missing.csv -o out.csv", "missing.csv: No such file"),
        ("fit . -o out.csv", "is a folder"),
        ("fit customers.csv -o out.csv -k 601", "distinct rows"),
        ("fit customers.csv -o out.csv --columns Incom", "Did you mean 'Income'"),
        ("fit customers.csv -o out.csv --log Region", "does not use"),
        ("fit customers.csv -o out.csv --start [1,2]", "--start cannot be"),
        ("fit customers.csv -o out.csv --k-min 9 --k-max 3", "9"),
        ("fit customers.csv --save model.json -k 2 --k-max 500", "--k-max"),
        ("fit customers.csv -o out.csv --code agee=99", "Did you mean 'Age'"),
        ("fit customers.csv -o out.csv --start [[1,2]]", "needs 4 values"),
        ("fit customers.csv -o out.docx", ".csv, .xlsx or .parquet"),
        ("fit customers.csv -o nowhere/out.csv", "no folder nowhere"),
        ("fit customers.csv -o ./customers.csv", "also an input"),
        ("fit customers.csv -o out.csv --save customers.csv", "also an input"),
        ("fit customers.csv -o out.csv --save out.csv", "two outputs"),
        ("apply customers.csv customers.csv -o out.csv", "not a saved model"),
        ("app missing.csv", "missing.csv: No such file"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(folder, capsys, line, cause):
    (folder / "out.csv").write_text("earlier")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(line.split()) == 2
    printed = capsys.readouterr()
    assert printed.out == ""
    assert printed.err.count("\n") == 1
    assert cause in printed.err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


@pytest.mark.parametrize(
    ("failure", "code", "message"),
    [
        (KeyboardInterrupt(), 130, "stopped"),
        (OSError(28, "No space left on device"), 2, "No space left"),
        (MemoryError(), 2, "not enough memory"),
        (RuntimeError("can't start new thread"), 2, "not enough memory"),
    ],
)
def test_a_failure_in_the_last_output_leaves_the_first_as_it_was(folder, capsys, monkeypatch, failure, code, message):
    def fail(model):
        raise failure

    monkeypatch.setattr("kmeans_explorer.cli.commands.dump_model", fail)
    (folder / "out.csv").write_text("earlier")
    assert main(["fit", "customers.csv", "-k", "2", "-o", "out.csv", "--save", "model.json"]) == code
    assert message in capsys.readouterr().err
    assert (folder / "out.csv").read_text() == "earlier"
    assert {path.name for path in folder.iterdir()} == {"customers.csv", "out.csv"}


def test_an_output_that_another_program_has_locked_is_named(folder, capsys, monkeypatch):
    def locked(*paths):
        raise PermissionError(13, "Permission denied", ".draft.partial")

    monkeypatch.setattr(Path, "replace", locked)
    assert main(["fit", "customers.csv", "-k", "2", "-o", "out.xlsx"]) == 2
    assert "out.xlsx: Permission denied. Is it open in another program?" in capsys.readouterr().err
    assert {path.name for path in folder.iterdir()} == {"customers.csv"}


def test_a_bug_is_not_shown_as_bad_input(folder, monkeypatch):
    monkeypatch.setattr("kmeans_explorer.cli.commands.remarks_on", lambda analysis: int("a bug"))
    with pytest.raises(ValueError, match="a bug"):
        main(["fit", "customers.csv", "-k", "2"])


def test_stray_words_are_noted_only_in_columns_that_play_a_part(folder, cli):
    rows = pd.read_csv("customers.csv", dtype=str)
    rows.loc[5, ["Customer ID", "Age"]] = "C77", "adult"
    rows.to_csv("strays.csv", index=False)
    notes = " ".join(cli("fit", "strays.csv", "-k", 2, "--json")["notes"])
    assert ("'adult'" in notes, "'C77'" in notes) == (True, False)


def test_the_note_on_further_columns_stands_alone_when_the_first_are_ignored(folder, cli):
    rows = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 12)).round(2).astype(str)).add_prefix("x")
    for at in range(12):
        rows.iloc[20 + at, at] = "oops"
    rows.to_csv("strays.csv", index=False)
    notes = cli("fit", "strays.csv", "-k", 2, "--json", "--ignore", *rows.columns[:10])["notes"]
    assert any(note.startswith("Not a number, so counted as missing: some cells in") for note in notes)


def test_advice_comes_with_the_flag_that_follows_it(folder, cli):
    rows = pd.read_csv("customers.csv")
    rows.assign(Months=rows.Age * 12).to_csv("twice.csv", index=False)
    (advice,) = (note for note in cli("fit", "twice.csv", "-k", 2, "--json")["notes"] if "counts twice" in note)
    assert advice.endswith("--describe Months")


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize(("flags", "stop"), [([], "SIGINT"), (["--dask"], "SIGINT"), ([], "SIGHUP")])
def test_ctrl_c_or_a_closed_terminal_leaves_nothing(folder, flags, stop):
    """The input is a pipe that never ends, so the command is sure to be at work when its whole group is signalled."""
    os.mkfifo("endless.csv")
    command = [Path(sys.executable).with_name("kmeans-explorer"), "fit", "endless.csv", "-o", "out.parquet", *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True) as process:
        with Path("endless.csv").open("w"):
            os.killpg(process.pid, getattr(signal, stop))
        assert (process.communicate()[1], process.returncode) == ("kmeans-explorer: stopped.\n", 130)
    assert {path.name for path in folder.iterdir()} == {"customers.csv", "endless.csv"}
