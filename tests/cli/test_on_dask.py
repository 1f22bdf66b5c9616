"""fit and apply with --dask, on real worker processes."""

import re
import socket
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import pytest
from pyarrow import parquet

from kmeans_explorer.cli import main
from kmeans_explorer.distributed.local import local_cluster
from kmeans_explorer.model import load_model
from kmeans_explorer.web.workspace import Source, Workspace


@pytest.fixture(scope="module")
def cluster():
    with local_cluster(2, 0.5) as cluster:
        yield cluster


@pytest.fixture
def on_dask(folder, cli, cluster):
    return lambda *arguments: cli(*arguments, "--dask", cluster.scheduler_address, "--json")


@pytest.fixture
def refusal(folder, capsys, cluster):
    def run(line):
        before = {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}
        assert main([*line.split(), *([] if "--dask" in line else ["--dask", cluster.scheduler_address])]) == 2
        assert {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")} == before
        printed = capsys.readouterr()
        assert (printed.out, printed.err.count("\n")) == ("", 1)
        return printed.err

    return run


@pytest.fixture
def small_sample(monkeypatch):
    """So that a few thousand rows take the path of many millions."""
    monkeypatch.setattr("kmeans_explorer.distributed.sampling.SAMPLE_ROWS", 600)


def groups(sizes=(3000, 2000, 1000), apart=1):
    """Sorted by group, so that no part resembles the whole."""
    centres = apart * np.repeat([[0, 0, 0], [4, 0, 2], [0, 5, 3]], sizes, axis=0)
    values = (centres + np.random.default_rng(0).normal(size=centres.shape)) * [1, 100, 0.1] + [10, 1000, 5]
    return pd.DataFrame(values.round(4), columns=["x", "y", "z"])


def write(parts):
    for name, part in parts.items():
        path = Path("parts", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(part, str):
            path.write_text(part)
        else:
            getattr(part, f"to_{path.suffix[1:]}")(path, index=False)


def write_split(rows):
    rows.to_csv("whole.csv", index=False)
    write({"a.csv": rows[:2500], "b.parquet": rows[2500:-700], "c.csv": rows[-700:]})


@pytest.mark.parametrize(
    "flags",
    [
        ["--scale", "standard"],
        ["--scale", "min-max", "--log", "y"],
        ["--scale", "none", "--no-search", "--init", "farthest"],
    ],
)
def test_the_same_result_as_on_one_machine(on_dask, cli, small_sample, flags):
    write_split(groups())
    alone = cli("fit", "whole.csv", "-k", 3, "-o", "alone.parquet", "--json", *flags)
    shared = on_dask("fit", "parts", "-k", 3, "-o", "out", *flags)
    assert shared["inertia"] == pytest.approx(alone["inertia"], rel=1e-5)
    assert shared["centers"] == [pytest.approx(centre, rel=1e-3) for centre in alone["centers"]]
    out, expected = pd.read_parquet("out"), pd.read_parquet("alone.parquet")
    assert out[["x", "y", "z"]].equals(expected[["x", "y", "z"]])
    assert (out.cluster != expected.cluster).sum() <= 3
    assert shared["sizes"] == np.bincount(out.cluster)[1:].tolist() == sorted(shared["sizes"], reverse=True)


def test_automatic_preparation_weights_and_filters_give_the_same_clusters_as_on_one_machine(on_dask, cli, small_sample):
    rows = groups(apart=2)
    write_split(rows.assign(x=np.exp(rows.x / 3), people=1 + np.arange(len(rows)) % 5))
    flags = ("-k", 3, "--weight", "people", "--at-most", "people=4")
    alone, shared = cli("fit", "whole.csv", "--json", *flags), on_dask("fit", "parts", *flags)
    assert shared["sizes"] == pytest.approx(alone["sizes"], rel=0.01)
    assert sum(shared["weights"]) == sum(alone["weights"]) == 12_000
    assert shared["centers"] == [pytest.approx(centre, rel=0.01) for centre in alone["centers"]]
    assert "Left out 1,200 rows by the filter." in shared["notes"]


def test_hive_partitions_are_columns_and_stay_in_the_folders_names(on_dask):
    rows = groups((40, 40, 40))
    write({"shop=North%20End/year=2024/a.parquet": rows[::2], "shop=South/year=2025/a.parquet": rows[1::2]})
    centres = on_dask("fit", "parts", "-k", 2, "--columns", "shop", "year", "-o", "out")["centers"]
    assert sorted((each["year"], each["shop = North End"]) for each in centres) == [(2024, 1), (2025, 0)]
    assert pd.read_parquet("out").groupby("shop", observed=True).cluster.nunique().tolist() == [1, 1]


def test_types_that_no_number_holds_fall_back_to_text(on_dask):
    rows = groups((20, 20, 20))
    write({"a.parquet": rows[:30].assign(key=2**62 + 1), "b.parquet": rows[30:].assign(key=0.5)})
    on_dask("fit", "parts", "-k", 2, "--ignore", "key", "-o", "out")
    assert set(pd.read_parquet("out").key) == {str(2**62 + 1), "0.5"}


def test_a_log_cannot_be_grouped_across_parts(refusal):
    write_split(groups())
    assert "--group-by needs all rows in one place" in refusal("fit parts --group-by x")


@pytest.mark.parametrize("line", ["fit s3://bucket/parts -o out", "fit parts -o gs://bucket/out"])
def test_remote_paths_are_refused_by_name(refusal, line):
    write_split(groups())
    assert "Remote paths" in refusal(line)


def test_k_is_chosen_and_the_model_labels_the_same_anywhere(on_dask, cli, small_sample):
    write_split(groups(apart=2))
    fitted = on_dask("fit", "parts", "-o", "out", "--save", "model.json")
    assert (fitted["k"], fitted["verdict"]) == (3, cli("elbow", "whole.csv", "--json")["verdict"])
    applied = on_dask("apply", "model.json", "parts/*", "-o", "again", "--add", "name")
    assert applied["sizes"] == applied["sizes_then"] == fitted["sizes"]
    again = pd.read_parquet("again")
    assert (again.cluster_name == np.take(fitted["names"], again.cluster - 1)).all()
    assert (again.cluster_far == "yes").mean() < 0.002

    workspace = Workspace()
    workspace.load(
        Source("whole.csv", Path("whole.csv").read_bytes()), model=load_model(Path("model.json").read_bytes(), "")
    )
    assert (workspace.analysis().run.labels + 1).tolist() == pd.read_parquet("out").cluster.tolist()


def test_a_far_group_too_small_for_the_sample_is_found(on_dask, small_sample):
    rows = groups()
    rows.loc[[10, 11], "x"] = 5000.5
    write_split(rows)
    assert on_dask("fit", "parts", "-k", 3, "--scale", "robust")["sizes"][-1] == 2


def test_given_centres_keep_their_order_and_an_empty_cluster_is_revived(on_dask, small_sample):
    write_split(groups())
    sizes = on_dask("fit", "parts", "--start", "[[0, 2, 1], [-1, -1, -1], [99, 99, 99]]", "--scale", "standard")[
        "sizes"
    ]
    assert min(sizes) > 900
    assert sizes[1] == max(sizes)


def test_a_worker_lost_mid_run_changes_nothing(on_dask, cluster, small_sample, monkeypatch):
    write_split(groups())
    undisturbed = on_dask("fit", "parts", "-k", 3)
    lost = []

    def lose_a_worker(text):
        if text.startswith("Pass 2") and not lost:
            holder = next(worker for worker in cluster.scheduler.workers.values() if worker.nbytes > 10_000)
            lost.append(cluster.workers[holder.name].pid)
            psutil.Process(lost[0]).kill()

    monkeypatch.setattr("kmeans_explorer.cli.on_dask.show_progress", lose_a_worker)
    assert on_dask("fit", "parts", "-k", 3, "-o", "out") == undisturbed
    assert lost
    assert len(pd.read_parquet("out")) == 6000


def test_empty_parts_are_skipped_and_subfolders_kept(on_dask):
    rows = groups((30, 20, 10))
    empty = {"b.csv": "", "c.csv": rows[:0], "d.parquet": rows[:0], "_SUCCESS": "done"}
    write({"year=1/a.csv": rows[:59], "year=2/a.csv": rows[59:], **empty})
    result = on_dask("fit", "parts", "-k", 3, "-o", "out")
    assert "Skipped for having no rows: b.csv, c.csv and d.parquet." in result["notes"]
    assert pd.read_parquet("out").year.tolist() == [1] * 59 + [2]


def test_a_part_with_no_row_to_cluster_comes_back_unlabelled(on_dask, small_sample):
    rows = groups((400, 300, 200))
    write({"a.csv": rows[:5].assign(y=None, z=None), "b.csv": rows[5:]})
    for command in ("fit", "parts", "-k", 3, "--save", "model.json"), ("apply", "model.json", "parts"):
        result = on_dask(*command, "-o", "out", "--add", "name", "margin")
        assert (sum(result["sizes"]), "Left out 5 rows with most values missing." in result["notes"]) == (895, True)
        assert parquet.read_schema("out/a.parquet") == parquet.read_schema("out/b.parquet")
        labelled = pd.read_parquet("out")
        assert labelled.cluster.isna().tolist() == [True] * 5 + [False] * 895
        assert set(labelled.cluster_note[:5]) == {"Left out: no value for 'y' and 'z'"}


def test_a_linked_subfolder_is_read_once(on_dask):
    write({"2024/a.csv": groups((9, 9, 9)), "b.csv": groups((5, 5, 5))})
    Path("parts/2024").rename("archive")
    for name in ("old", "older"):
        Path("parts", name).symlink_to("../archive")
    assert sum(on_dask("fit", "parts", "-k", 2)["sizes"]) == 27 + 15


def test_parts_that_differ_give_the_labels_of_the_whole_under_one_schema(on_dask, cli):
    rows = groups((60, 40, 20)).sample(frac=1, random_state=0).reset_index(drop=True)
    rows["grade"] = ["01", "02"] * 15 + ["01", "A", "B"] * 30
    rows.loc[30:59, "z"] = np.nan
    rows.loc[:29, "y"] = rows.y.round()
    rows.to_csv("whole.csv", index=False)
    write(
        {
            "a.csv": rows[:30].astype({"y": int}),
            "b.csv": rows[30:60].iloc[:, ::-1],
            "c.csv": rows[60:90].to_csv(index=False, sep=";", decimal=","),
            "d.parquet": rows[90:],
        }
    )
    flags = ("-k", 4, "--columns", "x", "y", "z", "grade")
    alone, shared = cli("fit", "whole.csv", *flags, "--json"), on_dask("fit", "parts", *flags, "-o", "out")
    assert (shared["inertia"], shared["sizes"]) == (pytest.approx(alone["inertia"]), alone["sizes"])
    assert "Filled gaps in 30 rows." in shared["notes"]
    assert len({parquet.read_schema(path).remove_metadata() for path in Path("out").glob("*.parquet")}) == 1
    pd.testing.assert_frame_equal(pd.read_parquet("out")[rows.columns], rows)


def test_missing_codes_are_judged_on_all_parts(on_dask):
    """Alone, a.csv would take its 999s for a code, and b.csv would take its one 9999 for a value."""
    rows = groups((30, 20, 10)).assign(y=np.r_[np.linspace(1.5, 9.5, 28), 999, 999, np.linspace(1.5, 1500, 30)])
    rows.loc[[0, 1, 40], "x"] = 9999
    write({"a.csv": rows[:30], "b.csv": rows[30:]})
    on_dask("fit", "parts", "-k", 2, "-o", "out", "--gaps", "drop")
    assert np.flatnonzero(pd.read_parquet("out").cluster.isna()).tolist() == [0, 1, 40]


def test_row_numbers_that_start_again_in_each_part_are_not_clustered(on_dask):
    rows = groups((30, 20, 10))
    write({f"{at}.csv": rows[at : at + 20].reset_index(drop=True).to_csv() for at in (0, 20, 40)})
    assert list(on_dask("fit", "parts", "-k", 2)["centers"][0]) == ["x", "y", "z"]


@pytest.mark.parametrize(
    ("odd", "cause"),
    [
        ("x;other\n1,5;2,5\n3,5;4,5\n", "odd.csv lacks 'y'"),
        ("x;y\nlow;2,5\nhigh;4,5\nlow;1,5\n", "in odd.csv it holds 'high'"),
        ("PAR1 cut short PAR1", "odd.csv: The Parquet file is damaged"),
    ],
)
def test_a_part_that_cannot_agree_is_refused_by_name(refusal, odd, cause):
    write({"a.csv": groups((9, 9, 9))[["x", "y"]].to_csv(index=False, sep=";", decimal=","), "odd.csv": odd})
    assert re.search(cause, refusal("fit parts -k 2 -o out --save model.json"))


def test_a_part_whose_guess_of_the_decimal_mark_differs_is_refused(refusal):
    write({"a.csv": groups((9, 9, 9))[["x", "y"]].to_csv(index=False, sep=";"), "odd.csv": "x;y\n1.234;2\n3.500;4\n"})
    assert re.search("odd.csv: .*--decimal", refusal("fit parts -k 2 -o out"))


def test_only_an_earlier_output_is_replaced(on_dask, refusal):
    write({"a.csv": groups((9, 9, 9)), "b.csv": groups((9, 9, 9))})
    on_dask("fit", "parts", "-k", 2, "-o", "out")
    on_dask("fit", "parts/a*", "-k", 2, "-o", "out")
    assert [path.name for path in Path("out").glob("*.parquet")] == ["a.parquet"]
    assert "distinct rows" in refusal("fit parts -k 99 -o out")
    Path("out/mine.parquet").write_text("precious")
    assert "other files, such as mine.parquet" in refusal("fit parts -k 2 -o out")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("fit nothing*.csv", "No file matches"),
        ("fit parts -o parts", "apart from parts"),
        ("fit parts -o parts/out", "apart from parts"),
        ("fit parts/*.csv -o .", "apart from"),
        ("fit parts -o out.csv", "names a folder"),
        ("fit parts --save parts/a.csv", "also an input"),
        ("fit parts --report report.html", "--report needs all rows"),
        ("fit parts -o out --add pca", "--add pca needs all rows"),
        ("fit parts -k 2 -o out", "would both be written as a.parquet"),
    ],
)
def test_bad_commands_are_refused(refusal, line, cause):
    write({"a.csv": groups((9, 9, 9)), "a.parquet": groups((9, 9, 9))})
    assert cause in refusal(line)


