from dataclasses import astuple

import numpy as np
import pytest

from kmeans_core import sweep
from kmeans_core.metrics import evenly_spaced

RNG = np.random.default_rng(0)
GROUPS = RNG.normal(size=(150, 2)) + np.array([[0, 0], [6, 0], [3, 5]]).repeat(50, axis=0)
TIMES = RNG.integers(0, 4, 150)


def assert_alike(one, other):
    assert (one.reasons, one.verdict, one.explanation) == (other.reasons, other.verdict, other.explanation)
    for k in range(2, 5):
        assert astuple(one.scores[k]) == pytest.approx(astuple(other.scores[k]))
    assert one.segments(3).overlaps == pytest.approx(other.segments(3).overlaps)


def test_whole_weights_act_like_repeated_rows():
    assert_alike(sweep(GROUPS, 4, weights=TIMES), sweep(GROUPS.repeat(TIMES, axis=0), 4))


def test_equal_fractions_act_like_no_weights():
    assert_alike(sweep(GROUPS, 4, weights=np.full(150, 0.01)), sweep(GROUPS, 4))


def test_counts_of_rounded_rows_give_the_verdict_of_the_rows():
    X = (2 * GROUPS[np.arange(9000) % 150] + RNG.normal(size=(9000, 2))).round()
    rows, counts = np.unique(X, axis=0, return_counts=True)
    assert sweep(rows, 4, weights=counts).explanation == sweep(X, 4).explanation


@pytest.mark.parametrize("seed", range(3))
def test_populations_do_not_make_chance_gaps_certain(seed):
    rng = np.random.default_rng(seed)
    assert sweep(rng.normal(size=(80, 2)), weights=rng.integers(10_000, 30_000, 80)).verdict == "none"


def test_an_even_sample_worked_by_hand():
    assert evenly_spaced(10, 5).tolist() == [1, 3, 5, 7, 9]
    assert evenly_spaced(3, 100, np.array([2.0, 0, 3])).tolist() == [0, 0, 2, 2, 2]
