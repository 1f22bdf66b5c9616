"""Every guess about a file. Each yields to ReadOptions, and then to a saved model's Precedent."""

from kmeans_explorer.tables.guessing.contents import (
    guess_sheet,
    holds_numbers,
    is_na_a_label,
    is_time_of_day,
    likely_content,
)
from kmeans_explorer.tables.guessing.decimal_mark import Evidence, find_evidence, guess_decimal
from kmeans_explorer.tables.guessing.dialect import guess_dialect
from kmeans_explorer.tables.guessing.header import guess_layout
from kmeans_explorer.tables.guessing.missing_codes import guess_codes
from kmeans_explorer.tables.guessing.non_data import non_data_rows
from kmeans_explorer.tables.guessing.totals import totals_rows

__all__ = [
    "Evidence",
    "find_evidence",
    "guess_codes",
    "guess_decimal",
    "guess_dialect",
    "guess_layout",
    "guess_sheet",
    "holds_numbers",
    "is_na_a_label",
    "is_time_of_day",
    "likely_content",
    "non_data_rows",
    "totals_rows",
]
