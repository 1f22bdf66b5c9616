"""Encodings, packed files, workbooks, Parquet, bad files and the limits."""

import datetime as dt
import gzip
import io
import zipfile
from decimal import Decimal
from math import nan

import numpy as np
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import ENCODINGS, NoRowsError, ReadOptions, read_table

CSV = b"x,y\n1,2\n3,5\n"
PICTURE = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def as_parquet(table):
    file = io.BytesIO()
    parquet.write_table(table, file)
    return file.getvalue()


BOOK = saved(workbook(Data=[["x", "y"], [1, 2], [3, 5]]))
PARQUET = as_parquet(pa.table({"x": [1, 3], "y": [2, 5]}))


@pytest.mark.parametrize(
    ("encoding", "place"),
    [
        ("utf-8", "Zürich"),
        ("utf-8-sig", "Zürich"),
        ("utf-16", "Zürich"),
        ("cp1252", "Zürich"),
        ("gb18030", "北京市朝阳区"),
        ("utf-16-le", "Zürich"),
        ("cp1252", "Größe und Länge"),
        ("cp1252", "Größe"),
        ("cp1252", "£12.50 a m²"),
        ("cp1252", "20 °C or 5 µg"),
        ("cp1251", "Нижний Новгород"),
        ("cp1250", "Łódź Śródmieście"),
        ("cp1250", "Wrocław i Białystok"),
        ("cp1252", "12.50 €"),
        ("cp1254", "Şişli Çarşısı"),
        ("cp932", "東京都の中央区"),
        ("cp949", "서울특별시 강남구"),
        ("big5", "臺北市中正區"),
    ],
)
def test_encodings(encoding, place):
    table = read_table(f"place,x\n{place},1\n{place},2\n".encode(encoding), "t.csv")
    assert (table.names, table.columns[0].text()) == (("place", "x"), [place, place])
    assert (table.text_sample, table.reading.encoding in ENCODINGS) == (place, True)


def test_another_encoding_of_the_same_text_gives_the_same_digest():
    assert read_table(CSV, "t.csv", ReadOptions(encoding="cp1251")).digest == read_table(CSV, "t.csv").digest
    wider = CSV.replace(b"3,", b"\xe9,")
    assert len({read_table(wider, "t", ReadOptions(encoding=name)).digest for name in ("cp1251", "cp1252")}) == 2


def test_the_encoding_is_judged_on_the_whole_file():
    table = read_table(("place,x\n" + "Bern,1\n" * 50_000 + "Zürich,2\n").encode("cp1252"), "t.csv")
    assert table.columns[0].text([50_000]) == ["Zürich"]


def test_a_chosen_encoding_is_used_or_refused():
    data = "город,x\nОмск,1\n".encode("cp1251")
    assert read_table(data, "t.csv", ReadOptions(encoding="cp1251")).names == ("город", "x")
    with pytest.raises(InputError, match="not utf-8 text on line 1"):
        read_table(data, "t.csv", ReadOptions(encoding="utf-8"))


@pytest.mark.parametrize("data", [CSV, gzip.compress(CSV), zipped({"a/t.csv": CSV, "__MACOSX/t": b"?"}), BOOK, PARQUET])
@pytest.mark.parametrize("name", ["t.csv", "t.xlsx"])
def test_the_content_decides_the_format(data, name):
    assert read_table(data, name).column("y").numbers.tolist() == [2, 5]


def test_a_sheet_with_a_margin_a_title_and_a_total():
    day = dt.datetime(2024, 5, 1)
    rows = [[], [None, "Sales"], [], [None, "day", "units", "price", "code"]]
    rows += [[None, day, 3, 1.5, "007"], [None, day, "#DIV/0!", "2,5", "008"], [], [None, day, 4, 1.234, "009"]]
    table = read_table(saved(workbook(Sales=[*rows, [None, "Total", 7]])), "t.xlsx")
    assert (table.names, table.reading.header_row) == (("day", "units", "price", "code"), 4)
    assert table.column("day").cells.to_pylist() == [day.date()] * 3
    assert table.column("units").text() == ["3", "#DIV/0!", "4"]
    np.testing.assert_array_equal(table.column("units").numbers, [3, nan, 4])
    assert table.column("price").numbers.tolist() == [1.5, 2.5, 1.234]
    assert table.column("code").text() == ["007", "008", "009"]
    assert "row 9 (totals)" in table.summary


def test_the_sheet_with_the_table_is_the_default():
    data = [["x", "y"], *([n, n * n % 7] for n in range(20))]
    book = workbook(Notes=[["Read me"], ["Version", 2]], Empty=[], Hidden=data * 9, Data=data, Later=data)
    book["Hidden"].sheet_state = "hidden"
    table = read_table(saved(book), "t.xlsx")
    assert (table.reading.sheet, table.sheets) == ("Data", ("Notes", "Empty", "Hidden", "Data", "Later"))
    assert read_table(saved(book), "t.xlsx", ReadOptions(sheet="Later")).reading.sheet == "Later"
    with pytest.raises(InputError, match=r"no sheet 'Other'\. It has 'Notes'"):
        read_table(saved(book), "t.xlsx", ReadOptions(sheet="Other"))
    with pytest.raises(NoRowsError, match="'Empty' is empty"):
        read_table(saved(book), "t.xlsx", ReadOptions(sheet="Empty"))


