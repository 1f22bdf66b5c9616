"""Which columns hold numbers, and which numbers."""

import pickle
from math import nan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kmeans_explorer.tables import AmbiguityError, ReadOptions, read_table


def read(*columns, separator="\t", **options):
    rows = [[f"c{at}" for at in range(len(columns))], *zip(*columns, strict=True)]
    text = "".join(separator.join(f'"{cell}"' for cell in [f"row {at}", *row]) + "\n" for at, row in enumerate(rows))
    return read_table(text.encode(), "t.csv", ReadOptions(**options))


def numbers(*columns, **options):
    return read(*columns, **options).column("c0").numbers


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1", " 2.5 ", "-3e2", "+.5", "0007"], [1, 2.5, -300, 0.5, 7]),
        (["0,512", "1,234", "2"], [0.512, 1.234, 2]),
        (["1,5E-3", "2,5"], [0.0015, 2.5]),
        (["1,234.5", "2,345", "12,34,567"], [1234.5, 2345, 1234567]),
        (["1.234,5", "2.345", "1.234,567"], [1234.5, 2345, 1234.567]),
        (["1,234.567", "1,000,000"], [1234.567, 1e6]),
        (["1.234", "1.234.567"], [1234, 1234567]),
        (["1 234,5", "12\u00a0345", "1\u202f000\u202f000"], [1234.5, 12345, 1e6]),
        (["1'234.50", "12’345"], [1234.5, 12345]),
        (["1.5", "2.25", "0,512", "3.5"], [1.5, 2.25, 0.512, 3.5]),
        (["$1,200.50", "-$3", "$-4", "($5.25)", "$ (6)", " $ -   "], [1200.5, -3, -4, -5.25, -6, 0]),
        (["12,50 €", "1.200,00 €", "EUR 3", "€4,5"], [12.5, 1200, 3, 4.5]),
        (["(12)", "13-", "−14", "–15"], [-12, -13, -14, -15]),
        (["12%", "7.5 %", "0"], [12, 7.5, 0]),
        (["70 kg", "81.5kg", "60 kg"], [70, 81.5, 60]),
        (["1 year", "2 years", "5 Years"], [1, 2, 5]),
        (["-3 °C", "21.5 °C"], [-3, 21.5]),
        (["45 m2", "80 m2"], [45, 80]),
        (["1.5", "2.5 p", "3.5*", ":", "4", "5"], [1.5, 2.5, 3.5, nan, 4, 5]),
        (["1", "１２", "3"], [1, 12, 3]),
        (["1", "", "NA", "n/a", "?", "#DIV/0!", "inf", "-Infinity", "1e999", "None", ".", "2"], [1, *[nan] * 10, 2]),
        (["1", "5 kg", "3"], [1, nan, 3]),
        (["950", "1.5K", "15K", "2M"], [950, 1500, 15_000, 2e6]),
        (["€110.5M", "€565K", "€0"], [110.5e6, 565e3, 0]),
        (["8000", "1.5万", "2亿"], [8000, 15_000, 2e8]),
        (["300 K", "310 K"], [300, 310]),
        (["5", "7 m", "8 m"], [5, 7, 8]),
        (["1.5 p", "2.5 p", "3.5 e", "4 p", "5"], [1.5, 2.5, 3.5, 4, 5]),
        (["12,-", "13,50", "14,–"], [12, 13.5, 14]),
        (["1,200,000[4]", "5,000 [b]", "70"], [1_200_000, 5000, 70]),
        (["$1,200", "$3,400"], [1200, 3400]),
        (["70 kg", "500 g", "60 kg"], [70, nan, 60]),
        (["1", "refused", "3", "refused", "4", "unknown", "5"], [1, nan, 3, nan, 4, nan, 5]),
    ],
)
def test_numbers_as_people_type_them(cells, expected):
    np.testing.assert_array_equal(numbers(cells, header_row=1), expected)


@pytest.mark.parametrize(
    "cells",
    [
        ["2024-01-05", "2024-02-11"],
        ["05.01.2024", "11.02.2024"],
        ["1/5/24", "2/11/24"],
        ["18.00.00", "19.30.00"],
        ["9:30 AM", "1:15 PM"],
        ["3 PM", "4 PM"],
        ["12 Jan", "13 Jan"],
        ["2020Q1", "2020Q2", "2021Q2"],
        ["A12", "A13"],
        ["12A", "13B", "14C", "15D"],
        ["555-0100", "555-0199"],
        ["+44 20 7946 0958", "+44 20 7946 0959"],
        ["+442079460958", "+442079460959"],
        ["(555) 010-0199", "(555) 010-0198"],
        ["18-24", "25-34"],
        ["TRUE", "FALSE"],
        ["12 High St", "4 Mill Lane", "7 Oak Road"],
        ["<=50K", ">50K", "<=50K"],
        ["red", "7", "blue"],
        ["", "NA"],
    ],
)
def test_what_is_not_a_column_of_numbers(cells):
    assert numbers(cells, header_row=1) is None


@given(
    st.lists(st.integers(-(10**11), 10**11), min_size=1, max_size=8),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", ","), ("", ".")]),
    st.sampled_from(["{}", "{} €", "{} kg", "{}%", " {} "]),
)
def test_any_amount_comes_back_from_any_custom(cents, marks, dress):
    cells = [
        dress.format(f"{n / 100:,.2f}".translate(str.maketrans(dict(zip(",.", marks, strict=True))))) for n in cents
    ]
    assert numbers(cells, missing_codes=False, header_row=1).tolist() == [n / 100 for n in cents]


