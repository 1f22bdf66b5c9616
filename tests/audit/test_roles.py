import numpy as np
import pandas as pd
import pytest
from sklearn import datasets

from kmeans_explorer.audit import audit
from kmeans_explorer.audit.auditing import best_identifier
from tests.features.made import table_of

ROWS = 300
rng = np.random.default_rng(0)


def measured(rows=ROWS):
    return rng.normal(50, 10, rows).round(2)


def whole(low, high, rows=ROWS):
    return rng.integers(low, high + 1, rows)


def distinct(low, high, rows=ROWS):
    return rng.choice(high - low, rows, replace=False) + low


def one_of(*values):
    return rng.choice(values, ROWS)


def judged(name, values):
    """The column's audit when it stands among three measurements."""
    rows = len(values)
    return audit(table_of({"alpha": measured(rows), name: values, "beta": measured(rows), "gamma": measured(rows)}))[1]


def unused(columns, header=True):
    """Names, or positions when there is no header."""
    audits = audit(table_of(columns, header))
    return [column.name if header else at for at, column in enumerate(audits) if column.role != "use"]


MEASUREMENTS = {
    **{name: whole(10, 90) for name in ("width", "humid", "paid", "AmountPaid", "Total acid", "Solids", "max bid")},
    **{name: whole(1, 90) for name in ("Time (months)", "Days to start", "lines of code", "Body mass index", "NO")},
    **{name: whole(0, 4) for name in ("Number of visits", "bedrooms", "children", "Total_visits_bank", "satisfaction")},
    "ID": rng.uniform(1, 9, ROWS).round(2),  # an inner diameter
    "Tenure": whole(6, 12),
    "购买次数": whole(1, 6),
    "Anzahl Bestellungen": whole(1, 6),
    "Market cap": whole(10**9, 9 * 10**9),
    "unique id count": whole(1, 90),
    "Phone": whole(0, 400),
    "Year_Birth": whole(1940, 2000),
    "Sales to date": whole(20_000, 90_000),
    "Class size": whole(18, 30),
    "cluster mass": measured(),
    "latitude": rng.uniform(47, 48, ROWS),
    "cloud cover": whole(0, 8),
    "sorted": np.sort(distinct(20_000, 90_000)),
    "all different": distinct(1_000, 90_000),
    "height": np.arange(58, 58 + ROWS),
    "exports": whole(10**6, 10**12),
    "northing": whole(4_100_000, 4_900_000),
    "half empty": np.where(np.arange(ROWS) % 2, measured(), np.nan),
}

