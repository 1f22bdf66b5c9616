import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import adjusted_rand_score

from kmeans_explorer import explore
from kmeans_explorer.profiles import profile_table, table_legend, written

BY_HAND = {
    "x": [None, 1, 2, 3, 10, 100, 104],  # the first row is left out
    "Kind": ["gone", "a", "a ", "b", None, "b", "b"],
    "Fee": [999.5, 1.5, 2.5, 3.5, None, 7.5, 9.5],
}


@pytest.fixture(scope="module")
def small(clustered):
    return profile_table(clustered(BY_HAND, 2, describe=("Kind", "Fee"), scaling="none"))


def columns_of(analysis):
    return {column.name: column for column in profile_table(analysis).columns}


def test_every_view_worked_by_hand(small):
    assert small.frame().index.tolist() == ["x", "Fee", "Kind = a", "Kind = b"]
    assert small.frame()["used"].tolist() == [True, False, False, False]
    fee = {view: small.frame(view).loc["Fee", [0, 1, "all"]].tolist() for view in ("means", "index", "share", "sd")}
    assert fee["means"] == pytest.approx([2.5, 8.5, 4.9])
    assert fee["index"] == pytest.approx([250 / 4.9, 850 / 4.9, 100])
    assert fee["share"] == pytest.approx([7.5 / 24.5, 17 / 24.5, 1])
    assert fee["sd"] == pytest.approx([1, 2**0.5, 11.8**0.5])
    assert small.frame().loc["Kind = b", [0, 1, "all"]].tolist() == pytest.approx([1 / 3, 1, 3 / 5])


def test_cells_are_written_alike(small):
    _, fee, kind = written(small.columns, "sd")
    assert [f"{cell.text} {cell.aside}" for cell in fee.lines[0].cells] == ["2.50 (1.00)", "8.50 (1.41)", "4.90 (3.44)"]
    assert [f"{cell.text} {cell.aside}" for cell in kind.lines[1].cells] == ["33% (1)", "100% (2)", "60% (3)"]
    assert (fee.effect, kind.effect) == ("η² 0.92", "V 0.67")


def test_the_sheet_has_the_same_figures(small):
    heading, sizes, *rows = small.sheet(["Low", "High"])
    assert heading[2:5] == ["1. Low", "2. High", "All rows"]
    assert sizes[2:5] == [4, 2, 6]
    assert next(row for row in rows if row[:2] == ["Mean", "Fee"])[2:5] == pytest.approx([2.5, 8.5, 4.9])


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(2, 5), st.integers(2, 4))
def test_effect_sizes_and_intervals_are_scipys(clustered, seed, k, classes):
    x, noise = np.random.default_rng(seed).uniform(size=(2, 90))
    known, other = (x * classes).astype(int), (x + noise).round(4)
    analysis = clustered({"x": x, "Class": known, "Other": other}, k, describe=("Class", "Other"))
    labels, columns = analysis.run.labels, columns_of(analysis)
    groups = [other[labels == cluster] for cluster in range(k)]
    between = stats.f_oneway(*groups).statistic * (k - 1)
    assert columns["Other"].effect == pytest.approx(between / (between + 90 - k))
    margins = [stats.t.ppf(0.975, len(group) - 1) * stats.sem(group) / other.std() for group in groups]
    assert columns["Other"].lines[0].margins(0.95) == pytest.approx(margins)
    assert columns["Class"].effect == pytest.approx(stats.contingency.association(pd.crosstab(labels, known)))
    assert columns["Class"].agreement == pytest.approx(adjusted_rand_score(known, labels))