def test_a_stray_word_is_shown_and_missing():
    table = read(["1", "2", "about 3", "4"])
    assert tuple(map(str, table.notes)) == ("Not a number, so counted as missing in 'c0': 'about 3' (line 4).",)
    assert table.column("c0").missing == 1
    assert table.column("c0").text([2]) == ["about 3"]


def test_a_limit_is_read_as_its_number_and_shown():
    table = read(["0.5", "<0.01", "7", "90+", "3"])
    assert table.column("c0").numbers.tolist() == [0.5, 0.01, 7, 90, 3]
    assert tuple(map(str, table.notes)) == (
        "Read as the limit that it states in 'c0': '<0.01' (line 3) and '90+' (line 5).",
    )


def test_labels_are_tidied_and_gaps_among_words_counted():
    column = read([" café", "cafe\u0301 ", "?", "None", ""], ["1"] * 5).column("c0")
    assert column.labels().to_pylist() == ["café", "café", None, "None", None]
    assert column.missing == 2


@pytest.mark.parametrize(
    ("columns", "separator", "expected"),
    [
        ([["1,234", "2,345"], ["0,5", "1"]], "\t", 1.234),
        ([["1,234", "2,345"], ["0.5", "1"]], "\t", 1234),
        ([["1.234", "2.345"], ["0,5", "1"]], ";", 1234),
        ([["1.234", "2.345"], ["0,5", "1"]], ",", 1234),
        ([["1.234", "2.345"]], ",", 1.234),
        ([["1,234", "2,345"]], ",", 1234),
        ([["1,234", "2,345"]], ";", 1.234),
        ([["1.234", "2.340", "512"]], ";", 1234),
        ([["1,234", "2,345", "5120"]], "\t", 1.234),
        ([[f"${n:,}" for n in range(4321, 0, -77)], ["0,5"] * 57], ";", 4321),
        ([[f"{n:,}".replace(",", ".") for n in range(4321, 0, -77)]], ",", 4321),
        ([["1,234"] * 3000 + ["0,5"]], "\t", 1.234),
    ],
)
def test_evidence_anywhere_in_the_file_settles_the_decimal_mark(columns, separator, expected):
    assert numbers(*columns, separator=separator)[0] == expected


def test_a_reading_that_rests_on_custom_is_stated():
    assert "the comma is read as a thousands mark" in str(read(["1,234", "2,345"], separator=",").notes[0])
    assert read(["1.234", "2.345"], separator=",").notes == ()


@pytest.mark.parametrize(("cell", "separator"), [("1,234", "\t"), ("1.234", "\t"), ("1.234", ";")])
def test_with_no_evidence_it_asks(cell, separator):
    with pytest.raises(AmbiguityError, match=f"'c0', {cell} could be") as raised:
        read([cell, cell], separator=separator)
    question = pickle.loads(pickle.dumps(raised.value))
    assert question.option == "decimal"
    answers = {numbers([cell, cell], separator=separator, decimal=choice)[0] for choice in question.choices}
    assert answers == {1.234, 1234}


def test_a_chosen_mark_overrules_the_evidence_and_changes_the_digest():
    cells = ["1.5", "1.234", "2.345"]
    np.testing.assert_array_equal(numbers(cells, decimal=","), [nan, 1234, 2345])
    assert read(cells, decimal=",").digest != read(cells).digest


@pytest.mark.parametrize(
    ("values", "code"),
    [
        ([12, 15, -999, 11, 19], -999),
        ([-2, 30, -200, 11, -200], -200),
        ([100, 2500, -99, 900, -99], -99),
        ([1, 5, 99, 3, 99, 2], 99),
        ([23, 81, 9999, 40, 9999], 9999),
        ([12, 15, 9.96921e36, 11, 9.96921e36], 9.96921e36),
        ([18, 90, 99, 45, 99], None),
        ([9, 19, 99, 9, 99], None),
        ([80, 97, 98, 99, 99, 98, 96], None),
        ([-9, -8, -7, -6, 3, -9, -8], None),
        ([9, 199, 999, 499, 999], None),
        ([50, 900, -100, 20, -100], None),
        ([-150, 80, -200, -30, -200], None),
        ([0, 0, -100, 0, -100], None),
        ([1, 5, 99, 3, 2], None),
        ([1, 5, -73, 3, -73], None),
    ],
)
def test_a_code_far_outside_the_values_is_missing(values, code):
    table = read(values)
    np.testing.assert_array_equal(table.column("c0").numbers, [nan if value == code else value for value in values])
    assert table.reading.codes == ((("c0", code),) if code else ())
    assert len(table.notes) == bool(code)
    assert numbers(values, missing_codes=False).tolist() == values


@pytest.mark.parametrize("codes", [(98, 99), (-999, -9999), (-888, -999), (-999, 999)])
def test_one_code_does_not_hide_another(codes):
    np.testing.assert_array_equal(numbers([1, 5, 3, *codes, *codes]), [1, 5, 3, *[nan] * 4])


def test_a_code_proven_in_one_column_counts_in_another():
    assert np.isnan(numbers([700, 2000, -200, 900], [1, -200, 2, -200])[2])


def test_codes_known_from_an_earlier_file_count_even_once():
    np.testing.assert_array_equal(numbers([1, 99, 3], codes=(("c0", 99.0), ("gone", -1.0))), [1, nan, 3])
