"""An exported workbook, as LibreOffice opens it."""

import csv
import io
import shutil
import subprocess
from pathlib import Path

import pytest
import xlsxwriter

# Every sheet as UTF-8 CSV, with the cells as they are shown.
AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
TYPED = """code,note,x,y
007,=1+1,-1.5,10
12345678901234567890,Größe 東京,0,11.5
1.10,"two, and ""quotes\"\"",1.5,8.5
NA,@home,99,20.5
02107,TRUE,101,19.5
"""


@pytest.fixture
def sheets_of(tmp_path):
    def convert(workbook):
        program = shutil.which("soffice") or shutil.which("libreoffice")
        assert program, "LibreOffice is not on PATH."
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = [program, profile, "--headless", "--convert-to", AS_SHOWN, "--outdir", "shown", workbook]
        subprocess.run(command, check=True, capture_output=True, timeout=120)
        return {path.stem.partition("-")[2]: rows_of(path.read_text("utf-8")) for path in Path("shown").glob("*.csv")}

    return convert


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def test_every_cell_shows_as_it_was_typed_and_no_formula_runs(folder, cli, sheets_of):
    Path("typed.csv").write_text(TYPED, "utf-8")
    cli("fit", "typed.csv", "-k", 2, "--columns", "x", "y", "--names", "=Near", "Far", "-o", "out.xlsx")
    sheets = sheets_of("out.xlsx")
    profile, centres, method = (sheets.pop(name) for name in ("Profile", "Centres", "Method"))
    (labelled,) = sheets.values()
    assert [row[:4] for row in labelled] == rows_of(TYPED)
    assert [row[4:6] for row in labelled[1:]] == [["1", "=Near"]] * 3 + [["2", "Far"]] * 2
    assert centres[2] == ["2", "Far", "2", "100", "20"]
    assert {"x", "y"} <= {cell for row in profile for cell in row}
    assert "K-means with k = 2" in method[1][0]


def test_a_workbooks_own_formats_come_back(folder, cli, sheets_of):
    with xlsxwriter.Workbook("in.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["postcode", "discount"])
        sheet.write_column(1, 0, [2107, 2108, 94110, 94111], book.add_format({"num_format": "00000"}))
        sheet.write_column(1, 1, [0.125, 0.13, 0.6, 0.655], book.add_format({"num_format": "0.0%"}))
    cli("fit", "in.xlsx", "-k", 2, "--columns", "discount", "-o", "out.xlsx")
    labelled = next(
        rows for name, rows in sheets_of("out.xlsx").items() if name not in ("Profile", "Centres", "Method")
    )
    assert [row[:2] for row in labelled[1:]] == [
        ["02107", "12.5%"],
        ["02108", "13.0%"],
        ["94110", "60.0%"],
        ["94111", "65.5%"],
    ]