def test_the_rand_index_is_only_for_known_classes(clustered):
    rows = np.arange(200)
    children = np.where(rows < 100, rows % 4 > 0, rows % 20 == 0).astype(int)
    columns = {"x": rows % 7 + 100 * (rows // 100), "Children": children, "Species": np.array(["a", "b"])[rows % 2]}
    found = columns_of(clustered(columns, 2, describe=("Children", "Species")))
    assert found["Children"].strength > 0.3
    assert found["Children"].agreement is None
    assert found["Species"].agreement == pytest.approx(0, abs=0.01)


def test_weights_act_like_repeated_rows():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": np.r_[rng.normal(0, 1, 30), rng.normal(20, 1, 10)], "Kind": rng.choice(["a", "b"], 40)})
    weights = rng.integers(1, 5, 40)
    weighted = profile_table(explore(frame.assign(People=weights), 2, weight="People").analysis)
    repeated = profile_table(explore(frame.loc[frame.index.repeat(weights)], 2).analysis)
    for view in ("means", "share", "sd"):
        pd.testing.assert_frame_equal(weighted.frame(view), repeated.frame(view))
    assert (weighted.sizes.tolist(), weighted.weights.tolist()) == ([30, 10], repeated.sizes.tolist())


def test_a_mistyped_value_counts_in_the_mean_but_hides_nothing(clustered):
    rng = np.random.default_rng(0)
    late = np.arange(100) >= 60
    income = np.r_[1e7, (30 + 40 * late + rng.normal(0, 3, 100))[1:]].round(2)
    columns = {"x": 50 * late + rng.normal(size=100), "Income": income, "Weak": late + rng.normal(size=100)}
    table = profile_table(clustered(columns, 2, describe=("Income", "Weak")))
    assert table.frame().index.tolist() == ["x", "Income", "Weak"]
    assert table.frame().loc["Income", 0] == pytest.approx(income[:60].mean())
    assert "†" in written(table.columns, "means")[1].effect
    assert "†" in table_legend(table.columns, "means")


def test_a_column_with_negative_values_has_no_index(clustered):
    table = profile_table(clustered({"Change": [-5.5, -4.5, -3.5, 8.5, 9.5]}, 2))
    assert [cell.text for cell in written(table.columns, "index")[0].lines[0].cells] == ["–"] * 3


def test_what_is_shared_names_nobody(clustered):
    rows = np.arange(300)
    status = np.where(rows == 7, "Astronaut", np.where(rows % 2, "Single", "Married"))
    describing = {"Name": [f"n{row}" for row in rows], "Street": [f"s{row // 4}" for row in rows], "Status": status}
    table = profile_table(clustered({"x": rows + 1000.5 * (rows // 150), **describing}, 2, describe=tuple(describing)))
    assert "Name = (others)" in table.frame().index
    assert table.shareable().frame().index.tolist() == ["x", "Status = Married", "Status = Single"]


def test_places_are_averaged_across_the_date_line():
    places = pd.DataFrame({"lat": [0.5, -0.5, 0.5, -0.5, 50.5, 51.5], "lon": [179, 179, -178, -178, 170.5, 171.5]})
    table = profile_table(explore(places, 2).analysis)
    assert table.frame().loc["lon", 0] == pytest.approx(-179.5)
    assert table.frame("sd").loc["lon", 0] == pytest.approx(3**0.5)


def test_only_yes_and_no_share_a_line(clustered):
    columns = {"x": np.arange(40) + 0.5, "Member": ["Yes", "No"] * 20, "Channel": [1, 2] * 20}
    lines = profile_table(clustered(columns, 2, describe=("Member", "Channel"))).frame().index
    assert sorted(lines) == ["Channel = 1", "Channel = 2", "Member = Yes", "x"]


def test_a_long_tail_does_not_hide_a_tenfold_difference():
    rng, rich = np.random.default_rng(0), np.arange(1000) < 400
    spent = np.exp(rng.normal(size=1000) * 1.3) * np.where(rich, 1000, 100)
    analysis = explore(pd.DataFrame({"Age": 30 + 30 * rich + rng.normal(size=1000), "Spent": spent}), 2).analysis
    column = columns_of(analysis)["Spent"]
    assert column.effect == pytest.approx(np.corrcoef(np.log(spent), analysis.run.labels)[0, 1] ** 2, abs=0.05)
    assert written([column], "means")[0].note == "η² is of its logarithm."


def test_west_of_the_date_line_leans_west():
    places = pd.DataFrame({"lat": [-17.1, -17.3, -13.5, -13.7, -13.9], "lon": [178.1, 178.4, -172.2, -172.5, -172.7]})
    (lon,) = written([columns_of(explore(places, 2).analysis)["lon"]], "means")
    east, west, _ = lon.lines[0].cells
    assert west.lean < 0 < east.lean
    assert "†" not in lon.effect