DAYS = pd.date_range("2021-01-01", periods=ROWS, freq="31h")
DATE_SPELLINGS = ("%F", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y %H:%M", "%d-%b-%Y", "%B %d, %Y", "%FT%TZ", "%Y%m%d", "%Y-%m")

OTHERS = [
    *[(name, whole(1, 90_000), "identifier") for name in ("id", "CustomerID", "user_id", "id_client", "CLIENTNUM")],
    *[(name, whole(1, 900), "identifier") for name in ("customer_id_x", "Loan Number", "N° client", "会员卡号", "#")],
    ("BillingZip", whole(10_000, 99_999), "text"),
    ("joined", whole(44_000, 45_000), "date"),
    ("Invoice No", whole(536_000, 536_100), "identifier"),
    ("Sample code number", whole(60_000, 13_000_000), "identifier"),
    ("Kundennummer", distinct(1, 10**6), "identifier"),
    *[(name, rng.permutation(ROWS), "identifier") for name in ("thing", "X", "Unnamed: 0", "N° client")],
    ("thing", np.arange(1001, 1001 + ROWS), "identifier"),
    ("rows left after a filter", distinct(1, 2 * ROWS), "identifier"),
    ("thing", [f"{value:05}" for value in whole(500, 99_999)], "identifier"),
    ("thing", whole(2_000_000_000, 9_999_999_999), "identifier"),
    ("thing", [f"C{value}" for value in range(ROWS)], "identifier"),
    ("time", 1_700_000_400 + 3600 * np.arange(ROWS), "identifier"),
    ("zipcode", whole(98_001, 98_199), "text"),
    ("Código postal", whole(10_000, 52_000), "text"),
    ("Phone number", whole(5_550_000, 5_559_999), "text"),
    ("comment", [f"It came on day {day} and was not what I had asked for" for day in range(ROWS)], "text"),
    *[("when", DAYS.strftime(spelling), "date") for spelling in (*DATE_SPELLINGS, "%I:%M %p", "%a, %d %b %Y")],
    ("OrderDate", whole(44_000, 45_000), "date"),
    ("nothing", np.full(ROWS, np.nan), "empty"),
    ("fixed", np.full(ROWS, 3.3), "number"),
    ("sparse", np.where(np.arange(ROWS) % 5, np.nan, measured()), "number"),
    ("cluster_distance", measured(), "number"),
    ("cluster_pc1_earlier_2", measured(), "number"),
]

DESCRIBING = {
    "cluster": whole(1, 12),
    "cluster_earlier": whole(1, 3),
    "label": whole(0, 25),
    "Customer_Segment": whole(1, 9),
    "true_label": whole(0, 29),
    "speaker": whole(1, 15),
    "Store": whole(1, 9),
    "Fiscal year": whole(2007, 2020),
    "Pclass": whole(1, 3),
    "warehouse": one_of(10, 20, 30),
    "high_income": whole(0, 1),
    "Area code": one_of(408, 415, 510),
    "store_id": whole(1, 12),
    "year": whole(2007, 2020),
    "month": whole(1, 12),
    "colour": one_of("red", "green", "May"),
    "outlet": one_of("Market 1", "Market 2"),
    "member": one_of(True, False),
}


@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
@pytest.mark.parametrize("name", MEASUREMENTS)
def test_measurements_are_used(name, spell):
    assert judged(spell(name), MEASUREMENTS[name]).role == "use"


@pytest.mark.parametrize("spell", [str, str.upper, str.lower])
@pytest.mark.parametrize(("name", "values", "kind"), OTHERS)
def test_what_is_not_a_measurement_is_ignored(name, values, kind, spell):
    column = judged(spell(name), values)
    assert (column.role, column.kind) == ("ignore", kind)


@pytest.mark.parametrize("name", DESCRIBING)
def test_categories_and_codes_describe(name):
    column = judged(name, DESCRIBING[name])
    assert (column.role, column.kind) == ("describe", "category")


def test_roles_do_not_depend_on_row_order():
    frame = pd.DataFrame(MEASUREMENTS | DESCRIBING | {name: values for name, values, _ in OTHERS})
    assert audit(table_of(frame)) == audit(table_of(frame.sample(frac=1, random_state=0)))


def test_an_identifier_that_follows_a_measurement_is_still_one():
    assert unused({"n": np.arange(1, ROWS + 1), "income": np.sort(measured()), "b": measured()}) == ["n"]


@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "diabetes", "digits"])
def test_bundled_sets_lose_only_their_target_and_constants(name):
    frame = getattr(datasets, f"load_{name}")(as_frame=True).frame
    assert unused(frame) == [column for column in frame if column == "target" or frame[column].nunique() == 1]


@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_without_a_header_a_class_is_found_at_either_end(name, first):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    X = X[:, X.std(axis=0) > 0]
    assert unused(np.column_stack([y, X] if first else [X, y]), header=False) == [0 if first else X.shape[1]]


def test_without_a_header_a_repeating_identifier_and_a_class_stand_out_from_scores():
    ids = rng.choice(distinct(60_000, 1_400_000), ROWS)
    assert unused(np.column_stack([ids, *(whole(1, 10) for _ in range(9)), one_of(2, 4)]), header=False) == [0, 10]


def test_without_a_header_subjects_measured_several_times_are_identifiers():
    assert unused({0: np.repeat(np.arange(1, 61), 5), 1: measured(), 2: measured()}, header=False) == [0]


@pytest.mark.parametrize(
    "columns",
    [
        [whole(100_000, 900_000), whole(100_000, 900_000)],  # points in a plane
        [whole(20_000, 99_000), whole(18, 70), whole(1, 100)],  # income first
        [whole(150, 900) * 1000, whole(40, 300), measured()],  # house prices first
        [np.sort(whole(18, 70)), measured(), measured()],  # sorted by age
    ],
)
def test_without_a_header_a_first_column_of_whole_numbers_may_be_a_measurement(columns):
    assert unused(dict(enumerate(columns)), header=False) == []


