"""Separators, headers, and the rows around a table."""

import pytest

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables import ReadOptions, read_table

NAMES = ("name", "height", "weight")
ROWS = [["Ann", "1.62", "55"], ["Bob", "1.8", "81"], ["Cy", "1.75", "70"], ["Di", "1.5", "48"], ["Ed", "1.9", "99"]]
HEADER = "name,height,weight\n"
BODY = "".join(",".join(row) + "\n" for row in ROWS)
CLEAN = HEADER + BODY


def read(text, **options):
    return read_table(text.encode(), "people.csv", ReadOptions(**options))


def cells(table):
    return [list(row) for row in zip(*(column.text() for column in table.columns), strict=True)]


SAME_TABLE = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "spaces": CLEAN.replace(",", " "),
    "aligned": "".join("".join(f"{cell:>9}" for cell in row) + "  \n" for row in [NAMES, *ROWS]),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "cr cr lf": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 2),
    "no last line end": CLEAN.strip(),
    "byte order mark": "\ufeff" + CLEAN,
    "all quoted": "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in [NAMES, *ROWS]),
    "quoted after a space": "".join(", ".join(f'"{cell}"' for cell in row) + "\n" for row in [NAMES, *ROWS]),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "People, measured in May\n\n" + CLEAN,
    "title with no gap": "People\n" + CLEAN,
    "padded title": "People,,\n,,\n" + CLEAN,
    "title over two lines": '"People,\nmeasured"\n' + CLEAN,
    "title over spaces": "Results of the second run\n" + CLEAN.replace(",", " "),
    "export details": "Exported,2024-05-01\nRows,5\nBy,Ann\n" + CLEAN,
    "wide export details": "Account,Holder,Bank\n123,Ann,North\n\n" + CLEAN,
    "comments": "# made by a tool, at night, for us\n" * 80 + CLEAN,
    "commented header": "# run 7\n# " + CLEAN,
    "commented header over spaces": "# " + CLEAN.replace(",", " "),
    "comment between rows": CLEAN.replace("Cy", "# second day\nCy"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "units": HEADER + ",m,kg\n" + BODY,
    "bracketed units": HEADER + "[-],[m],[kg]\n" + BODY,
    "descriptions": HEADER + "Your name?,How tall are you?,What do you weigh?\n" + BODY,
    "groups": "Who,Size,\n" + CLEAN,
    "blank rows": CLEAN.replace("Bob", "\n  \n,,\nBob") + "\n\n,,\n",
    "blank row under the header": HEADER + "\n" + BODY,
    "trailing separators": CLEAN.replace("\n", ",,\n"),
    "trailing separators on the data": HEADER + BODY.replace("\n", ",\n"),
    "trailing separator on the header": HEADER.replace("\n", ",\n") + BODY,
    "margin": "".join(f",{line}\n" for line in CLEAN.splitlines()),
    "repeated header": CLEAN.replace("Cy", HEADER + "Cy"),
    "total": CLEAN + "Total,,353\n",
    "total and mean": CLEAN + "\nGrand Total,8.57,353\nAverage,1.71,70.6\n",
    "abbreviated mean": CLEAN + "Avg,1.71,70.6\n",
    "a sentence with no gap": CLEAN + "All figures are provisional and may change,,\n",
    "total with a count": CLEAN + "Total (5 people),1.71,353\n",
    "statistics": CLEAN + "\nMean,1.71,70.6\nSD,0.2,20\nMin,1.5,48\nMax,1.9,99\n",
    "subtotals": CLEAN.replace("Cy", "North Total,3.42,136\nCy") + "South Total,5.15,217\nGrand Total,8.57,353\n",
    "a data logger's two rows": HEADER + ",m,kg\n,Avg,Smp\n" + BODY,
    "a database's rule": (HEADER + "-----+-----+-----\n" + BODY).replace(",", "|"),
    "unlabelled total": CLEAN + ",8.57,353\n",
    "total by another name": CLEAN + "Everyone,8.57,353\n",
    "total on top": HEADER + "Total,,353\n" + BODY,
    "total on top by another name": HEADER + "World,8.57,353\n" + BODY,
    "every line in quotes": "".join(f'"{line}"\r\n' for line in CLEAN.replace("Cy", '""Cy""').splitlines()),
    "one line in quotes": CLEAN.replace("Cy,1.75,70", '"""Cy"",1.75,70"'),
    "footnote in quotes": CLEAN + '"Rounded, weighted, and final for this year"\n',
    "footnotes": CLEAN + "\nSource: a survey, 2024\n* estimated\nAll rights reserved\n",
    "padded footnotes": CLEAN + ",,\nTaken at noon,,\n",
    "row count": CLEAN + "(5 rows)\n",
    "Markdown": "".join(f"|{'|'.join(row)}|\n" for row in [NAMES, ["---"] * 3, *ROWS]),
}


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_same_table_however_it_is_laid_out(text):
    table = read(text)
    assert (table.names, cells(table)) == (NAMES, ROWS)
    assert table.column("weight").numbers.tolist() == [55, 81, 70, 48, 99]


