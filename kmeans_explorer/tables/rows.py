"""What a row looks like beside the rest of its table."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from kmeans_explorer.tables.cells import Kind, digits_of, kind_of

SAMPLE_ROWS = 60
SAMPLE_COLUMNS = 150
_MANY = 8  # numbers in a row that do not fall into order by chance
_SELDOM = 0.15  # a first row is unlikely to hold by chance what so few of the values below are

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|:?[-=][-=+]*:?|[–%‰$€£]|\S*[°℃µμ²³]\S*|[a-zA-Z]{1,4}/[a-zA-Z0-9]{1,4}"
    r"|[kmcn]?[gmlsL]|[kM]?(Pa|Hz|Wh?)|h|min|years?|days?|USD|EUR|ppm|ppb|deg ?[CF]?|count|[Uu]nits?"
)

Row = list[str]


def filled(row: Row) -> Row:
    return [text for cell in row[:SAMPLE_COLUMNS] if (text := cell.strip())]


def is_comment(row: Row) -> bool:
    """Order #1001 or the tag #travel, with numbers beside it, is no comment."""
    if not row or not row[0].startswith(("#", "```")) or kind_of(row[0]) == "gap":
        return False
    return row[0][1:2] in " #" or not any(kind_of(cell) == "number" for cell in row[1:SAMPLE_COLUMNS])


def unit_share(row: Row) -> float:
    cells = filled(row)
    return sum(bool(_UNIT.fullmatch(cell)) for cell in cells) / max(1, len(cells))


def usual_length(lengths: list[int]) -> int:
    """The length that accounts for the most cells, so that many short comment lines do not outvote a few rows."""
    counts = Counter(lengths)
    return max(counts, key=lambda length: (length * counts[length], counts[length]), default=0)


class Pattern:
    """What a table's rows have in common, learnt from some of them."""

    def __init__(self, rows: list[Row]) -> None:
        rows = [row for row in rows if filled(row) and not is_comment(row)] or rows
        rows = rows[len(rows) // 3 :][-SAMPLE_ROWS:]  # the later rows are the likeliest to be data
        self.length = usual_length([len(row) for row in rows])
        self.width = usual_length([len(filled(row)) for row in rows])
        self.rows = [row for row in rows if 2 * len(filled(row)) > self.width]
        seen: dict[int, Counter[Kind]] = {}
        for row in self.rows:
            for at, cell in enumerate(row[:SAMPLE_COLUMNS]):
                if (kind := kind_of(cell)) not in ("blank", "gap"):
                    seen.setdefault(at, Counter())[kind] += 1
        # A tie goes against text, since the sample of a short file includes its header.
        usual = {at: max(kinds, key=lambda kind: (kinds[kind], kind != "text")) for at, kinds in seen.items()}
        self.kinds = {at: kind for at, kind in sorted(usual.items()) if kind != "text"}

    def values_and_words(self, row: Row) -> tuple[int, int]:
        """Of a row's cells in the columns of numbers or dates: how many hold one, and how many something else."""
        found = [(kind_of(row[at]), kind) for at, kind in self.kinds.items() if at < len(row)]
        values = sum(cell == kind or (cell, kind) == ("number", "quantity") for cell, kind in found)
        return values, sum(cell not in ("blank", "gap") for cell, _ in found) - values

    def is_axis(self, row: Row) -> bool:
        """Whether a row's numbers name their columns, as years, wavelengths or 0, 1, 2 do."""
        axis = self._numbers(row)
        values = list(axis.values())
        years = bool(values) and all(map(_is_year, values)) and _in_order(values)
        even = _is_even(values) and (len(values) >= (3 if years else 5) or values[0] == 0 or not row[0])
        many = len(set(values)) == len(values) >= _MANY
        counting = len(values) >= 3 and values == list(range(1, len(values) + 1))
        if not (years or even or many or counting):
            return False
        below = [self._numbers(other) for other in self.rows if other is not row]
        others = [list(numbers.values()) for numbers in below]
        if (counting or (years and len(values) == 1)) and kind_of(row[0]) == "text":  # Store,1,2,3 or Country,2020
            alike = [_is_year(value) if years else value in values for other in others for value in other]
            if sum(alike) < _SELDOM * len(alike) and not (counting and _mostly(map(_is_even, others))):
                return True
        if not (years or even or many):
            return False
        periods = years and (len(values) >= 3 or abs(values[-1] - values[0]) in (1, 5, 10))
        if periods and not _mostly(_is_year(value) for other in others for value in other):
            return True
        if even and _mostly(map(_is_even, others)):
            return False
        if even and (many or not row[0]):
            return True
        columns = [(value, [other[at] for other in below if at in other]) for at, value in axis.items()]
        unlike = [_is_unlike(value, column) for value, column in columns]
        if years or even or (_in_order(values) and not _mostly(map(_in_order, others))):
            return _mostly(unlike)
        return all(unlike) and all(value.is_integer() for value in values)  # sample numbers

    def _numbers(self, row: Row) -> dict[int, float]:
        """Near enough to compare: a comma is taken for a decimal mark."""
        numbers = {}
        for at in self.kinds:
            digits = digits_of(row[at]).replace(",", ".") if at < len(row) else ""
            if re.fullmatch(r"\d*\.?\d+", digits):
                numbers[at] = -float(digits) if "-" in row[at] else float(digits)
        return numbers


def _in_order(values: list[float]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def _is_even(values: list[float]) -> bool:
    return len({round(b - a, 9) for a, b in pairwise(values)}) == 1 and values[0] != values[1]


def _is_year(value: float) -> bool:
    return value.is_integer() and 1800 <= value <= 2100


def _mostly(truths: Iterable[bool]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0


def _is_unlike(value: float, column: list[float]) -> bool:
    if value.is_integer() and _mostly(not other.is_integer() for other in column):
        return True
    if len(column) < (1 if _is_year(value) else 3):
        return False
    low, high = min(column), max(column)
    return not 2 * low - high - 1 <= value <= 2 * high - low + 1
