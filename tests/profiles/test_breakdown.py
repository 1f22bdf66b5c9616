import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from kmeans_explorer.profiles.breakdown import CrossTable, Spread, break_down, likeliest_class
from kmeans_explorer.profiles.rows import notable_rows

WITH_A_ROW_LEFT_OUT = {
    "x": [None, 1, 2, 3, 10, 100, 104],
    "Kind": ["gone", "a", "a ", "b", None, "b", "b"],
    "Fee": [999.5, 1.5, 2.5, 3.5, None, 7.5, 9.5],
}


@pytest.fixture(scope="module")
def small(clustered):
    return clustered(WITH_A_ROW_LEFT_OUT, 2, describe=("Kind", "Fee"), scaling="none")


def test_a_cross_table_accounts_for_every_clustered_row(small):
    headings, counts = break_down(small, "Kind").with_margins()
    assert headings == ["a", "b", "(missing)"]
    assert counts.tolist() == [[2, 1, 1], [0, 2, 0]]


def test_a_spread_skips_gaps_and_rows_left_out(small):
    spread = break_down(small, "Fee")
    assert spread.means.tolist() == [2.5, 8.5]
    assert spread.quartiles.tolist() == [[2, 2.5, 3], [8, 8.5, 9]]
    assert spread.counts.sum(axis=1).tolist() == [3, 2]


def test_notable_rows_are_counted_in_the_table(small):
    notable = notable_rows(small, 0)
    assert (notable.typical.rows.tolist(), notable.typical.distances.tolist()) == ([3, 2], [1, 2])
    assert notable.outlying.rows.tolist() == [4, 1]
    assert notable.borderline.rows[0] == 4
    assert (notable.borderline.runners_up[0], notable.borderline.runner_up_distances[0]) == (1, 92)


def test_a_lone_cluster_has_no_border_and_a_lone_row_is_typical(clustered):
    assert not len(notable_rows(clustered({"x": [1, 2, 3]}, 1), 0).borderline.rows)
    notable = notable_rows(clustered({"x": [1, 2, 90]}, 2), 1)
    assert (notable.typical.rows.tolist(), notable.outlying.rows.tolist()) == ([2], [])


@settings(max_examples=15)
@given(st.integers(0, 1000), st.integers(1, 5), st.integers(1, 4))
def test_the_adjusted_rand_index_is_scikit_learns(clustered, seed, k, classes):
    x = np.random.default_rng(seed).uniform(size=60)
    known = (x * classes).astype(int)
    analysis = clustered({"x": x, "Class": known}, k, describe=("Class",))
    assert break_down(analysis, "Class").agreement == pytest.approx(adjusted_rand_score(known, analysis.run.labels))


def test_describing_columns_of_every_kind(clustered):
    rows = np.arange(300)
    describing = {"Name": [f"n{row}" for row in rows], "Cost": rows, "Odd": rows % 2, "Late": rows // 150}
    analysis = clustered({"x": rows + 1000 * (rows // 150), **describing}, 2, describe=tuple(describing))
    assert [type(break_down(analysis, name)) for name in describing] == [CrossTable, Spread, CrossTable, CrossTable]
    assert likeliest_class(analysis, list(describing)) == "Late"
    headings, counts = break_down(analysis, "Name").with_margins()
    assert (headings[-1], counts.sum()) == ("(288 others)", 300)
    assert "Rand" not in break_down(analysis, "Name").summary


def test_whole_numbers_fill_their_bins_evenly(clustered):
    spread = break_down(clustered({"x": np.tile(np.arange(60), 3)}, 1), "x")
    assert len(set(spread.counts[0])) == 1


def test_an_extreme_value_does_not_squash_the_chart(clustered):
    spread = break_down(clustered({"x": [*np.linspace(0, 1, 300), 1e6]}, 1), "x")
    assert spread.edges[-1] == 1
    assert "2 extreme values" in spread.legend
