"""Automatic preparation, from a table to its suggested clusters."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import kmeans_core
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Capping, LearnedDistance, Logarithm, Recipe, apply_preparation, fit_features
from kmeans_explorer.sweeping import sweep_range
from tests.features.made import features_of, originals, row_notes, table_of

THIRDS = np.arange(300) % 3


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def prepared(X, **recipe):
    return features_of(pd.DataFrame(X).add_prefix("c"), "auto", **recipe)


def swept(X, **recipe):
    return sweep_range(prepared(X, **recipe), Choices())


def agreement(truth, X, **recipe):
    return adjusted_rand_score(truth, kmeans_core.fit(prepared(X, **recipe).matrix, truth.max() + 1).labels)


def round_groups(rng):
    return 20 + 8 * np.eye(3)[THIRDS] + rng.normal(size=(300, 3))


def thin_groups(rng):
    apart = np.array([[0, 0, 0], [4, -4, 0], [0, 4, -4]])[THIRDS]
    return 50 + rng.normal(0, 6, (300, 1)) + apart + rng.normal(0, 0.7, (300, 3))


def test_round_groups_are_only_standardised(rng):
    X = 20 + np.array([[0, 0], [0, 8], [8, 0], [8, 8]]).repeat(60, axis=0) + rng.normal(size=(240, 2))
    features = prepared(X)
    assert features.preparation.in_brief() == "Standardised each column."
    assert features.matrix == pytest.approx((X - X.mean(axis=0)) / X.std(axis=0))


def test_long_thin_groups_need_the_learned_distance(rng):
    X = thin_groups(rng)
    assert agreement(THIRDS, X) > 0.95
    assert agreement(THIRDS, X, learn_distance=False) < 0.3


@pytest.mark.parametrize("columns", [50, 300])
def test_a_gap_survives_many_columns_of_noise(rng, columns):
    halves = np.arange(200) % 2
    X = rng.normal(size=(200, columns)) + 6 * halves[:, None] / np.sqrt(columns)
    assert agreement(halves, X) > 0.9


@pytest.mark.parametrize("values", [[0, 1], [1, 2, 3], [0, 0, 0, 0, 0, 0, 1, 2]])
def test_a_column_of_few_values_does_not_take_over(rng, values):
    assert agreement(THIRDS, np.column_stack([thin_groups(rng), rng.choice(values, 300)])) > 0.9


def test_a_column_with_a_sharp_peak_does_not_take_over(rng):
    students_ages = np.where(rng.random(300) < 0.9, rng.normal(19, 0.2, 300), rng.normal(30, 0.5, 300))
    twins = rng.normal(size=(300, 1)) + rng.normal(0, 0.3, (300, 2))
    spreads = prepared(np.column_stack([students_ages, rng.normal(size=300), twins])).matrix.var(axis=0)
    assert spreads[0] < 2 * spreads[1]


def test_only_skewed_amounts_get_a_logarithm_and_their_unit_does_not_matter(rng):
    amounts, ratings = rng.lognormal(size=300), rng.choice([1, 2, 3, 4, 5], 300, p=[0.6, 0.2, 0.1, 0.05, 0.05])
    mistyped = np.append(rng.normal(50, 5, 299), 5000)
    X = np.column_stack([amounts, ratings, mistyped, rng.lognormal(size=300) - 2])
    assert prepared(X).preparation.step(Logarithm).names == ("c0",)
    assert prepared(X * [1000, 1, 1, 1]).matrix == pytest.approx(prepared(X).matrix)


@pytest.mark.parametrize("mistyped", [999, -1e30, 1e305])
def test_a_mistyped_value_is_pointed_out_and_takes_no_cluster(rng, mistyped):
    X = round_groups(rng)
    X[7, 1] = mistyped
    curve = swept(X)
    assert (curve.suggested_k, curve.verdict) == (3, "clear")
    assert adjusted_rand_score(THIRDS, curve.runs[3].labels) > 0.98
    assert {row: note for row, note in enumerate(row_notes(prepared(X))) if note} == {7: "Extreme value in 'c1'"}
    assert 7 not in prepared(X, extremes="drop").rows


def test_ordinary_tails_and_rare_flags_are_capped_but_not_called_extreme(rng):
    features = prepared(np.column_stack([rng.normal(size=3000), rng.random(3000) < 0.01]))
    assert features.matrix.max() == 3
    assert (features.preparation.step(Capping).extreme, features.notes) == (0, ())


@pytest.mark.parametrize(("rows", "far", "distance"), [(3000, 20, 40), (3000, 30, 12), (1500, 100, 60)])
def test_a_small_tight_far_group_is_kept(rng, rows, far, distance):
    X = rng.normal(size=(rows, 4))
    X[:far, 0] += distance
    curve = swept(X)
    assert (curve.verdict, curve.runs[curve.suggested_k].sizes.tolist()) == ("clear", [rows - far, far])
    assert prepared(X).notes == ()


def test_slipped_decimal_points_are_no_group(rng):
    X = np.vstack([round_groups(rng) for _ in range(4)])
    X[:15, 0] *= 100
    assert prepared(X).preparation.step(Capping).extreme == 15


NOISE = {
    "heavy tails": lambda rng: rng.standard_t(2, size=(3000, 2)),
    "counts": lambda rng: rng.poisson(np.exp(rng.normal(size=(1500, 1)) + np.zeros(2))),
    "ratings that move together": lambda rng: rng.normal(rng.normal(3, 1, (1500, 1)), 0.4, (1500, 2)).round(),
    "few rows for their columns": lambda rng: rng.normal(size=(60, 12)),
}


@pytest.mark.parametrize("kind", NOISE)
def test_the_verdict_is_not_fooled_by_the_preparation(rng, kind):
    assert swept(NOISE[kind](rng)).verdict == "none"


def test_the_order_of_the_rows_changes_nothing(rng):
    X = np.exp(np.vstack([thin_groups(rng) for _ in range(4)]) / 8).round()
    assert prepared(X[::-1]).preparation == prepared(X).preparation


def test_a_row_is_prepared_alone_as_among_the_others(rng):
    X = np.column_stack([rng.random(300) < 0.5, np.exp(thin_groups(rng) / 8)])
    features = prepared(X)
    alone = apply_preparation(table_of(pd.DataFrame(X[5:6]).add_prefix("c")), features.preparation)
    assert alone.matrix[0] == pytest.approx(features.matrix[5])


def test_there_is_a_way_back_to_the_original_units(rng):
    X = np.column_stack([rng.random(300) < 0.5, np.exp(thin_groups(rng) / 8)])
    features = prepared(X, cap=False)
    learned = features.preparation.step(LearnedDistance)
    assert learned.others == (0,)
    assert originals(features) == pytest.approx(X, abs=1e-9)
    assert learned.transform(np.eye(4)) == pytest.approx(learned.mixing)
    assert learned.undo(np.eye(4)) == pytest.approx(learned.unmixing)


def test_weights_act_like_repeated_rows(rng):
    table, times = pd.DataFrame(np.exp(thin_groups(rng) / 8)).add_prefix("c"), rng.integers(1, 3, 300)
    weighted = fit_features(table_of(table.assign(w=times)), Recipe(tuple(table), weight="w"))
    assert weighted.matrix.repeat(times, axis=0) == pytest.approx(prepared(table.to_numpy().repeat(times, 0)).matrix)