@pytest.mark.parametrize("top", [3, 5, 7, 10])
def test_a_survey_is_all_used(top):
    answers = {f"Q{number}": whole(1, top) for number in range(1, 7)}
    answers |= {
        "I enjoy this class": whole(1, top),
        "Product": whole(1, top),
        "Q8": whole(max(1, top - 4), top),
    }
    about = {"Respondent": np.arange(ROWS), "age": whole(18, 80), "a": measured(), "b": measured(), "c": measured()}
    assert unused(about | answers) == ["Respondent", "age"]
    assert unused(answers) == []


def test_a_class_is_no_answer_just_because_it_fits_within_a_scale():
    assert unused({"Pclass": whole(1, 3), "a": whole(0, 6), "b": whole(0, 6), "fare": measured()}) == ["Pclass"]


def test_without_a_header_a_class_stands_out_from_yes_and_no():
    assert unused(np.column_stack([*(whole(0, 1) for _ in range(15)), whole(1, 7)]), header=False) == [15]


def test_votes_are_all_used():
    assert unused({f"vote {number}": whole(0, 1) for number in range(16)} | {"age": whole(30, 80)}) == []


def test_rare_counts_in_a_wide_table_are_used():
    counts = {f"word {rate:.2f}": rng.poisson(rate, ROWS) for rate in rng.permutation(np.geomspace(0.1, 30, 40))}
    assert unused({"common": rng.poisson(9, ROWS)} | counts | {"spam": whole(0, 1)}) == ["spam"]


def test_x_beside_y_is_a_coordinate_even_if_it_counts_the_rows():
    assert unused({"x": np.arange(ROWS), "y": measured()}) == []


def test_a_tiny_table_is_all_measurements():
    assert unused({"a": [1, 2, 8, 9, 9], "b": [2, 1, 3, 5, 4], "c": [0, 0, 1, 1, 1]}) == []


def test_a_short_row_number_counts_only_in_order():
    assert unused({"a": [1, 2, 3, 4, 5], "b": [2, 1, 3, 5, 4]}) == ["a"]


def test_a_category_that_the_sample_of_rows_misses_is_counted():
    values = np.full(6000, "usual", dtype=object)
    values[299] = "rare"
    assert judged("kind", values).reason == "2 categories"


def test_the_audit_counts_gaps_and_averages_what_is_present():
    audits = audit(table_of({"a": [1.5, None, 4.5, 3], "b": ["u", "u", None, "v"], "id": [7, 9, 8, 3]}))
    assert [(column.missing, column.mean) for column in audits] == [(1, 3.0), (1, None), (0, 6.75)]
    assert {column.name: column.role for column in audits if column.role != "ignore"} == {"a": "use", "b": "describe"}


def test_a_name_names_rows_better_than_an_identifier():
    columns = {"id": range(ROWS), "ref": [f"r{n}" for n in range(ROWS)], "Full name": [f"P {n}" for n in range(ROWS)]}
    assert best_identifier(audit(table_of(columns))) == "Full name"
    assert best_identifier(audit(table_of({"a": measured()}))) is None


@pytest.mark.parametrize("name", ["Aphids", "Orchids", "Triglycerid", "Arachnid", "Chironomids"])
def test_a_word_that_ends_in_id_is_counted(name):
    assert judged(name, whole(0, 400)).role == "use"


@pytest.mark.parametrize("name", ["JobID", "AreaId", "userid"])
def test_a_name_that_ends_in_id_is_an_identifier(name):
    assert judged(name, whole(0, 400)).kind == "identifier"


def test_a_column_named_after_a_year_is_no_row_number():
    assert judged("2021", np.arange(ROWS)).role == "use"


def test_durations_are_used():
    assert judged("Lap", [f"{seconds // 60}:{seconds % 60:02}" for seconds in whole(1500, 4000)]).role == "use"


def test_the_quiet_hours_of_a_day_are_not_codes():
    assert unused({f"hour {hour}": rng.poisson(0.3 + hour, ROWS) for hour in range(24)}) == []
