"""Turn what callers pass into what the engine needs, or say what is wrong with it."""

from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats
from kmeans_core.fast import over_shards, squared_norms

LARGEST_VALUE = 1e140  # sums of squares must still fit a float64
LARGEST_TOTAL_WEIGHT = 1e18  # so that weighted sums of squares fit too
TOO_CLOSE = "The rows are too close together to tell k of them apart. Scale them up, or lower k."


class BadInputError(ValueError):
    """Rows or options that cannot be clustered. The message names the cause."""


def as_numbers(values: ArrayLike, name: str) -> Floats:
    """Finite float64 numbers in C order, copied only if they are not that already."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise BadInputError(f"The rows of {name} differ in length.") from None
    if array is not values and np.ma.is_masked(values):  # plain arrays are spared the slow import of numpy.ma
        raise BadInputError(f"{name} has masked (missing) values.")
    if array.dtype.kind not in "biufO":
        raise BadInputError(
            f"{name} must hold real numbers, not {'text' if array.dtype.kind in 'SUT' else array.dtype}."
        )
    try:
        array = np.asarray(array, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        raise BadInputError(f"{name} must be a dense array of numbers: {error}.") from None
    _check_range(array.reshape(-1), name)
    return array


def as_table(values: ArrayLike, name: str = "X") -> Floats:
    table = as_numbers(values, name)
    if table.ndim != 2:
        hint = " For a single column, use reshape(-1, 1)." if table.ndim == 1 else ""
        raise BadInputError(f"{name} must be 2-D (rows by columns), not {table.ndim}-D.{hint}")
    if not table.shape[1]:
        raise BadInputError(f"{name} is empty: it has no columns.")
    return table


def as_rows_and_centers(X: ArrayLike, centers: ArrayLike) -> tuple[Floats, Floats]:
    rows, points = as_table(X), as_table(centers, "centers")
    if not len(points):
        raise BadInputError("There are no centres.")
    if rows.shape[1] != points.shape[1]:
        raise BadInputError(f"X has {rows.shape[1]} columns, but the centres have {points.shape[1]}.")
    return rows, points


def as_weights(values: ArrayLike, rows: int) -> Floats:
    weights = as_numbers(values, "weights")
    if weights.shape != (rows,):
        raise BadInputError(f"weights must hold one number for each of the {rows:,} rows, not shape {weights.shape}.")
    if weights.min() < 0:
        raise BadInputError("weights must not be negative.")
    if not weights.any():
        raise BadInputError("All weights are zero.")
    if weights.sum() > LARGEST_TOTAL_WEIGHT:
        raise BadInputError(f"weights must add up to at most {LARGEST_TOTAL_WEIGHT:.0e}. Scale them down.")
    return weights


def as_whole_number(value: object, name: str, lowest: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < lowest:
        raise BadInputError(f"{name} must be a whole number of at least {lowest}, not {value!r}.")
    return int(value)


def as_tolerance(value: object, name: str) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < np.inf:
        raise BadInputError(f"{name} must be a number of at least 0, not {value!r}.")
    return float(value)


def _check_range(values: Floats, name: str) -> None:
    # One pass clears nearly all input, as NaN, infinity and huge values all spoil the sum of squares.
    squares = over_shards(lambda shard: float(squared_norms(values[shard])), len(values), len(values) // 4)
    if sum(squares) < LARGEST_VALUE**2:
        return
    if np.isnan(values).any():
        raise BadInputError(f"{name} contains NaN (a missing value).")
    if np.isinf(values).any():
        raise BadInputError(f"{name} contains infinity.")
    raise BadInputError(
        f"{name} has values too large to square and add up (up to {np.abs(values).max():.0e}). Scale it."
    )
