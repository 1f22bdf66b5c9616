"""A workbook is read as a person sees it, and comes back so."""

import datetime as dt
import io
import shutil
import subprocess

import openpyxl
import pytest
import xlsxwriter

from kmeans_explorer import limits
from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import Precedent, ReadOptions, read_table, write_table

SEEN = """region,share,postcode,member,worked,pace
North,12.5%,02107,TRUE,31:00,27:09
North,7%,10001,FALSE,8:30,05:00
South,100.125%,00501,TRUE,0:45,59:59
"""


@pytest.fixture(scope="module")
def formatted():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet("R&D")
        sheet.write_row(1, 1, SEEN.split("\n")[0].split(","))
        sheet.merge_range(2, 1, 3, 1, "North")
        sheet.write(4, 1, "South")
        columns = [
            ([0.125, 0.07, 1.00125], "0.0%"),
            ([2107, 10001, 501], "00000"),
            ([True, False, True], "General"),
            ([31 / 24, 8.5 / 24, 0.75 / 24], "[h]:mm"),
            ([1629 / 86400, 300 / 86400, 3599 / 86400], "mm:ss"),
        ]
        for at, (cells, code) in enumerate(columns, 2):
            sheet.write_column(2, at, cells, book.add_format({"num_format": code}))
    return file.getvalue()


def written(table, format):
    file = io.BytesIO()
    write_table(table, {}, format, file)
    return file.getvalue()


def numbers(table):
    return [(None if column.numbers is None else column.numbers.tolist(), column.unit) for column in table.columns]


def test_a_sheet_reads_as_its_csv_does(formatted):
    table = read_table(formatted, "t.xlsx")
    assert written(table, "csv").decode() == SEEN
    assert numbers(table) == numbers(read_table(SEEN.encode(), "t.csv"))
    assert [column.name for column in table.columns if column.stored_as_fraction] == ["share"]


@pytest.mark.parametrize("format", ["xlsx", "parquet"])
def test_an_export_shows_the_same(formatted, format):
    export = written(read_table(formatted, "t.xlsx"), format)
    assert written(read_table(export, "export"), "csv").decode() == SEEN


def test_an_exported_workbook_stores_the_same(formatted):
    row = openpyxl.load_workbook(io.BytesIO(written(read_table(formatted, "t.xlsx"), "xlsx"))).active[2]
    assert [cell.value for cell in row[1:5]] == [0.125, 2107, True, dt.timedelta(hours=31)]
    assert [cell.number_format for cell in row[1:3]] == ["0.0%", "00000"]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
@pytest.mark.parametrize("ending", ["xls", "ods"])
def test_other_kinds_of_workbook(formatted, tmp_path, ending):
    (tmp_path / "t.xlsx").write_bytes(formatted)
    command = ["soffice", f"-env:UserInstallation={(tmp_path / 'user').as_uri()}", "--convert-to", ending, "t.xlsx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    table = read_table((tmp_path / f"t.{ending}").read_bytes(), "t")
    assert written(table, "csv").decode() == SEEN


def book_of(**sheets):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for address, row in cells.items():
                sheet.write_row(address, row)
    return file.getvalue()


DATA = {"A1": ["x", "y"], "A2": [1, 2], "A3": [3, 5]}


@pytest.mark.parametrize("far", ["Z900000", "AC1000000"])
def test_a_far_cell_matters_only_on_the_sheet_that_is_read(far):
    data = book_of(Notes={"A1": ["Read me"], far: ["x"]}, Data=DATA)
    assert read_table(data, "t.xlsx").reading.sheet == "Data"
    with pytest.raises(InputError, match="Sheet 'Notes' has values as far as row"):
        read_table(data, "t.xlsx", ReadOptions(sheet="Notes"))


def test_another_sheet_never_stands_in_for_a_table_with_a_far_cell():
    with pytest.raises(InputError, match="Sheet 'Data' has values as far as row"):
        read_table(book_of(Notes={"A1": ["Read me"]}, Data=DATA | {"AC1000000": ["x"]}), "t.xlsx")


def test_repeated_text_counts_at_its_full_size(monkeypatch):
    monkeypatch.setattr(limits, "ALWAYS_UNPACKED_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read_table(book_of(Data={f"A{row}": [row, "x" * 30_000] for row in range(1, 100)}), "t.xlsx")


def test_a_models_sheet_comes_first_if_it_is_there():
    data = book_of(First=DATA, Second=DATA)
    sheets = [read_table(data, "t", precedent=Precedent(sheet=name)).reading.sheet for name in ("Second", "Gone")]
    assert sheets == ["Second", "First"]