@pytest.mark.parametrize("text", SAME_TABLE.values(), ids=SAME_TABLE)
def test_the_choices_made_give_the_same_table_again(text):
    table = read(text)
    again = read_table(text.encode(), "other name", table.reading)
    assert (again.digest, again.names, cells(again)) == (table.digest, NAMES, ROWS)


def test_the_summary_says_what_was_skipped():
    table = read("People\n\n" + (HEADER + ",m,kg\n" + BODY).replace(",", ";") + "\nTotal;;353\nSource: us\n")
    assert table.summary == (
        "UTF-8 text, separated by semicolon, decimal point, names in row 3; skipped lines 1–2 (above the table), "
        "line 4 (units or descriptions), line 10 (blank), line 11 (totals) and line 12 (notes)."
    )


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (BODY, ("Column 1", "Column 2", "Column 3"), 5),
        ("1,2,3\n4,5,6\n7,8,9\n", ("Column 1", "Column 2", "Column 3"), 3),
        ("1,2,3,4,5\n2,1,5,3,3\n5,4,1,1,2\n3,3,2,5,1\n", tuple(f"Column {n}" for n in range(1, 6)), 4),
        ("2001,5.5\n2002,6.5\n2003,7\n", ("Column 1", "Column 2"), 3),
        ("?,2,3\n4,1,6\n7,8,2\n", ("Column 1", "Column 2", "Column 3"), 3),
        ("Measured in May\n" + BODY, ("Column 1", "Column 2", "Column 3"), 5),
        ("Country,2019,2020,2021\nA,1990,2300,2400\nB,5,7,9\nC,11,12,13\n", ("Country", "2019", "2020", "2021"), 3),
        ("Land,1990,2000,2015\nA,900,2300,2400\nB,5,7,9\nC,4,4000,13\n", ("Land", "1990", "2000", "2015"), 3),
        ("order,paid\n1001\t,2.5\t\n" + "1002\t,3.5\t\n" * 9, ("order", "paid"), 10),
        ('18.0   8   307\t"vw golf"\n15.0   6   350\t"fiat uno"\n', tuple(f"Column {n}" for n in range(1, 5)), 2),
        ("Land,2019,2020,2021\nA,1,,3\nB,5,,9\nC,4,6,13\n", ("Land", "2019", "2020", "2021"), 3),
        ("Land,2019,2020\nA,900,2300\nB,5,7\nC,4,4000\n", ("Land", "2019", "2020"), 3),
        ("Table 3\nyear,count\n2001,5\n2002,9\n2003,4\n", ("year", "count"), 3),
        ("Exported,today\n\nyear,count\n2001,5\n2002,9\n2003,4\n", ("year", "count"), 3),
        ("Country,2020\nA,1.5\nB,2.5\nC,2.25\n", ("Country", "2020"), 3),
        ("Country,2020\nA,150\nB,25000\nC,3100\n", ("Country", "2020"), 3),
        ("Ann,1984\nBob,1990\nCy,1971\n", ("Column 1", "Column 2"), 3),
        ("Store,1,2,3\nA,150,20,33\nB,25,400,18\nC,31,9,70\n", ("Store", "1", "2", "3"), 3),
        ("Ann,1,2,3\nBob,2,5,1\nCy,4,3,3\n", tuple(f"Column {n}" for n in range(1, 5)), 3),
        ('"Price, EUR"\n"1,5"\n"2,25"\n"4,5"\n', ("Price, EUR",), 3),
        ('place\n"40.1,-70.2"\n"41.5,-71.3"\n', ("place",), 2),
        ("2010,2020\n1.5,1\n2.5,3\n4,2\n", ("2010", "2020"), 3),
        (",0,1\n0,0.5,1.5\n1,2.5,0.25\n2,3.5,1.75\n", ("Column 1", "0", "1"), 3),
        ("0,1,2\n5.1,3.5,1.4\n4.9,3.1,1.5\n4.7,3.2,1.3\n", ("0", "1", "2"), 3),
        ("0,1,2\n1.1,3.5,4.4\n1.9,3.1,5.5\n1.7,3.2,6.3\n", ("0", "1", "2"), 3),
        ("id,400,410,420,430,440\na,.1,.3,.2,.5,.4\nb,.2,.1,.3,.2,.6\n", ("id", "400", "410", "420", "430", "440"), 2),
        ("place,1/22/20,1/23/20\nA,1,2\nB,3,4\n", ("place", "1/22/20", "1/23/20"), 2),
        ("who,100m,400m\nA,11.1,50.2\nB,10.9,49.1\n", ("who", "100m", "400m"), 2),
        ('"x" "y"\n"a" 1 2\n"b" 3 4\n', ("Column 1", "x", "y"), 2),
        ("x,y\n1,5.5,2\n2,3.5,4\n3,1.5,4\n", ("Column 1", "x", "y"), 3),
        ("x,x,,x (2)\n1,2,3,4\n5,6,7,9\n", ("x", "x (3)", "Column 3", "x (2)"), 2),
        (",A,,B,\nid,min,max,min,max\n1,2,3,4,5\n2,4,7,1,9\n", ("id", "A min", "A max", "B min", "B max"), 2),
        ("id,A,,B,\n,min,max,min,max\n1,2,3,4,5\n2,4,7,1,9\n", ("id", "A min", "A max", "B min", "B max"), 2),
        ("#,Name,HP\n1,Ann,45\n2,Bob,60\n", ("#", "Name", "HP"), 2),
        ("order,items\n#1001,3\n#1002,5\n#1003,1\n", ("order", "items"), 3),
        (",0,1\n0,3,1\n1,0,2\n2,1,1\n", ("Column 1", "0", "1"), 3),
        ("# of rooms,area\n1,45\n2,60\n", ("# of rooms", "area"), 2),
        ('"total\n cost",b\n1,2\n3,4\n', ("total cost", "b"), 2),
        ("colour,size\nred,big\nblue,small\n", ("colour", "size"), 2),
        ("name,age\nAnn,unknown\nBob,30\nCy,41\nDi,28\n", ("name", "age"), 4),
        ("name,age,pay\nAnn,-,-\nBob,30,5\nCy,41,6\n", ("name", "age", "pay"), 3),
        ("Source,Lab\n\nx,y\n1,2\n3,5\n", ("x", "y"), 2),
        ("Title\nx,y\n1,2\n3,5\n6,1\n2,2\n8,1\n", ("x", "y"), 5),
        ("x\n1\n2\n4\n", ("x",), 3),
        ("body mass\n1\n2\n4\n", ("body mass",), 3),
        ("x\n1,5\n2,25\n4\n", ("x",), 3),
        ("mass\n12 kg\n15 kg\n", ("mass",), 2),
        ("1.5\n2.5\n", ("Column 1",), 2),
        ("1,5;2,5\n3,5;4,5\n", ("Column 1", "Column 2"), 2),
        ("a b\n1,5 2,5\n3,5 4,5\n", ("a", "b"), 2),
        ("name;price\nLee, K;12,5 €\nWu, J;1,5 €\n", ("name", "price"), 2),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", ("id", "tags"), 2),
        ("Full name,age\nAnn Lee,31\nBo Wu,25\n", ("Full name", "age"), 2),
        ("City       Mean age\nNew York   31.5\nRome       40\nSan Luis Rey  2\n", ("City", "Mean age"), 3),
    ],
)
def test_names_and_row_count(text, names, rows):
    table = read(text)
    assert (table.names, table.rows) == (names, rows)


