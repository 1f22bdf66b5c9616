"""The user's table comes back as typed. Python's csv module and openpyxl do the reading back."""

import csv
import datetime as dt
import io

import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import ReadOptions, read_table, threads, write_table, writing_notes
from kmeans_explorer.tables.writing import as_xlsx

AWKWARD = (
    "zip,id,amount,size,count,remark\n"
    '01234,12345678901234567890,1.50,NA,3,"a, ""b""\nc"\n'
    "99501,12345678901234567891,0.30000000000000004,7,, <&> _x0041_ \n"
)


def read(text, **options):
    return read_table(text.encode(), "t.csv", ReadOptions(**options))


def stored(columns):
    file = io.BytesIO()
    parquet.write_table(pa.table(columns), file)
    return read_table(file.getvalue(), "t.parquet")


def written(table, format, sheets=None, **added):
    sink = io.BytesIO()
    added = {name: pa.array(cells) for name, cells in added.items()}
    notes = write_table(table, added, format, sink, sheets or {})
    assert notes == writing_notes(table, format, added)
    return sink.getvalue(), notes


def sheet_rows(data, name="Data"):
    return [list(row) for row in openpyxl.load_workbook(io.BytesIO(data), read_only=True)[name].values]


def test_csv_is_the_source_with_a_column_more():
    data, notes = written(read(AWKWARD), "csv", cluster=[1, None])
    assert data.decode() == AWKWARD.replace("remark", "remark,cluster").replace('c"\n', 'c",1\n').replace(" \n", " ,\n")
    assert notes == ()


def test_added_numbers_follow_the_separator_and_decimal_mark():
    data, _ = written(read("a;b\n1,5;2\n3;4,25\n"), "csv", cluster=[1, 2], cluster_pc1=[-0.5, 2.0])
    assert data == b"a;b;cluster;cluster_pc1\n1,5;2;1;-0,5\n3;4,25;2;2\n"


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
@pytest.mark.parametrize("text", ['a,b\n"1,200",1\n"3,400",2\n', "a;b\n1.200;1,5\n3.400;2,5\n"])
def test_an_export_remembers_its_decimal_mark(text, format):
    assert read_table(written(read(text), format)[0], "export").column("a").numbers.tolist() == [1200, 3400]


def test_empty_cells_keep_their_place_between_spaces():
    data, _ = written(read('a   b\n"x y"  1\nz   2\n'), "csv", cluster=[None, 2], more=[1, 1])
    assert data == b'a b cluster more\n"x y" 1 "" 1\nz 2 2 1\n'


def test_empty_and_repeated_names_come_back_as_typed():
    assert written(read(",x,x\na,1,2\n"), "csv", cluster=[1])[0].startswith(b",x,x,cluster\n")
    assert written(read("1,2\n4,3\n"), "csv", cluster=[1, 2])[0].startswith(b"Column 1,Column 2,cluster\n1,2,1\n")


def test_excel_is_told_of_utf8_only_when_it_matters():
    assert written(read("a,b\nZürich,1\n"), "csv", cluster=[1])[0].startswith(b"\xef\xbb\xbfa,b")
    assert written(read("a,b\nBern,1\n"), "csv", name=["Groß"])[0].startswith(b"\xef\xbb\xbfa,b")
    assert written(read("a,b\nBern,1\n"), "csv", cluster=[1])[0].startswith(b"a,b")


def test_an_earlier_cluster_column_is_kept():
    data, notes = written(read("cluster,cluster_earlier\n7,8\n"), "csv", cluster=[1])
    assert data == b"cluster_earlier_2,cluster_earlier,cluster\n7,8,1\n"
    assert tuple(map(str, notes)) == ("The file's own column 'cluster' is kept as 'cluster_earlier_2'.",)


def test_formulas_are_neutralised_and_counted_but_numbers_are_not():
    formulas = ["=1+1", "@SUM(A1)", "+A1", "-2+3+cmd|x", " =1", "\t=1"]
    harmless = ["-5", "+1.5e3", "-$4", "-3 kg", "-", "-inf", "a=b", ""]
    text = "=name,x\n" + "".join(f"{cell},-{at}\n" for at, cell in enumerate(formulas + harmless))
    data, notes = written(read(text, header_row=1), "csv")
    rows = list(csv.reader(io.StringIO(data.decode())))
    assert [row[0] for row in rows] == ["'=name", *(f"'{cell}" for cell in formulas), *harmless]
    assert rows[2][1] == "-1"
    assert "7 cells" in str(notes[0])


def test_a_formula_among_numbers_is_neutralised():
    assert written(read("a,b\n1,1\n=A1,2\n-3,4\n"), "csv")[0] == b"a,b\n1,1\n'=A1,2\n-3,4\n"