def test_a_scheduler_out_of_reach(refusal, monkeypatch):
    monkeypatch.setattr("kmeans_explorer.distributed.workers.CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        assert "Cannot reach" in refusal(f"fit customers.csv -o out --dask 127.0.0.1:{deaf.getsockname()[1]}")


def test_a_cluster_without_the_package(refusal, monkeypatch):
    monkeypatch.setattr("kmeans_explorer.distributed.workers.PACKAGE", "absent-package")
    assert "need absent-package installed" in refusal("fit customers.csv")


def test_without_dask(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install" in refusal("fit customers.csv")


def test_a_local_cluster_listens_on_loopback_only(cluster):
    processes = [psutil.Process(), *(psutil.Process(worker.pid) for worker in cluster.workers.values() if worker.pid)]
    listening = [socket for process in processes for socket in process.net_connections() if socket.status == "LISTEN"]
    assert {socket.laddr.ip for socket in listening} == {"127.0.0.1"}


def test_a_columns_unit_counts_as_on_one_machine(on_dask, cli):
    rates = np.repeat([0.2, 0.8], 30) + np.random.default_rng(0).normal(0, 0.03, 60)
    rows = pd.DataFrame({"rate": [f"{rate:.2f}%" for rate in rates], "mass": [f"{rate:.3f} kg" for rate in rates]})
    rows.to_csv("whole.csv", index=False)
    write({"a.csv": rows[::2], "b.csv": rows[1::2]})
    cli("fit", "whole.csv", "-k", 2, "--save", "whole.json")
    assert on_dask("fit", "parts", "-k", 2, "--save", "parts.json")["sizes"] == [30, 30]
    whole, parts = (load_model(Path(name).read_bytes(), name) for name in ("whole.json", "parts.json"))
    assert parts.preparation.encoding == whole.preparation.encoding