@pytest.mark.parametrize(
    "last", ["Zoe,,", "Zoe,NA,NA", "Total Energies,1.7,60", "Zoe,absent,absent", "\nZoe,,\nYan,1.7,60", "*Zoe,1.7,60"]
)
def test_last_rows_that_are_data_stay(last):
    assert cells(read(f"{CLEAN}{last}\n"))[5:] == [line.split(",") for line in last.strip().split("\n")]


def test_a_last_row_named_max_is_a_person():
    assert read(CLEAN + "Max,1.9,99\n").rows == 6


def test_total_as_a_category_is_no_totals_row():
    assert read("sex,n\nmen,1\nTotal,3\nmen,2\nTotal,5\n").rows == 4


def test_rows_under_a_total_on_top_keep_their_lines():
    table = read("name,a,b,c\nWorld,10,26,9\nA,1,5,2\nB,2,6,oops\nC,3,7,3\nD,4,8,4\nE,9,9,9,9\n")
    assert table.summary.endswith("skipped line 2 (totals).")
    assert "'oops' (line 4)" in str(table.notes[1])
    assert table.column("a").numbers[:4].tolist() == [1, 2, 3, 4]
    assert table.column("a").missing == 1


def test_overrides_are_obeyed():
    assert read(CLEAN, header_row=0).rows == 6
    assert read(CLEAN, header_row=2).names == ("Ann", "1.62", "55")
    assert read("a:b\n1:2\n", separator=":").names == ("a", "b")
    with pytest.raises(InputError, match="Row 99 holds no column names"):
        read(CLEAN, header_row=99)
    with pytest.raises(InputError, match="cannot be a separator"):
        read(CLEAN, separator="::")


