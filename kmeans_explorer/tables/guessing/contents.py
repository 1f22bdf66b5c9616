"""What a column of text holds, and which of a workbook's sheets holds the table."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa

from kmeans_explorer.tables.arrow_cells import as_text, cells_among, matches, without_gaps
from kmeans_explorer.tables.cells import CLOCK, DATE, NUMBER_GAPS, PLAIN, kind_of
from kmeans_explorer.tables.reading import Numbers
from kmeans_explorer.tables.table import Column

_STRAY_SHARE = 0.05  # of a column's cells that may be anything at all
_STRAY_WORDS = 3  # different words ("refused", "unknown") that may fill up to half of it
_PROBE = 40  # cells looked at before work on a whole column
_PHONE = re.compile(r"\+[0-9]{9,15}")
_BEYOND_A_DAY = r"^\s*(?:-|2[5-9]:|24:[1-5]|[3-9][0-9]:|[0-9]{3})"
_LENGTH_OF_TIME = re.compile(r"(?i)dura|dauer|elapsed|pace|lap|split|length|spent|taken|wait|hours|chip|net time")
_TIME_OF_DAY = re.compile(r"(?i)start|begin|\bend|arriv|depart|open|clos|clock|of.day|stamp|uhrzeit")
_ABBREVIATION = re.compile(r"(?!(YES|NO|TRUE|FALSE|MALE|LOW|MED|HIGH)$)[A-Z]{2,5}")
_REGIONS = {"EU", "EMEA", "APAC", "LATAM", "Europe", "Asia"}


def likely_content(cells: pa.ChunkedArray) -> Literal["numbers", "times", "text"]:
    """Judged from a few cells spread over the column."""
    if all(
        cell and PLAIN.fullmatch(cell) for cell in (cells[0].as_py(), cells[len(cells) // 2].as_py(), cells[-1].as_py())
    ):
        return "numbers"
    rows = np.flatnonzero(~cells_among(NUMBER_GAPS, cells))
    probed = (cells[row].as_py().strip() for row in rows[:: max(1, len(rows) // _PROBE)].tolist())
    spread = [cell for cell in probed if kind_of(cell) not in ("blank", "gap")]
    if 2 * sum(bool(re.match(CLOCK, cell)) for cell in spread) > len(spread):
        return "times"
    numbers = sum(kind_of(cell) in ("number", "quantity") and not _PHONE.fullmatch(cell) for cell in spread)
    return "numbers" if 4 * numbers > len(spread) else "text"


def holds_numbers(found: Numbers, cells: pa.ChunkedArray) -> bool:
    count = np.count_nonzero(~np.isnan(found.values))
    if count <= len(found.strays) or 2 * len(found.bounds) > count:  # <=50K and >50K are categories
        return False
    if len(found.strays) <= max(1, _STRAY_SHARE * (count + len(found.strays))):
        return True
    words = cells.take(found.strays).unique()
    return len(words) <= _STRAY_WORDS and not any(re.search(r"\d", word) for word in words.to_pylist())


def is_time_of_day(column: Column, beside: Sequence[Column]) -> bool:
    """As opposed to a duration: every time fits a clock, and its name or a column of dates says so."""
    if matches(column.cells, _BEYOND_A_DAY).any() or _LENGTH_OF_TIME.search(column.name):
        return False
    firsts = (cell for other in beside[:_PROBE] for cell in as_text(other.cells[:3]).to_pylist() if cell)
    return bool(_TIME_OF_DAY.search(column.name)) or any(map(DATE.match, firsts))


def is_na_a_label(cells: pa.ChunkedArray) -> bool:
    """Among other abbreviations it is North America, or Namibia."""
    if not cells_among(["NA"], cells).any():
        return False
    labels = without_gaps(pa.chunked_array([cells.unique()])).drop_null()[:1000].to_pylist()
    abbreviations = [label for label in labels if _ABBREVIATION.fullmatch(label)]
    return not _REGIONS.isdisjoint(labels) or 2 * len(abbreviations) >= len(labels) > 0


def guess_sheet(glimpses: Mapping[str, tuple[list[str], int]]) -> str:
    """The first sheet with at least half as many numbers as any other, from some of its cells and their count."""
    numbers = {}
    for name, (cells, count) in glimpses.items():
        # Other cells count a little, so that an empty sheet comes last.
        weights = [1 if kind_of(cell) in ("number", "quantity") else 0.01 * bool(cell) for cell in cells]
        numbers[name] = count * np.mean(weights or 1)
    return next(name for name in numbers if 2 * numbers[name] >= max(numbers.values()))
