import math

import pytest

from kmeans_explorer.wording import counted, listed, number, percent, roughly, shortened, shortened_apart


@pytest.mark.parametrize(
    ("value", "spread", "text"),
    [
        (55753.26, 30_000, "55,753"),
        (7951.2, 9000, "7,951"),
        (1968.84, 900, "1,969"),
        (13_312e9, 2e12, "13.3T"),
        (999_960_000, 5e8, "1B"),
        (-2_503_000, 40_000, "-2.503M"),
        (1_700_000_123, 500, "1,700,000,123"),
        (1968.84, 12, "1968.8"),
        (0.996747, 0.0019, "0.99675"),
        (0.122, 4, "0.12"),
        (0.31, 1e6, "0.31"),
        (-3e-17, 1, "0"),
        (3.2e-9, 1e-9, "3.2e-09"),
        (7.0, 0, "7"),
        (math.nan, 1, "–"),
    ],
)
def test_a_number_keeps_the_digits_that_matter(value, spread, text):
    assert number(value, spread) == text


def test_a_rough_number():
    pairs = ((50_838, 30_000), (1968.8, 12), (0.312, 900), (1e-17, 1), (0, 0))
    assert [roughly(*pair, 2) for pair in pairs] == [51_000, 1969, 0.31, 0, 0]


def test_long_texts_that_differ_only_at_the_end_stay_distinct():
    start = "How satisfied are you with the "
    assert shortened_apart([f"{start}price", f"{start}staff", "A different and long question"], 18) == [
        *("How sa…h the price", "How sa…h the staff", "A different and l…")
    ]
    middles = [f"{start}{thing} of our newest product" for thing in ("price", "taste")]
    assert shortened_apart(middles, 18) == middles


def test_only_none_and_all_are_0_and_100_percent():
    shares = [0, 1e-5, 0.004, 0.5, 0.996, 0.99999, 1, -1e-17]
    assert list(map(percent, shares)) == ["0%", "<0.1%", "0.4%", "50%", "99.6%", ">99.9%", "100%", "0%"]


def test_counts_and_lists():
    assert [counted(1, "row"), counted(1200, "row")] == ["1 row", "1,200 rows"]
    assert [listed(list(letters)) for letters in ("a", "ab", "abc")] == ["a", "a and b", "a, b and c"]
    assert listed(list("abcde"), limit=3) == "a, b and 3 more"
    assert shortened("one\ntwo three", 9) == "one two…"
