"""Advise comparing rows by their pattern, where their size would otherwise decide the clusters."""

from collections.abc import Iterator

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import suggests
from kmeans_explorer.features.advice.record import Advice
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.series import are_ratings, longest_series, sample_of
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import quoted

FEWEST_ROWS = 20
FEWEST_PARTS = 4
FEWEST_DIMENSIONS = 16
UNEVEN = 1.8  # the upper quartile of the rows' sizes over the lower
ONE_UNIT = 20  # columns that share a unit seldom differ by more than this factor
MOSTLY = 0.6


def about_rows(table: Table, recipe: Recipe, used: tuple[str, ...]) -> Iterator[Advice]:
    numbers = [name for name in used if table.column(name).numbers is not None]
    if recipe.rows != "as-is" or recipe.group_by or len(numbers) < FEWEST_PARTS:
        return
    series = longest_series(table, numbers)
    if len(series) >= len(used) / 3:
        yield from _about_a_series(sample_of(table, series), series, alone=len(series) == len(used))
    elif len(numbers) == len(used) and len(sample := sample_of(table, numbers, recipe.gaps == "zero")) >= FEWEST_ROWS:
        if _are_parts_of_uneven_totals(sample) and not are_ratings(table, numbers):
            finding = "The rows differ mostly in size, so the clusters will run from small to large."
            yield Advice(finding, "Compare their shares", Recipe(rows="share"))
        elif _are_vectors_of_uneven_length(sample):
            finding = "The rows look like embeddings of very different lengths, and the longest would decide."
            yield Advice(finding, "Compare their directions", Recipe(rows="direction"), urgent=True)


def _about_a_series(sample: Floats, series: tuple[str, ...], alone: bool) -> Iterator[Advice]:
    if len(sample) < 2:
        return
    levels, swings = sample.mean(axis=1), sample.std(axis=1)
    if min(map(np.ptp, (levels, swings, sample.max(axis=1)))) <= 0.01 * swings.max():  # scaled already
        return
    by_size = levels.var() > 0.4 * sample.var(axis=0).mean()
    finding = f"The columns from {quoted(series[0])} to {quoted(series[-1])} are one series"
    finding += ", and the rows differ mostly in size." if by_size else "."
    change = Recipe(use=None if alone else series, rows="shape")
    yearly = suggests(series[0], "period")  # there, size is often the very point
    urgent = by_size and not yearly and _unevenness(np.abs(sample).sum(axis=1)) > UNEVEN
    yield Advice(finding, "Compare their shapes", change, bool(urgent))


def _are_parts_of_uneven_totals(sample: Floats) -> bool:
    """Whether the columns could be amounts in one unit, and a row's total tells most of what there is to know."""
    means = sample.mean(axis=0)
    if sample.min() < 0 or means.max() > ONE_UNIT * means.min() or _unevenness(sample.sum(axis=1)) < UNEVEN:
        return False
    logs = np.log(sample + means / 10)
    return bool(logs.mean(axis=1).var() > MOSTLY * logs.var(axis=0).mean())


def _are_vectors_of_uneven_length(sample: Floats) -> bool:
    signed = (sample < 0).any(axis=0).mean() > 0.9
    if sample.shape[1] < FEWEST_DIMENSIONS or not signed:
        return False
    typical = np.abs(sample).mean(axis=0)
    return bool(typical.max() < ONE_UNIT * typical.min() and _unevenness(np.linalg.norm(sample, axis=1)) > UNEVEN)


def _unevenness(sizes: Floats) -> float:
    lower, upper = np.quantile(sizes[sizes > 0], [0.25, 0.75]) if sizes.any() else (1, 1)
    return float(upper / lower)
