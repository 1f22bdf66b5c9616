import hashlib
import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from kmeans_explorer.analysis import analyse
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.model import apply_model, dump_model, is_original, load_model, model_of
from kmeans_explorer.tables import ReadOptions, read_table
from kmeans_explorer.web.workspace import Source, Workspace

FIXTURES = Path(__file__).with_name("fixtures")


@pytest.fixture
def saved(folder, cli):
    """The labelled customers, with model.json beside them."""
    cli("fit", "customers.csv", "-o", "then.csv", "--save", "model.json")
    return pd.read_csv("then.csv")


def test_a_model_survives_saving(customers):
    model = model_of(customers)
    assert load_model(dump_model(model), "model.json") == model


def test_a_model_keeps_the_clusters_colours(customers):
    then = replace(customers, run=customers.sweep.runs[10])
    assert then.colour_numbers != tuple(range(10))
    assert apply_model(model_of(then), then.table).colours == then.colours


def test_a_model_holds_no_rows(customers):
    text = dump_model(model_of(customers))
    assert len(text) < 7000
    assert b'"0001"' not in text
    assert not any(repr(value).encode() in text for value in customers.features.matrix.ravel().tolist())


def test_the_same_file_is_confirmed(saved, cli):
    assert "labels are identical" in cli("apply", "model.json", "customers.csv", "-o", "now.csv")
    assert pd.read_csv("now.csv").cluster.equals(saved.cluster)


def test_the_data_digest_is_that_of_the_bytes(customers, customers_csv):
    assert model_of(customers).data_digest == hashlib.sha256(customers_csv).hexdigest()


def test_another_sheet_of_the_same_workbook_can_be_labelled(folder, cli):
    rows = pd.read_csv("customers.csv")
    with pd.ExcelWriter("book.xlsx", engine="xlsxwriter") as book:
        rows[:100].to_excel(book, sheet_name="May", index=False)
        rows[100:140].to_excel(book, sheet_name="June", index=False, startrow=2)
    cli("fit", "book.xlsx", "--sheet", "June", "-k", 2, "--save", "model.json")
    applying = ("apply", "model.json", "book.xlsx", "-o", "now.csv", "--json")
    assert sum(cli(*applying)["sizes"]) == 40
    assert sum(cli(*applying, "--sheet", "May")["sizes"]) == 100


def test_a_new_file_is_read_its_own_way_and_scaled_the_old_way(saved, cli):
    one_cluster = saved[saved.cluster == 3]
    one_cluster.iloc[:, -3::-1].rename(columns=str.upper).to_csv("new.csv", sep=";", decimal=",", index=False)
    result = cli("apply", "model.json", "new.csv", "-o", "now.csv", "--json")
    assert result["sizes"] == [0, 0, len(one_cluster), 0, 0]
    assert result["sizes_then"] == list(np.bincount(saved.cluster)[1:])
    assert set(pd.read_csv("now.csv", sep=";").cluster) == {3}


def test_far_rows_are_flagged_and_gaps_take_the_stored_fill(saved, cli):
    header = "Age,Income,Spending score,Visits per month\n"
    Path("new.csv").write_text(f"{header}45,56000,50,5\n45,900000,50,5\n45,,50,5\n45,{saved.Income.median()},50,5\n")
    assert "Far from every centre: 1 row" in cli("apply", "model.json", "new.csv", "-o", "now.csv", "--add", "distance")
    now = pd.read_csv("now.csv")
    assert list(now.cluster_far) == ["no", "yes", "no", "no"]
    assert now.cluster_distance[2] == now.cluster_distance[3]


def test_a_short_later_file_cannot_add_a_code_for_missing():
    rng = np.random.default_rng(0)
    scores = pd.DataFrame({"score": np.r_[rng.integers(1, 15, 120), rng.integers(85, 101, 80)]}).assign(age=40.5)
    model = model_of(analyse(read_table(scores.to_csv(index=False).encode(), "then.csv"), choices=Choices(k=2)))
    later = b"score,age\n3,30\n8,41\n12,25\n5,52\n4,30\n9,33\n999,33\n999,47\n"
    for table in model.read(later, "now.csv", ReadOptions()), read_table(later, "now.csv"):
        assert apply_model(model, table).run.labels.tolist() == [0] * 6 + [1] * 2


