import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import preprocessing

from kmeans_explorer.audit.summary import summarise
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Recipe, fit_features
from tests.features.made import features_of, originals, table_of

SCALERS = {
    "standard": preprocessing.StandardScaler(),
    "min-max": preprocessing.MinMaxScaler(),
    "robust": preprocessing.RobustScaler(),
    "none": preprocessing.FunctionTransformer(),
}


@pytest.fixture(scope="module")
def gappy():
    frame = pd.DataFrame(np.random.default_rng(0).lognormal(3, 1, (200, 3)), columns=list("abc"))
    frame.iloc[:20, 0] = frame.iloc[50:55, 2] = np.nan
    return frame


@pytest.mark.parametrize("gaps", ["fill", "drop"])
@pytest.mark.parametrize("scaling", SCALERS)
def test_scaling_agrees_with_scikit_learn(gappy, scaling, gaps):
    complete = gappy.fillna(gappy.median()) if gaps == "fill" else gappy.dropna()
    features = features_of(gappy, scaling=scaling, gaps=gaps)
    np.testing.assert_allclose(features.matrix, SCALERS[scaling].fit_transform(complete.to_numpy()), atol=1e-12)
    np.testing.assert_allclose(originals(features), complete)
    assert features.rows.tolist() == complete.index.tolist()


@pytest.mark.parametrize("scaling", SCALERS)
def test_row_order_does_not_change_one_bit(gappy, scaling):
    frame = gappy.assign(kind=list("xyzx") * 50)
    shuffled = frame.sample(frac=1, random_state=1)
    assert len({features_of(rows, scaling=scaling, log=("b",)).preparation for rows in (frame, shuffled)}) == 1


@settings(max_examples=100)
@given(st.lists(st.floats(-1e9, 1e9) | st.integers(-3, 3).map(float), min_size=1, max_size=30))
def test_the_summary_agrees_with_numpy(values):
    summary = summarise(np.array([np.nan, *values]))
    assert (summary.present, summary.distinct) == (len(values), len(set(values)))
    assert summary.whole == all(value.is_integer() for value in values)
    found = [summary.lower_quartile, summary.median, summary.upper_quartile, summary.mean, summary.deviation]
    assert found == pytest.approx([*np.percentile(values, [25, 50, 75]), np.mean(values), np.std(values)], abs=1e-5)


@pytest.mark.parametrize("scaling", ["standard", "min-max", "robust"])
def test_a_constant_column_becomes_zeros(scaling):
    assert not features_of({"a": [0.1] * 7, "b": range(7)}, scaling=scaling).matrix[:, 0].any()


def test_robust_scaling_of_a_mostly_constant_column_uses_its_deviation():
    matrix = features_of({"a": [0] * 9 + [5000], "b": range(10)}, scaling="robust").matrix
    assert matrix[:, 0].std() == pytest.approx(1)


@pytest.mark.parametrize("size", [1e300, 1e-300])
def test_extreme_sizes_standardise_like_any_other(size):
    matrix = features_of({"a": [size, 2 * size, 6 * size], "b": [1, 2, 6]}).matrix
    np.testing.assert_allclose(matrix[:, 0], matrix[:, 1])


def test_values_whose_squares_would_overflow_are_refused_by_name():
    with pytest.raises(InputError, match="'b' holds values too large"):
        features_of({"a": [1, 2, 6], "b": [1e200, 2e200, 0]}, scaling="none")


def test_log_is_log1p_and_mirrors_below_zero():
    features = features_of({"a": [-9, 0, 9, 99], "b": [1, 2, 3, 4]}, log=("a",), scaling="none")
    np.testing.assert_allclose(features.matrix[:, 0], np.log(10) * np.array([-1, 0, 1, 2]))
    np.testing.assert_allclose(originals(features)[0], [-9, 1])
    np.testing.assert_allclose(features.preparation.from_original([[99, 4]]), features.matrix[3:])


def test_log_also_tames_tiny_values():
    values = np.random.default_rng(0).lognormal(-14, 1.5, 500)
    assert pd.Series(features_of({"a": values, "b": values}, log=("a",)).matrix[:, 0]).skew() < 1


def test_log_spans_the_whole_range_of_floats():
    assert np.isfinite(features_of({"a": [5e-324] * 3 + [1e300], "b": range(4)}, log=("a",)).matrix).all()


def test_categories_weigh_as_much_as_one_column():
    features = features_of({"kind": ["hid", "hId", " HID ", "é", "e\u0301", None], "a": range(6)})
    assert features.names == ("kind = HID", "kind = hId", "kind = é", "a")
    assert features.matrix[:, :3].var(axis=0).sum() == pytest.approx(1)
    np.testing.assert_allclose(originals(features)[[0, 5], :3], [[1, 0, 0], [0.4, 0.2, 0.4]], atol=1e-12)


def test_unscaled_categories_lie_one_apart():
    matrix = features_of({"kind": list("abca"), "same": [1] * 4}, scaling="none").matrix
    assert np.linalg.norm(matrix[0] - matrix[1]) == pytest.approx(1)


def test_too_many_categories_are_refused_by_name_and_limit():
    with pytest.raises(InputError, match=r"'who' has 1,001 different values.* 1,000"):
        features_of({"who": [f"P{number}" for number in range(1001)], "a": range(1001)})


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ({"a": list("xyxyxy"), "b": list("uuuvvv")}, r"'a' and 'b' \(categories\).*choose them"),
        ({"id": range(9), "same": [4] * 9}, r"'id' \(identifier\); 'same' \(only one value\)"),
        ({"a": [1], "b": [2]}, "only one row"),
    ],
)
def test_nothing_to_cluster_names_the_cause(columns, cause):
    table = table_of(columns)
    with pytest.raises(InputError, match=f"nothing to cluster.*{cause}"):
        fit_features(table, Recipe())


@pytest.mark.parametrize(
    ("use", "cause"), [((), "no column is in use"), (("z",), "no column named 'z'"), (("a", "a"), "more than once")]
)
def test_a_recipe_that_cannot_work_is_refused(use, cause):
    with pytest.raises(InputError, match=cause):
        fit_features(table_of({"a": [1.5, 4, 2], "b": [3, 1, 9]}), Recipe(use))


@pytest.mark.parametrize("scaling", SCALERS)
def test_weights_act_like_repeated_rows(gappy, scaling):
    frame = gappy.assign(kind=list("xyzx") * 50, times=np.arange(200) % 4)
    weighted = features_of(frame, scaling=scaling, weight="times")
    repeated = features_of(frame.loc[frame.index.repeat(frame.times)].drop(columns="times"), scaling=scaling)
    np.testing.assert_allclose(weighted.matrix.repeat(frame.times, axis=0), repeated.matrix, atol=1e-12)
