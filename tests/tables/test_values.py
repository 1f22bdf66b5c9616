"""Units, durations, codes and gaps, alone and under a saved model's precedent."""

from math import nan

import numpy as np
import pytest

from kmeans_explorer.tables import DURATION, Precedent, ReadOptions, read_table, reread


def table_of(precedent=None, options=None, **columns):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    text = "".join("\t".join(map(str, [f"r{at}", *row])) + "\n" for at, row in enumerate(rows))
    return read_table(text.encode(), "t.tsv", options or ReadOptions(header_row=1), precedent)


def column_of(cells, name="x", **more):
    return table_of(**{name: cells}, **more).column(name)


@pytest.mark.parametrize(
    ("cells", "numbers", "unit"),
    [
        (["70 KG", "81kg", "60 kilograms"], [70, 81, 60], "kg"),
        (["150 lbs", "160 lb"], [150, 160], "lb"),
        (["$5", "6 USD", "7"], [5, 6, 7], "$"),
        (["$5", "€6", "$7"], [5, nan, 7], "$"),
        (["12%", "0.15", "20 %"], [12, 15, 20], "%"),
        (["12%", "15", "20%"], [12, 15, 20], "%"),
        (["0.12", "50%", "0.2"], [0.12, 0.5, 0.2], ""),
        (["353 i", "0.0 n", ": @C", "4 bep", "5 s", "6", ": z"], [353, 0, nan, 4, 5, 6, nan], ""),
        (["2.5 p", "3.5 p"], [2.5, 3.5], ""),
        (["5 s", "7 s"], [5, 7], "s"),
        (["70 in", "65 inches"], [70, 65], "in"),
        (["950", "1.5K"], [950, 1500], ""),
        (["27:09", "1:52:22", "", "0:59.5", "DNF"], [1629, 6742, nan, 59.5, nan], DURATION),
    ],
)
def test_numbers_and_their_unit(cells, numbers, unit):
    column = column_of(cells)
    np.testing.assert_allclose(column.numbers, numbers)
    assert column.unit == unit


def test_many_currencies_are_not_added_together():
    table = table_of(price=["$5", "€6", "£7", "$8", "€9"])
    assert table.column("price").numbers is None
    assert str(table.notes[0]) == "'price' mixes $, € and £, so it is read as text. Convert it to one unit."


def test_times_of_day_stay_times():
    table = table_of(day=["2024-01-05"] * 2, time=["9:30", "10:15"], pace=["5:30", "6:15"], run=["27:09", "22:10"])
    assert [column.numbers is not None for column in table.columns[2:]] == [False, True, True]
    assert column_of(["09:30", "10:15"], "Departure").numbers is None


def test_a_mark_that_is_set_is_obeyed():
    table = table_of(options=ReadOptions(decimal="."), x=["1.5", "2,6", "1,200", "4"])
    np.testing.assert_array_equal(table.column("x").numbers, [1.5, nan, 1200, 4])
    assert table.notes[0].examples == (("2,6", "line 3"),)


def test_a_file_of_both_marks_is_read_again_as_it_was():
    table = table_of(x=["1.5", "2.5"], y=["2,6", "3,5"])
    assert table_of(options=table.reading, x=["1.5", "2.5"], y=["2,6", "3,5"]).digest == table.digest


@pytest.mark.parametrize(
    ("name", "values", "missing"),
    [
        ("fee", [8, 12, 18, 22, 99, 99, 99], 0),
        ("monthly", [8, 12, 18, 22, 99, 99, 99], 0),
        ("price", [20, 35, 80, 999, 999], 0),
        ("x", ["$1", "$5", "$3", "$99", "$99"], 0),
        ("age", [23, 81, 40, 999, 999], 2),
        ("answer", [1, 5, 3, 99, 99, 99], 3),
        ("price", [20, 35, 80, -999], 1),
    ],
)
def test_a_far_99_is_a_value_unless_more_speaks_for_a_code(name, values, missing):
    assert column_of(values, name).missing == missing


