"""What the audit's rules can ask about a column. The rules themselves are in role_rules.py."""

import math
import re
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from kmeans_core import Floats
from kmeans_explorer.audit.categories import categories_of
from kmeans_explorer.audit.summary import Summary
from kmeans_explorer.audit.words import suggests
from kmeans_explorer.cache import once_each
from kmeans_explorer.tables import Column

MAX_CATEGORIES = 100
SAMPLE_PIECES, PIECE_ROWS = 20, 100

_MONTHS = "january february march april may june july august september sept october november december"
_MONTH = rf"({'|'.join(f'{month}|{month[:3]}' for month in _MONTHS.split())})\.?"
_DAY = r"\d{1,2}(st|nd|rd|th)?"
_DATE = rf"""
    (\d{{4}}|\d\d?) [-/.年] \d\d? [-/.月] (\d{{4}}|\d\d?) 日? | (19|20)\d\d [-/\s]? ([qw]\d\d?|[-/]\d\d?)
    | (\d\d?[-/]|q\d[-\s]) (19|20)\d\d
    | {_DAY} [-/.\s]* {_MONTH} ([-/,\s]*\d{{2,4}})? | {_MONTH} [-/\s]* ({_DAY}[-/,\s]+)? \d{{1,4}}
    | \d{{4}} [-/\s] {_MONTH} ([-/\s]\d\d?)?
"""
_TIME = r"\d\d? : \d\d (:\d\d([.,]\d+)?)? \s? ([ap]m)? \s? (z|utc|gmt|[-+]\d\d:?\d*)?"
_DATE_OR_TIME = re.compile(rf"([a-z]{{3,9}},?\s)? ({_DATE}) ([t,\s]+\d.*)? | {_TIME}", re.VERBOSE | re.IGNORECASE)


@dataclass(frozen=True)
class Texts:
    """Figures for a column that does not hold numbers."""

    distinct: int  # exact up to MAX_CATEGORIES
    present: int  # the cells that `distinct` was counted among
    dates: bool
    sentences: bool


@once_each
def texts_of(column: Column) -> Texts:
    """A sample that holds too many values for categories settles the matter; otherwise every row is counted."""
    cells = _sample(column).labels().drop_null().to_pylist()
    values, present = sorted(set(cells)), len(cells)
    if len(values) <= MAX_CATEGORIES and len(column.cells) > SAMPLE_PIECES * PIECE_ROWS:
        values, present = list(categories_of(column).names), len(column.cells) - column.missing
    some = values[:: 1 + len(values) // 100]
    dates = sum(len(value) < 60 and bool(_DATE_OR_TIME.fullmatch(value)) for value in some)
    return Texts(
        len(values),
        present,
        dates=pa.types.is_temporal(column.cells.type) or dates > 0.75 * len(some),
        sentences=sum(len(value) > 50 or value.count(" ") > 5 for value in some) > 0.3 * len(some),
    )


def _sample(column: Column) -> Column:
    """Runs of rows from all through the column: slices cost nothing, where `take` would first join its chunks."""
    stride = len(column.cells) // SAMPLE_PIECES
    if stride < PIECE_ROWS:
        return column
    pieces = (column.cells.slice(piece * stride, PIECE_ROWS) for piece in range(SAMPLE_PIECES))
    return replace(column, cells=pa.chunked_array([chunk for piece in pieces for chunk in piece.chunks]))


@dataclass(frozen=True, eq=False)
class NumberClues:
    """A column of numbers that vary."""

    column: Column
    values: Floats
    summary: Summary
    measured: bool  # whether its name says so

    def named(self, topic: str) -> bool:
        return bool(suggests(self.column.name, topic))

    def repeats(self, most_values: int) -> bool:
        """Whether it holds a few whole numbers, several times each."""
        return self.summary.whole and self.summary.distinct <= min(most_values, self.summary.present / 3)

    @property
    def unnamed(self) -> bool:
        return self.named("generic")

    @property
    def span(self) -> float:
        """How many whole numbers lie between the lowest value and the highest."""
        return self.summary.high - self.summary.low + 1

    @property
    def present(self) -> Floats:
        return self.values[~np.isnan(self.values)]

    @property
    def ascending(self) -> bool:
        return bool((np.diff(self.present) >= 0).all())

    @property
    def evenly_shared(self) -> bool:
        """Whether every value is about as common as every other."""
        counts = np.unique(self.present, return_counts=True)[1]
        return bool(counts.max() <= 1.5 * counts.min())

    @property
    def rounded(self) -> bool:
        """Whether most values end in zero, as amounts do and identifiers do not."""
        return bool(np.mean(self.present % 10 == 0) > 0.5)

    @property
    def tails_off(self) -> bool:
        """Whether small values are much commoner than large ones, as among counts."""
        return self.summary.low == 0 and self.summary.median < self.summary.high / 4

    @property
    def zero_padded(self) -> bool:
        lowest = self.column.cells[int(np.argmax(self.values == self.summary.low))].as_py()
        return isinstance(lowest, str) and bool(re.fullmatch(r"0\d{3,}", lowest.strip()))

    @property
    def digits(self) -> int:
        """How many digits every value has; 0 if they differ."""
        low, high = (len(f"{value:.0f}") for value in (self.summary.low, self.summary.high))
        return low if low == high and self.summary.low >= 0 else 0

    @property
    def spells_dates(self) -> bool:
        """Whether every value reads as YYYYMM or YYYYMMDD."""
        if self.digits not in (6, 8):
            return False
        to_day = 100 if self.digits == 6 else 1
        if not 1900_00_00 < self.summary.low * to_day < self.summary.high * to_day < 2100_00_00:
            return False
        months, days = np.divmod(self.present * to_day % 10_000, 100)
        return bool(months.min() >= 1 and months.max() <= 12 and days.max() <= 31)

    @property
    def avoids_repeats(self) -> bool:
        """Whether the values repeat far less than independent whole numbers this crowded would (the birthday problem).

        Only the middle half is counted on, since it is known to fit between the quartiles.
        """
        middle, room = self.summary.present / 2, self.summary.upper_quartile - self.summary.lower_quartile + 1
        expected = middle + room * math.expm1(-middle / room)
        return self.summary.present - self.summary.distinct < (expected - 6) / 4