def test_a_later_file_that_is_ambiguous_keeps_the_models_decimal_mark(folder, cli):
    Path("then.csv").write_text("amount;visits\n1,200;4.5\n1,900;5.5\n50,100;4.1\n52,300;5.2\n49,000;5.0\n")
    cli("fit", "then.csv", "-k", 2, "--columns", "amount", "--save", "model.json")
    Path("now.csv").write_text("amount;visits\n50,250;5\n1,500;4\n48,100;6\n")
    assert cli("apply", "model.json", "now.csv", "-o", "out.csv", "--json")["sizes"] == [2, 1]


def test_each_columns_drift_is_reported(saved, cli):
    saved.iloc[:, :7].assign(Income=saved.Income * 2).to_csv("richer.csv", index=False)
    result = cli("apply", "model.json", "richer.csv", "-o", "now.csv", "--json")
    income, *others = result["drift"]
    assert (income["name"], income["then"], income["now"]) == (
        "Income",
        *map(pytest.approx, saved.Income.mean() * np.r_[1, 2]),
    )
    assert [each["shift"] for each in others] == pytest.approx([0] * 3)
    assert any(note.startswith("The data have shifted") and "Income" in note for note in result["notes"])


def test_a_version_1_model_of_a_workbooks_stored_fractions_keeps_its_labels(folder):
    """Release 1.0 read 12.5% in a workbook as 0.125."""
    with xlsxwriter.Workbook("shares.xlsx") as book:
        sheet = book.add_worksheet("Sheet1")
        sheet.write(0, 0, "discount")
        sheet.write_column(1, 0, [0.1, 0.125, 0.6, 0.65], book.add_format({"num_format": "0.0%"}))
    saved = json.loads((FIXTURES / "model-v1.json").read_bytes())
    saved["reading"]["sheet"], saved["centers"] = "Sheet1", [[-1], [1]]
    number = {"name": "discount", "fill": 0.36, "offset": 0.37, "scale": 0.25}
    saved["preparation"] = {"recipe": {"use": ["discount"]}, "numbers": [number]}
    model = load_model(json.dumps(saved).encode(), "model.json")
    table = model.read(Path("shares.xlsx").read_bytes(), "shares.xlsx", ReadOptions())
    assert apply_model(model, table).run.labels.tolist() == [0, 0, 1, 1]
    as_shown = model.read(b"discount\n10.0%\n12.5%\n60.0%\n65.0%\n", "shares.csv", ReadOptions())
    assert apply_model(model, as_shown).run.labels.tolist() == [0, 0, 1, 1]


def test_a_version_1_model_saved_again_gives_the_same_labels():
    model = load_model((FIXTURES / "model-v1.json").read_bytes(), "model-v1.json")
    assert load_model(dump_model(model), "again.json") == model


def test_a_missing_column_is_refused_by_name(customers):
    table = read_table(b"Age,Spending score,Visits per month\n30,40,2.5\n50,60,7.5\n", "new.csv")
    with pytest.raises(InputError, match="Income"):
        apply_model(model_of(customers), table)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda model: model.update(format_version=3, centers=None), "newer format"),
        (lambda model: model.update(format="other"), "not a K-Means Explorer model"),
        (lambda model: model.pop("centers"), "damaged.*centers"),
        (lambda model: model["centers"][1].pop(), "damaged.*4 values"),
        (lambda model: model["names"].pop(), "damaged.*names"),
        (lambda model: model["centers"][0].__setitem__(0, "x"), r"damaged.*centers\[0\]\[0\]"),
        (lambda model: model["centers"][0].__setitem__(0, float("nan")), "damaged.*malformed"),
        (lambda model: model["centers"][0].__setitem__(0, 1e300), "damaged: centers.*too large"),
        (lambda model: model.update(format_version=0), "damaged.*format_version"),
        (lambda model: model.update(far_distance=-1), "damaged.*far_distance"),
        (lambda model: model["sizes"].__setitem__(0, 10**30), "damaged.*sizes"),
        (lambda model: model["choices"].update(init="best"), "damaged.*choices.init"),
        (lambda model: model["choices"].update(k=2), "damaged: choices.k "),
        (lambda model: model["choices"].update(k_max=10**6), "damaged.*k_max"),
        (lambda model: model["choices"].update(start=[[1]] * 5), "damaged: choices.start"),
        (lambda model: model["preparation"]["steps"][2]["scales"].__setitem__(0, 0), "damaged.*scales"),
        (lambda model: model["preparation"]["steps"][2]["columns"].pop(), "damaged: in the step .*columns"),
        (lambda model: model["preparation"]["steps"].pop(0), "damaged"),
    ],
)
def test_a_damaged_or_newer_model_is_refused(customers, damage, cause):
    model = json.loads(dump_model(model_of(customers)))
    damage(model)
    with pytest.raises(InputError, match=cause):
        load_model(json.dumps(model).encode(), "model.json")


