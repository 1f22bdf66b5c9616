"""Below the names, a row is data unless that is ruled out."""

import io

import pyarrow as pa
import pytest

from kmeans_explorer.tables import ReadOptions, read_table, write_table

HEADER = "name,height,weight\n"
BODY = "Ann,1.62,55\nBob,1.8,81\nCy,1.75,70\nDi,1.5,48\nEd,1.9,99\n"


def read(text, **options):
    return read_table(text.encode(), "people.csv", ReadOptions(**options))


def names(text, **options):
    return read(text, **options).columns[0].text()


@pytest.mark.parametrize(
    "row",
    [
        "Total,1.7,60",
        "Average,1.6,60",
        "Mint Total,1.7,60",
        "Zoe,1.7 e,60 p",
        "Zoe,refused,refused",
        "Zoe,prefer not to say,don't know",
        "Zoe",
        "Mary Jane van der Berg",
        "Mary Jane Smith,,",
        "The Old Curiosity Shop and Tea Rooms,,",
        "Zoe,[c],[c]",
        "#1001",
        "*Zoe,,",
        "Total,,",
    ],
)
def test_a_row_that_might_be_data_stays(row):
    name, others = row.split(",")[0], names(HEADER + BODY)
    assert names(f"{HEADER}{row}\n{BODY}") == [name, *others]
    assert names(f"{HEADER}{BODY}{row}\n") == [*others, name]


def test_a_label_that_does_not_add_up_is_pointed_out():
    (note,) = read(HEADER + BODY + "Total,9,400\n").notes
    assert str(note) == "'Total' (line 7) does not add up the other rows, so it is read as data."


def test_products_called_total_stay_beside_a_real_total():
    text = "product,price,sold\nMint Total,4.5,100\nFresh,3.2,90\nRinse Total,6.1,67\nSoft,5,32\nTotal,18.8,289\n"
    assert names(text) == ["Mint Total", "Fresh", "Rinse Total", "Soft"]


def test_a_rating_of_average_stays_even_where_it_is_near_the_mean():
    assert names("rating,a,b\nGood,4,5\nPoor,1,2\nGood,5,4\nPoor,3,3\nAverage,3,4\n")[-1] == "Average"


@pytest.mark.parametrize("name", ["Max", "Average", "Total"])
def test_a_last_row_with_such_a_name_stays_above_a_real_total(name):
    assert names(f"{HEADER}{BODY}{name},1.43,47\nTotal,10,400\n")[5:] == [name]


def test_a_company_called_total_stays_though_its_cluster_adds_up():
    assert names("name,sales,cluster\nTotal,494,3\nShell,231,1\nBP,791,2\n") == ["Total", "Shell", "BP"]


def test_a_product_called_total_stays_though_it_equals_the_row_above():
    assert read("p,a,b\nFresh,3,10\nMint Total,3,10\nSoft,5,7\nGum Total,4,11\n").rows == 4


def test_small_counts_that_add_up_by_chance_stay():
    assert read("a,b\n1,2\n2,1\n1,1\n1,1\n5,5\n").rows == 5


def test_every_skipped_row_is_named_and_one_option_restores_them():
    below = f",m,kg\n{BODY}\n{HEADER}# checked twice\nTotal,8.57,353\nSource: us\n"
    table = read(f'"People,\nmeasured"\n{HEADER}{below}')
    assert [(skip.reason, skip.runs) for skip in table.skipped] == [
        ("above the table", ((1, 2),)),
        ("units or descriptions", ((4, 4),)),
        ("blank", ((10, 10),)),
        ("repeated names", ((11, 11),)),
        ("comments", ((12, 12),)),
        ("totals", ((13, 13),)),
        ("notes", ((14, 14),)),
    ]
    assert table.lines.tolist() == [5, 6, 7, 8, 9]
    assert names(HEADER + below, keep_rows=True) == [line.split(",")[0] for line in below.splitlines()]


def test_kept_rows_leave_the_columns_numbers():
    table = read(f"{HEADER},m,kg\n{BODY}{HEADER}", keep_rows=True)
    assert table.column("weight").numbers[1:6].tolist() == [55, 81, 70, 48, 99]


@pytest.mark.parametrize("figures", ["5,3,0", "1,2,3", "150,4", ",7,9"])
def test_a_line_of_numbers_above_the_names(figures):
    table = read(f"{figures}\n{HEADER}{BODY}")
    assert (table.names, table.rows) == (("name", "height", "weight"), 5)


def test_a_survey_tools_rows_of_questions_are_skipped():
    text = "StartDate,Progress,Q1\nStart Date,Progress,I compare prices\n"
    text += ",".join(f'"{{""ImportId"":""{name}""}}"' for name in ("startDate", "progress", "QID1")) + "\n"
    assert read(text + "2024-01-05,100,3\n2024-01-06,80,5\n2024-01-07,100,1\n").rows == 3


@pytest.mark.parametrize("padding", [";;", ";", "\t\t"])
def test_lines_that_end_in_another_separator(padding):
    table = read((HEADER + BODY).replace("\n", f"{padding}\r\n"))
    assert (table.names[-1], table.columns[-1].numbers.tolist()) == ("weight", [55, 81, 70, 48, 99])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [(r'"Bob \"B, B\" Lee"', 'Bob "B, B" Lee'), (r'"Bob 6\""', 'Bob 6"'), (r'"C:\Bob\"', "C:\\Bob\\")],
)
def test_backslashes_before_quotes(typed, meant):
    assert names(HEADER + BODY.replace("Bob", typed)) == ["Ann", meant, "Cy", "Di", "Ed"]


def test_the_export_of_a_long_row_gives_no_shifted_numbers_either():
    table, file = read(HEADER + BODY.replace("Bob,1.8", "Bob,1,8")), io.BytesIO()
    write_table(table, {"cluster": pa.array([1, None, 1, 2, 2])}, "csv", file)
    again = read_table(file.getvalue(), "export.csv")
    assert [column.missing for column in again.columns] == [0, 1, 1, 1]


def test_separators_in_a_last_column_of_remarks_shift_nothing():
    table = read("x,y,remark\n1,2,fine\n3,4,late, but fine\n5,7,\n")
    assert (table.column("y").numbers.tolist(), table.column("remark").text([1])) == ([2, 4, 7], ["late, but fine"])


def test_a_very_long_cell_in_a_short_row():
    assert len(names(f'{HEADER}"{"x" * 200_000}",1.7\n{BODY}')[0]) == 200_000