@given(st.lists(st.text('a1é ,;\t"\n\r', max_size=5), min_size=1, max_size=6), st.sampled_from(",;\t|"))
def test_any_cells_survive_csv(cells, separator):
    rows = [["n", "text", "m"], *([str(at), cell, "1"] for at, cell in enumerate(cells))]
    source = io.StringIO()
    csv.writer(source, delimiter=separator).writerows(rows)
    data, _ = written(read(source.getvalue(), separator=separator, header_row=1), "csv")
    assert list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator)) == rows


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_rows_stay_in_order_across_threads(monkeypatch, format):
    monkeypatch.setattr(threads, "_BATCH_BYTES", 1)
    table = read("x,y\n" + "".join(f"{n},a{n}\n" for n in range(3000)))
    back = read_table(written(table, format, cluster=range(3000))[0], "t")
    assert [column.text() for column in back.columns] == [table.columns[at].text() for at in (0, 1, 0)]


def test_xlsx_holds_numbers_as_numbers_and_the_rest_as_text():
    data, _ = written(read(AWKWARD.replace(" _x0041_", "")), "xlsx", cluster=[1, None])
    assert sheet_rows(data) == [
        ["zip", "id", "amount", "size", "count", "remark", "cluster"],
        ["01234", "12345678901234567890", 1.5, "NA", 3, 'a, "b"\nc', 1],
        ["99501", "12345678901234567891", 0.30000000000000004, 7, None, " <&> ", None],
    ]


def test_xlsx_keeps_characters_that_xml_has_no_room_for():
    cells = ["bell\x07", "_x0041_", "a\r\nb"]
    assert read_table(written(stored({"text": cells, "x": [1, 2, 4]}), "xlsx")[0], "t").columns[0].text() == cells


def test_xlsx_never_holds_a_formula_or_link():
    names = [["Name"], ["=1+1"], ["{=1+1}"], ["https://example.com"]]
    data, _ = written(read("=a,b\n=1+1,2\n{=2},3\n"), "xlsx", {"Centres": names})
    cells = [cell for sheet in openpyxl.load_workbook(io.BytesIO(data)) for cell in sheet["A"]]
    assert {(cell.data_type, cell.hyperlink) for cell in cells} == {("s", None)}
    assert sheet_rows(data, "Centres") == names


def test_a_workbook_comes_back_with_its_types():
    rows = [
        ["when", "flag", "mixed", "text", "time"],
        [dt.datetime(2024, 5, 1, 9, 30), True, 1.5, "12", dt.time(9, 30)],
        [dt.datetime(2024, 5, 2), False, "n/a", "13", dt.time(17, 0, 5)],
    ]
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    assert sheet_rows(written(read_table(file.getvalue(), "t.xlsx"), "xlsx")[0]) == rows


def test_what_excel_would_spoil_is_written_as_text():
    table = stored({"id": [2**62, 5], "x": [float("inf"), 1.0], "day": [dt.date(1850, 1, 1), dt.date(2000, 1, 1)]})
    assert sheet_rows(written(table, "xlsx")[0])[1:] == [
        [str(2**62), "inf", "1850-01-01"],
        [5, 1, dt.datetime(2000, 1, 1)],
    ]


def test_what_does_not_fit_a_sheet_is_refused(monkeypatch):
    with pytest.raises(InputError, match="column 'a' has a longer one"):
        writing_notes(read(f"a,b\n{'x' * 40_000},1\n"), "xlsx")
    monkeypatch.setattr(as_xlsx, "EXCEL_ROWS", 2)
    with pytest.raises(InputError, match="Choose CSV or Parquet"):
        written(read(AWKWARD), "xlsx")


def test_parquet_is_typed_where_that_loses_nothing():
    back = parquet.read_table(io.BytesIO(written(read(AWKWARD), "parquet", cluster=[1, None])[0]))
    assert back.drop_columns("remark").to_pydict() == {
        "zip": ["01234", "99501"],
        "id": ["12345678901234567890", "12345678901234567891"],
        "amount": [1.5, 0.30000000000000004],
        "size": ["NA", "7"],
        "count": [3, None],
        "cluster": [1, None],
    }
    assert back["count"].type == pa.int64()


def test_a_missing_code_is_written_as_typed():
    table = read("a;b\n1,5;1\n-999;2\n2,5;4\n")
    assert parquet.read_table(io.BytesIO(written(table, "parquet")[0]))["a"].to_pylist() == [1.5, -999, 2.5]


def test_a_parquet_export_remembers_that_points_stand_between_thousands():
    data, _ = written(read("a;b\n1.234;0,5\n12.345;1,5\n"), "parquet", cluster=[1, 2])
    assert read_table(data, "t.parquet").column("a").numbers.tolist() == [1234, 12345]