@pytest.mark.parametrize("data", [b"", b"[1]", b'{"format": "kmeans-explorer-model", "form', b"\x80\x04pickle"])
def test_other_files_are_not_models(data):
    with pytest.raises(InputError, match="not a saved model"):
        load_model(data, "model.json")


def test_a_version_1_file_opens_whole():
    """The two files are never regenerated: they stand for what people have saved."""
    model = load_model((FIXTURES / "model-v1.json").read_bytes(), "model-v1.json")
    data = (FIXTURES / "model-v1.csv").read_bytes()
    assert is_original(model, apply_model(model, model.read(data, "shop.csv", ReadOptions())))
    workspace = Workspace()
    workspace.load(Source("shop.csv", data), model=model)
    analysis = workspace.analysis()
    assert analysis.names == ("Regulars", "Big spenders")
    assert analysis.run.labels.tolist() == [0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1]
    assert (workspace.recipe.log, workspace.recipe.scaling, workspace.choices.seed) == (("spend",), "robust", 3)


@pytest.mark.parametrize("name", ["model-v2", "model-v2-log", "model-v2-places", "model-v2-curves"])
def test_a_version_2_file_opens_whole(name):
    """Between them they hold every step. Like version 1's, they are never regenerated."""
    model = load_model((FIXTURES / f"{name}.json").read_bytes(), name)
    table = model.read((FIXTURES / f"{name}.csv").read_bytes(), name, ReadOptions())
    assert is_original(model, apply_model(model, table))


def test_the_documented_steps_give_the_same_coordinates():
    saved = json.loads((FIXTURES / "model-v1.json").read_bytes())
    (spend, visits), (plan,) = saved["preparation"]["numbers"], saved["preparation"]["categories"]
    row = [
        (np.log1p(300.5 / spend["log_unit"]) - spend["offset"]) / spend["scale"],
        (visits["fill"] - visits["offset"]) / visits["scale"],
        *(share / plan["scale"] for share in plan["shares"]),
    ]
    model = load_model(json.dumps(saved).encode(), "model.json")
    table = model.read(b"plan,visits,spend\nbasic,4,20\nplus,-999,300.5\nnew,3,300.5\n", "new.csv", ReadOptions())
    matrix = apply_model(model, table).features.matrix
    assert [*matrix[1, :2], *matrix[2, 2:]] == pytest.approx(row)


@pytest.mark.parametrize(("sheets", "rows"), [({"North": 90, "South": 30}, 30), ({"East": 20}, 20)])
def test_a_later_workbook_is_read_from_the_models_sheet_if_it_has_one(folder, cli, sheets, rows):
    customers = pd.read_csv("customers.csv")
    for name, sizes in ("then.xlsx", {"North": 60, "South": 50}), ("now.xlsx", sheets):
        with pd.ExcelWriter(name) as book:
            for sheet, size in sizes.items():
                customers[:size].to_excel(book, sheet_name=sheet, index=False)
    cli("fit", "then.xlsx", "--sheet", "South", "-k", 2, "--save", "model.json")
    assert sum(cli("apply", "model.json", "now.xlsx", "-o", "out.csv", "--json")["sizes"]) == rows


def test_a_model_labels_its_own_export_though_a_name_looked_like_a_formula(folder, cli):
    Path("players.csv").write_text("+/-,points\n1.5,2\n2.5,9\n8,3\n9,4.4\n")
    then = cli("fit", "players.csv", "-k", 2, "-o", "out.csv", "--save", "model.json", "--json")
    assert cli("apply", "model.json", "out.csv", "-o", "again.csv", "--json")["inertia"] == then["inertia"]
