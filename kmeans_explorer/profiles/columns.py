"""An analysis's columns as the table holds them, before any filling or scaling."""

from kmeans_core import Floats, Ints
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import FittedCategory
from kmeans_explorer.features.matching import codes_in, numbers_in
from kmeans_explorer.tables import Column


def describing_columns(analysis: Analysis) -> list[str]:
    """A saved model may name some that a new file lacks."""
    in_table = set(analysis.table.names)
    return [name for name in analysis.features.fitted.recipe.describe if name in in_table]


def column_named(analysis: Analysis, name: str) -> Column:
    """A new file may spell a model's column in another way."""
    return analysis.features.column(name) if name in analysis.features.sources else analysis.table.column(name)


def clustered_numbers(analysis: Analysis, name: str) -> Floats:
    """A column's values for the rows that have a label, with NaN in the gaps."""
    numbers, rows = numbers_in(column_named(analysis, name), analysis.table, notes=[]), analysis.features.rows
    return numbers if len(rows) == len(numbers) else numbers[rows]


def clustered_codes(analysis: Analysis, fitted: FittedCategory) -> Ints:
    """For the rows that have a label, their places among the fitted categories; -1 in the gaps."""
    return codes_in(analysis.features.column(fitted.name), fitted, notes=[])[analysis.features.rows]
