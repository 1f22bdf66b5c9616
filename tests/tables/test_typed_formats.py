"""Data frames, and the formats that state their own names and types."""

import datetime as dt
import io
from math import nan

import numpy as np
import pandas as pd
import pyarrow as pa
import pyreadstat
import pytest
from pyarrow import parquet

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import DURATION, read_table, table_of_frame, write_table

FRAME = pd.DataFrame({"x": [1.5, 2.5, 4.0]})


def written(table, format):
    file = io.BytesIO()
    write_table(table, {}, format, file)
    return file.getvalue()


def test_a_frame_of_every_type():
    columns = {
        "nullable": pd.array([1, None, 2], "Int64"),
        "typed": ["1,5", "2", None],
        "mixed": [np.int64(1), "?", 2.5],
        "took": pd.to_timedelta([61.5, None, 111_600], "s"),
        "size": pd.Categorical(["S", "L", None], ["S", "M", "L"], ordered=True),
        "flag": [True, False, True],
        "month": pd.period_range("2024-01", periods=3, freq="M"),
        "band": pd.cut([1, 2, 3], [0, 2, 4]),
        "nothing": [None] * 3,
    }
    table = table_of_frame(pd.DataFrame(columns, index=[7, 7, 9]), "frame")
    expected = [[1, nan, 2], [1.5, 2, nan], [1, nan, 2.5], [61.5, nan, 111_600], *[None] * 5]
    np.testing.assert_equal([column.numbers for column in table.columns], expected)
    assert [column.text([0])[0] for column in table.columns[3:]] == ["0:01:01.5", "S", "TRUE", "2024-01", "(0, 2]", ""]
    assert (table.column("size").order, table.column("took").unit) == (("S", "M", "L"), DURATION)


def test_a_frame_keeps_every_row_under_any_labels():
    frame = pd.DataFrame([["a", 10, 20], [None] * 3, ["b", 30, 40], ["Total", 40, 60]], columns=[0, "x", "x"])
    assert (table_of_frame(frame, "f").names, table_of_frame(frame, "f").rows) == (("0", "x", "x (2)"), 4)
    frame.columns = pd.MultiIndex.from_tuples([("id", ""), ("x", "min"), ("x", "max")])
    assert table_of_frame(frame, "f").names == ("id", "x min", "x max")


def test_a_frames_digest_follows_its_content():
    frames = [FRAME, FRAME.copy(), FRAME[::-1], FRAME.add_prefix("a")]
    digests = [table_of_frame(frame, "f").digest for frame in frames]
    assert digests[0] == digests[1] and len(set(digests)) == 3


@pytest.mark.parametrize(
    ("index", "name", "cells"),
    [
        (pd.Index([5, 3, 5]), "index", ["5", "3", "5"]),
        (pd.RangeIndex(1001, 1004, name="customer"), "customer", ["1001", "1002", "1003"]),
        (pd.Index(["a", "b", "c"], name="who"), "who", ["a", "b", "c"]),
    ],
)
def test_pandas_index_is_marked_and_comes_back(index, name, cells):
    table = read_table(FRAME.set_axis(index).to_parquet(), "t.parquet")
    for each in table, read_table(written(table, "parquet"), "export"):
        assert [(column.name, column.is_index) for column in each.columns] == [(name, True), ("x", False)]
        assert each.columns[0].text() == cells


def test_pandas_default_index_is_no_column():
    assert read_table(FRAME.to_parquet(), "t.parquet").names == ("x",)


def test_periods_and_durations_come_back_as_they_read():
    frame = pd.DataFrame({"month": pd.period_range("2024-01", periods=1, freq="M"), "took": pd.to_timedelta(["31h"])})
    table = read_table(frame.to_parquet(), "t.parquet")
    for format in "csv", "xlsx", "parquet":
        assert written(read_table(written(table, format), "export"), "csv") == b"month,took\n2024-01,31:00:00\n"


def test_sparks_last_day():
    file = io.BytesIO()
    parquet.write_table(pa.table({"end": [dt.datetime(9999, 12, 31)]}), file, flavor="spark", store_schema=False)
    assert read_table(file.getvalue(), "t.parquet").columns[0].text() == ["9999-12-31 00:00:00"]