def test_a_value_that_might_be_a_code_is_pointed_out():
    assert table_of(weight=[60, 81, 70, 999, 999]).notes[0].codes == (("weight", 999),)


def test_given_codes_apply_without_a_search_and_in_any_letter_case():
    options = ReadOptions(missing_codes=False, codes=(("SCORE", 7.0),))
    np.testing.assert_array_equal(column_of([1, 7, -999], "Score", options=options).numbers, [1, nan, -999])


@pytest.mark.parametrize(
    ("others", "missing"),
    [(["EU", "APAC"], 0), (["DE", "NO"], 0), (["MALE", "FEMALE"], 1), (["YES", "NO"], 1), (["red", "blue"], 1)],
)
def test_na_is_a_label_among_abbreviations(others, missing):
    column = column_of([*others, "NA"], y=[1, 2, 3])
    assert column.missing == column.labels().null_count == missing


def test_labels_lose_the_apostrophe_of_an_export():
    assert column_of(["'-10 to 0", "'+10", "'tis"], y=[1, 2, 3]).labels().to_pylist() == ["-10 to 0", "+10", "'tis"]


@pytest.mark.parametrize(
    ("cells", "precedent", "numbers"),
    [
        (["1,500"], Precedent(".", numbers=("X",)), [1500]),
        (["1,500"], Precedent(",", numbers=("x",)), [1.5]),
        (["1,500", "2,5"], Precedent(".", numbers=("x",)), [1.5, 2.5]),
        (["about 3", "later", "4"], Precedent(numbers=("x",)), [nan, nan, 4]),
        (["", "NA"], Precedent(numbers=("x",)), [nan, nan]),
        (["<5", "<5"], Precedent(numbers=("x",)), [5, 5]),
        (["1.5K"], Precedent(numbers=("x",), units=(("x", ""),)), [1500]),
        (["300 K"], Precedent(numbers=("x",), units=(("x", "K"),)), [300]),
        (["500 g", "70 kg"], Precedent(numbers=("x",), units=(("x", "kg"),)), [nan, 70]),
        (["5", "6", "70 kg"], Precedent(numbers=("x",), units=(("x", "kg"),)), [5, 6, 70]),
        (["DNF", "DNS", "1:05"], Precedent(numbers=("x",), units=(("x", DURATION),)), [nan, nan, 65]),
        (["low", "high"], Precedent(numbers=("x",)), None),
        (["01", "02"], Precedent(texts=("x",)), None),
    ],
)
def test_a_short_file_is_read_as_the_models_own_was(cells, precedent, numbers):
    unaided = table_of(options=ReadOptions(decimal=".", header_row=1), x=cells)
    for table in table_of(precedent, x=cells), reread(unaided, ReadOptions(), precedent):
        np.testing.assert_equal(table.column("x").numbers, numbers)


def test_a_model_knows_whether_na_was_a_label():
    assert column_of(["NA"], precedent=Precedent(texts=("x",), na_labels=("x",))).missing == 0
    assert column_of(["NA", "EU"], precedent=Precedent(texts=("x",))).missing == 1


def test_a_models_names_find_the_header_above_one_row():
    table = read_table(b"7,3\n12,40\n", "t.csv", precedent=Precedent(numbers=("7", "3")))
    assert (table.names, table.rows) == (("7", "3"), 1)


def test_a_common_99_stays_in_each_column_that_has_it():
    rows = "".join(f"{3 + at % 11},{4 + at % 9},{1 + at % 5}\n" if at % 3 else "99,99,99\n" for at in range(30))
    table = read_table(f"shipping,setup,answer\n{rows}".encode(), "t.csv")
    assert [column.missing for column in table.columns] == [0, 0, 10]


def test_na_among_continents_is_a_label():
    assert column_of(["Europe", "NA", "Asia"], "market").missing == 0


def test_flags_in_brackets_or_after_a_sign():
    assert column_of(["1.5 (p)", "20(e)", "3 @C", "4"], "x").numbers.tolist() == [1.5, 20, 3, 4]
