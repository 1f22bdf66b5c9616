"""The parsers: from each format's bytes to a Grid, and from cells to numbers. They apply choices and make none."""

from typing import TYPE_CHECKING

from kmeans_explorer.tables.reading.decoding import decode
from kmeans_explorer.tables.reading.delimited import head_lines, text_grid
from kmeans_explorer.tables.reading.frame import content_digest, frame_grid
from kmeans_explorer.tables.reading.labelled import arff_grid, is_arff, is_spss_or_stata, spss_or_stata_grid
from kmeans_explorer.tables.reading.numbers import Numbers, parse_durations, parse_numbers, typed_numbers
from kmeans_explorer.tables.reading.parquet import is_parquet, parquet_grid
from kmeans_explorer.tables.reading.tidying import WRAPPED_LINE, split, tidy
from kmeans_explorer.tables.reading.unpack import DAMAGED, is_workbook, unpack

if TYPE_CHECKING:
    from kmeans_explorer.tables.reading.workbook import Workbook


def open_workbook(data: bytes) -> "Workbook":
    from kmeans_explorer.tables.reading.workbook import Workbook  # slow to import, and most files are text

    return Workbook(data)


__all__ = [
    "DAMAGED",
    "WRAPPED_LINE",
    "Numbers",
    "arff_grid",
    "content_digest",
    "decode",
    "frame_grid",
    "head_lines",
    "is_arff",
    "is_parquet",
    "is_spss_or_stata",
    "is_workbook",
    "open_workbook",
    "parquet_grid",
    "parse_durations",
    "parse_numbers",
    "split",
    "spss_or_stata_grid",
    "text_grid",
    "tidy",
    "typed_numbers",
    "unpack",
]