def test_parquet_columns_of_every_kind():
    columns = {
        "float": [1.5, np.inf],
        "id": [2**63 - 1, None],
        "decimal": [Decimal("1.25"), Decimal("2.50")],
        "typed": pa.array(["1.234", "NA"], pa.large_string()),
        "category": pa.array(["a", None]).dictionary_encode(),
        "flag": [True, False],
        "when": [dt.datetime(2024, 5, 1, 9, 30)] * 2,
        "list": [[1, 2], None],
        "nothing": [None, None],
    }
    table = read_table(as_parquet(pa.table(columns)), "t.parquet")
    assert [column.numbers[0] for column in table.columns if column.numbers is not None] == [1.5, 2.0**63, 1.25, 1.234]
    assert [column.missing for column in table.columns] == [1, 1, 0, 1, 1, 0, 0, 1, 2]
    assert [column.text([0])[0] for column in table.columns[4:]] == ["a", "TRUE", "2024-05-01 09:30:00", "[1, 2]", ""]


BAD_FILES = {
    "empty": (b"", "is empty"),
    "only spaces": (b" \n\n", "is empty"),
    "only a mark": (b"\xef\xbb\xbf", "is empty"),
    "only separators": (b",,\n,,\n", "is empty"),
    "header only": (b"x,y\n", "no rows"),
    "header and blanks": (b"x,y\n,\n\n", "no rows"),
    "header-only sheet": (saved(workbook(Data=[["x", "y"]])), "no rows"),
    "empty Parquet": (as_parquet(pa.table({"x": pa.array([], pa.int64())})), "no rows"),
    "picture": (PICTURE, "a picture"),
    "binary": (bytes(range(256)) * 9, "not text"),
    "JSON": (b'[{"x": 1, "y": 2}]', "holds JSON"),
    "web page": (b"<!DOCTYPE html><html>", "holds HTML"),
    "cut workbook": (BOOK[:-200], "damaged"),
    "damaged old workbook": (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
    "document": (zipped({"[Content_Types].xml": "<a/>", "word/document.xml": "<a/>"}), "no workbook"),
    "cut gzip": (gzip.compress(CSV)[:-6], "damaged"),
    "cut Parquet": (PARQUET[:-20], "damaged"),
    "several files": (zipped({"a.csv": CSV, "b.csv": CSV}), "'a.csv' and 'b.csv'"),
}


@pytest.mark.parametrize(("data", "cause"), BAD_FILES.values(), ids=BAD_FILES)
def test_a_bad_file_gets_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        read_table(data, "t.csv")


@given(st.lists(st.sampled_from([*',;\t "\n\n\r#-', "1", "2.5", "1,234", "x", "NA", "é", "Total"]), max_size=30))
def test_any_text_gives_an_even_table_or_a_message(pieces):
    try:
        table = read_table("".join(pieces).encode(), "t.csv")
    except InputError as error:
        assert str(error).endswith(".")
    else:
        assert {len(column.cells) for column in table.columns} == {table.rows} != {0}
        assert len(set(table.names)) == len(table.columns)


@pytest.mark.parametrize("data", [CSV, BOOK, PARQUET])
@pytest.mark.parametrize(
    ("limit", "named"),
    [
        ("MAX_FILE_BYTES", "larger than"),
        ("MAX_ROWS", "rows; the limit is 1"),
        ("MAX_COLUMNS", "columns; the"),
        ("MAX_CELLS", "cells; the"),
    ],
)
def test_past_a_limit_the_limit_is_named(monkeypatch, data, limit, named):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(InputError, match=named):
        read_table(data, "t")


@pytest.mark.parametrize("pack", [gzip.compress, lambda data: zipped({"mimetype": "", "sheet.xml": data})])
def test_a_small_file_that_unpacks_to_far_more_is_refused(monkeypatch, pack):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read_table(pack(b"1,2\n" * 500_000), "t")


def test_one_far_away_cell_is_refused_before_the_sheet_is_loaded():
    book = workbook(Data=[["x", "y"], [1, 2]])
    book["Data"]["XFD1048576"] = 1
    with pytest.raises(InputError, match="row 1,048,576 and column 16,384"):
        read_table(saved(book), "t.xlsx")


def test_a_far_away_cell_that_is_only_formatted_does_no_harm():
    book = workbook(Data=[["x", "y"], [1, 2]])
    book["Data"]["XFD1048576"].number_format = "0.00"
    assert read_table(saved(book), "t.xlsx").rows == 1


def test_repeated_text_in_parquet_counts_at_its_full_size(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read_table(as_parquet(pa.table({"text": ["x" * 1000] * 2000})), "t")


def open_document(*rows):
    """Each row is how often it repeats, how many empty cells it starts with, and its values."""
    empty = '<table:table-cell table:number-columns-repeated="{}"/>'
    value = '<table:table-cell office:value-type="float" office:value="{}"/>'
    content = "".join(
        f'<table:table-row table:number-rows-repeated="{times}">{empty.format(margin)}'
        f"{''.join(map(value.format, values))}</table:table-row>"
        for times, margin, values in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="S">{content}</table:table></office:body>',
        }
    )


def test_an_open_document_sheet_spans_only_as_far_as_its_values():
    rows = [(1, 1, [1, 5]), (1, 1, [3, 2]), (900_000, 1000, [])]
    assert read_table(open_document(*rows), "t.ods").columns[1].numbers.tolist() == [5, 2]
    with pytest.raises(InputError, match="row 900,003 and column 101"):
        read_table(open_document(*rows, (1, 100, [7])), "t.ods")
