"""Learn fills and scaling from a table. Nothing learned depends on the order of its rows."""

import math
from collections import defaultdict
from dataclasses import replace

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import Summary, audit, categories_of, summarise, summary_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.fitted import SMALLEST_LOG_UNIT, FittedCategory, FittedNumber, FittedRecipe, signed_log
from kmeans_explorer.features.gaps import Mask, find_gaps
from kmeans_explorer.features.recipe import Recipe, Scaling
from kmeans_explorer.limits import MAX_ONE_HOT_WIDTH
from kmeans_explorer.tables import Column, Table, in_threads
from kmeans_explorer.wording import quoted_list


def fit_recipe(table: Table, recipe: Recipe) -> FittedRecipe:
    if not recipe.use:
        raise InputError(_why_nothing_to_cluster(table))
    columns = [table.column(name) for name in recipe.use]
    if empty := [column.name for column in columns if column.missing == table.rows]:
        raise InputError(f"There are no values in {quoted_list(empty)}. Use other columns.")
    texts = [column for column in columns if column.numbers is None]
    _check_one_hot_width(texts)

    missing = {column.name: _missing(column) for column in columns if column.missing}
    kept = find_gaps(missing, table.rows, recipe).kept
    rows = None if kept.all() else kept
    numeric = [column for column in columns if column.numbers is not None]
    numbers = in_threads(lambda column: _fit_number(column, rows, recipe), numeric, table.rows)
    return FittedRecipe(recipe, tuple(numbers), tuple(_fit_category(c, kept, recipe.scaling) for c in texts))


def _missing(column: Column) -> Mask:
    return categories_of(column).codes < 0 if column.numbers is None else np.isnan(column.numbers)


def _fit_number(column: Column, rows: Mask | None, recipe: Recipe) -> FittedNumber:
    """The scaling describes what is clustered: the rows kept, after filling and the logarithm."""
    values, summary = column.numbers, summary_of(column)
    assert values is not None and summary is not None
    fill = summary.median
    unit = log_unit(values) if column.name in recipe.log else None
    if column.missing or unit or rows is not None:
        values = values if rows is None else values[rows]
        summary = summarise(signed_log(np.where(np.isnan(values), fill, values), unit))
        assert summary is not None
    return with_scaling(FittedNumber(column.name, fill, 0.0, 1.0, unit), summary, recipe.scaling)


def with_scaling(number: FittedNumber, summary: Summary, scaling: Scaling) -> FittedNumber:
    offset, scale = _offset_and_scale(summary, scaling)
    if not math.isfinite(scale):
        raise InputError(f"The values of {number.name!r} are too far apart to compute with.")
    return replace(number, offset=offset, scale=scale or 1.0)


def _offset_and_scale(summary: Summary, scaling: Scaling) -> tuple[float, float]:
    match scaling:
        case "standard":
            return summary.mean, summary.deviation
        case "min-max":
            return summary.low, summary.high - summary.low
        case "robust":  # a column that is mostly one value has no interquartile range
            return summary.median, summary.upper_quartile - summary.lower_quartile or summary.deviation
        case "none":
            return 0.0, 1.0


def log_unit(values: Floats) -> float:
    """1, giving the usual log(1 + x), unless the values are so small that it would leave them as they are."""
    sizes = summarise(np.abs(values[values != 0]))
    return 10.0 ** math.floor(math.log10(min(1, max(sizes.lower_quartile, SMALLEST_LOG_UNIT)))) if sizes else 1.0


def _fit_category(column: Column, kept: Mask, scaling: Scaling) -> FittedCategory:
    """Scaled to weigh as much as one column of numbers, however many categories it has."""
    categories = categories_of(column)
    counts = np.bincount(categories.codes[kept] + 1, minlength=len(categories.names) + 1)[1:]
    if not counts.any():
        raise InputError(f"There are no values in {column.name!r} among the rows that can be clustered.")
    names = tuple(name for name, count in zip(categories.names, counts, strict=True) if count)
    shares = counts[counts > 0] / counts.sum()
    if scaling in ("standard", "robust"):  # a total variance of 1
        scale = math.sqrt((shares * (1 - shares)).sum() * counts.sum() / kept.sum())
    else:  # two different categories lie 1 apart
        scale = math.sqrt(2)
    return FittedCategory(column.name, names, tuple(shares.tolist()), scale or 1.0)


def _check_one_hot_width(texts: list[Column]) -> None:
    width = 0
    for column in texts:
        values = len(categories_of(column).names)
        width += values
        if width > MAX_ONE_HOT_WIDTH:
            raise InputError(
                f"{column.name!r} has {values:,} different values, and the text columns in use can have at most "
                f"{MAX_ONE_HOT_WIDTH:,} between them. Use it only to describe the clusters, or ignore it."
            )


def _why_nothing_to_cluster(table: Table) -> str:
    if table.rows == 1:
        return f"There is nothing to cluster: {table.name} has only one row."
    audits = audit(table)
    if any(column.role == "use" for column in audits):
        return "There is nothing to cluster: no column is in use. Choose at least one."
    found = defaultdict(list)
    for column in audits:
        found["categories" if column.kind == "category" else column.reason.lower()].append(column.name)
    causes = "; ".join(f"{quoted_list(names)} ({reason})" for reason, names in found.items())
    advice = " To cluster on categories, choose them as the columns to use." if "categories" in found else ""
    return f"There is nothing to cluster: {table.name} has no column of numeric measurements, only {causes}.{advice}"