def test_a_short_row_is_kept_and_named_by_its_line():
    table = read(CLEAN.replace("Ann", '"Ann\nLee"').replace("Cy,1.75,70", "\nCy,1.75"))
    assert cells(table) == [["Ann\nLee", "1.62", "55"], ROWS[1], ["Cy", "1.75", ""], *ROWS[3:]]
    assert tuple(map(str, table.notes)) == ("Too few fields on line 6. The last columns are taken to be empty there.",)


def test_a_long_row_keeps_its_cells_but_gives_no_shifted_numbers():
    table = read(CLEAN.replace("Bob,1.8", "Bob,1,8"))
    assert cells(table)[1] == ["Bob", "", "Bob,1,8,81"]
    assert [column.missing for column in table.columns] == [0, 1, 1]
    assert str(table.notes[0]).startswith("Too many fields on line 3.")


def test_tabs_doubled_for_alignment_are_closed_up():
    table = read(CLEAN.replace(",", "\t").replace("Cy\t", "Cy\t\t"))
    assert cells(table) == ROWS
    assert "line 4" in str(table.notes[0])


@pytest.mark.parametrize("broken", ['"Bob,1.8,81', 'Bob,1.8,"81'])
@pytest.mark.parametrize("later", ["Di", '"Di"'])
def test_a_stray_quote_never_swallows_rows(broken, later):
    with pytest.raises(InputError, match="Line 3 opens a quote"):
        read(CLEAN.replace("Bob,1.8,81", broken).replace("Di", later))


def test_a_quote_inside_a_cell_is_just_a_character():
    assert cells(read(CLEAN.replace("Bob", 'Bob 6"').replace("Di", '"D\ni"')))[1][0] == 'Bob 6"'


def test_faults_past_the_rows_sampled_for_the_layout_are_found():
    table = read("x,y\n" + "1.5,2\n" * 5000 + "3\n\noops,4\nTotal,10004\n\x1a")
    assert table.rows == 5002
    assert "line 5002" in str(table.notes[0])
    assert "'oops' (line 5004)" in str(table.notes[1])


def test_a_nul_in_a_file_with_two_likely_separators():
    assert read("full name,age\nAnn\0 Lee,3\n" + "Bo Wu,25\n" * 30).names == ("full name", "age")


def test_a_long_aligned_file_keeps_every_row():
    table = read("".join(f"{row:>8} {row / 4:>10}  \r\n" for row in range(30_000)))
    assert (table.columns[1].numbers.tolist(), table.notes) == ([row / 4 for row in range(30_000)], ())