def test_repeated_numbers_in_parquet_count_at_their_full_size(monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_PACKED_CELLS", 1000)
    with pytest.raises(InputError, match="unpacks to 500,000 cells"):
        read_table(pd.DataFrame({"x": np.zeros(500_000)}).to_parquet(), "t.parquet")


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
@pytest.mark.parametrize("codes", [["1.1", "1.10"], ["12E3", "12000"]])
def test_codes_that_are_one_number_stay_apart(codes, format):
    table = read_table(f"part,x\n{codes[0]},1\n{codes[1]},2\n".encode(), "t.csv")
    assert read_table(written(table, format), "export").columns[0].text() == codes


def test_a_format_is_known_in_any_letter_case_or_refused():
    assert written(table_of_frame(FRAME, "f"), "CSV").startswith(b"x\n")
    with pytest.raises(InputError, match="'json' is not a format"):
        written(table_of_frame(FRAME, "f"), "json")


@pytest.mark.parametrize("write", [pyreadstat.write_sav, pyreadstat.write_dta])
def test_value_labels(tmp_path, write):
    frame = pd.DataFrame({"likes": [3, 1, nan], "scale": [1, 2, 5], "town": ["Köln", "", "Ulm"]})
    labels = {"likes": {3: "A lot", 1: "Not at all", 2: "A little"}, "scale": {1: "Low", 5: "High"}}
    write(frame, str(tmp_path / "t"), variable_value_labels=labels)
    data = (tmp_path / "t").read_bytes()
    likes, scale, town = read_table(data, "t").columns
    assert (likes.text(), likes.order) == (["A lot", "Not at all", ""], ("Not at all", "A little", "A lot"))
    assert (scale.numbers.tolist(), town.text()) == ([1, 2, 5], ["Köln", "", "Ulm"])
    with pytest.raises(InputError, match="damaged"):
        read_table(data[:200], "t")


def test_what_spss_declares_missing_is_missing_but_comes_back(tmp_path):
    frame, labels = pd.DataFrame({"likes": [1, 2, 9], "age": [30, 0, 41]}), {1: "No", 2: "Yes", 9: "Refused"}
    pyreadstat.write_sav(
        frame, str(tmp_path / "t"), variable_value_labels={"likes": labels}, missing_ranges={"likes": [9], "age": [0]}
    )
    table = read_table((tmp_path / "t").read_bytes(), "t.sav")
    assert (table.column("likes").labels().to_pylist(), table.column("likes").order) == (
        ["No", "Yes", None],
        ("No", "Yes"),
    )
    np.testing.assert_array_equal(table.column("age").numbers, [30, nan, 41])
    assert written(table, "csv") == b"likes,age\nNo,30\nYes,0\nRefused,41\n"


def test_arff():
    text = "% by hand\n@RELATION r\n@attribute 'body mass' real\n@attribute size {S, M, L}\n"
    text += '@attribute day date "yyyy-MM-dd"\n@data\n1.5,L,2024-01-05\n?,S,?\n{0 4, 2 2024-01-06}\n'
    table = read_table(text.encode(), "t.arff")
    assert written(table, "csv") == b"body mass,size,day\n1.5,L,2024-01-05\n,S,\n4,S,2024-01-06\n"
    assert table.column("size").order == ("S", "M", "L")
    with pytest.raises(InputError, match="fault on line 8"):
        read_table(text.replace("?,S,?", "1,XL,?").encode(), "t.arff")


def test_arff_with_tabs_ranges_and_decimals_among_integers():
    text = b"@relation\tr\n@attribute\ta\treal [0, 9]\n@attribute 'b c' integer\n@data\n1,2.5\n3,4\n"
    assert [column.numbers.tolist() for column in read_table(text, "t.arff").columns] == [[1, 3], [2.5, 4]]


def test_whole_numbers_too_long_for_any_type_keep_their_digits():
    assert table_of_frame(pd.DataFrame({"id": [10**30 + 1, 7]}), "data").columns[0].text() == [str(10**30 + 1), "7"]


def test_an_ordered_category_in_parquet_keeps_its_order():
    metals = pd.Categorical(["gold", "tin", "iron"], ["tin", "iron", "gold"], ordered=True)
    table = read_table(pd.DataFrame({"metal": metals}).to_parquet(), "t.parquet")
    assert table.columns[0].order == ("tin", "iron", "gold")
