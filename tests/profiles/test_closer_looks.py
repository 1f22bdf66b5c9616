import numpy as np
import pytest

from kmeans_explorer.profiles import notable_rows, spread_of

WITH_A_ROW_LEFT_OUT = {
    "x": [None, 1, 2, 3, 10, 100, 104],
    "Fee": [999.5, 1.5, 2.5, 3.5, None, 7.5, 9.5],
}


@pytest.fixture(scope="module")
def small(clustered):
    return clustered(WITH_A_ROW_LEFT_OUT, 2, describe=("Fee",), scaling="none")


def test_a_spread_skips_gaps_and_rows_left_out(small):
    spread = spread_of(small, "Fee")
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


def test_whole_numbers_fill_their_bins_evenly(clustered):
    spread = spread_of(clustered({"x": np.tile(np.arange(60), 3)}, 1), "x")
    assert len(set(spread.counts[0])) == 1


def test_an_extreme_value_does_not_squash_the_chart(clustered):
    spread = spread_of(clustered({"x": [*np.linspace(0, 1, 50), 1e6]}, 1), "x")
    assert spread.edges[-1] == 1
    assert "1 extreme value" in spread.legend
