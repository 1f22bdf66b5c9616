import numpy as np
import pytest

from kmeans_core import sweep
from kmeans_core.selection import Segments


def cloud(rows, columns):
    return np.random.default_rng(0).normal(size=(rows, columns))


def test_slices_of_a_long_cloud_are_no_groups_but_recur():
    curve = sweep(cloud(1500, 2) * [10, 1])
    most = curve.most_detailed_k()
    assert (curve.verdict, curve.headline) == ("none", "Stable segments, with no gaps between them")
    assert [k for k in curve.runs if curve.segments(k).usable][-1] == most > 2
    assert curve.advice().endswith(f"large enough to use is {most}.")


def test_slices_of_a_round_cloud_do_not_recur():
    curve = sweep(cloud(300, 12), 5)
    assert (curve.headline, curve.most_detailed_k()) == ("No natural groups", None)
    assert "no segment recurs" in curve.advice()


@pytest.mark.parametrize(
    ("shares", "overlaps", "usable", "words"),
    [
        ([0.9, 0.1], [0.9, 0.75], True, "both segments recur"),
        ([0.96, 0.04], [1, 1], False, "the smallest holds 4%"),
        ([0.4, 0.3, 0.3], [0.9, 0.7, 0.5], False, "1 of the segments recurs"),
    ],
)
def test_usable_segments_are_all_stable_and_large_enough(shares, overlaps, usable, words):
    segments = Segments(np.array(shares), np.array(overlaps))
    assert segments.usable == usable
    assert words in segments.explanation


def test_no_k_is_recommended_for_the_sake_of_stray_rows():
    X = cloud(400, 3)
    X[:3] += 60
    curve = sweep(X)
    assert curve.runs[2].sizes.tolist() == [397, 3]
    assert 2 not in curve.candidates
    assert (curve.verdict, curve.finding(2).pattern) == ("none", "strays")


def test_without_groups_the_suggestion_has_no_tiny_cluster():
    curve = sweep(np.exp(0.8 * cloud(1000, 2)))
    assert curve.shares(curve.suggested_k).min() >= 0.02
    assert curve.shares(curve.suggested_k).max() <= 0.85


def test_a_handful_of_rows_make_no_usable_segment_and_no_verdict():
    pairs = np.repeat([[0, 0], [9, 0], [0, 9], [9, 9]], 2, axis=0) + np.random.default_rng(0).normal(0, 0.1, (8, 2))
    curve = sweep(pairs)
    assert curve.most_detailed_k() is None
    assert curve.finding(3).headline == "Too few rows to judge the groups"
