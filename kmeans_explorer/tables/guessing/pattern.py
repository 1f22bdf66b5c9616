"""What a row looks like beside the rest of its table."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import pairwise

from kmeans_explorer.tables.cells import Kind, Row, digits_of, kind_of

SAMPLE_ROWS = 60
SAMPLE_COLUMNS = 150
_MANY = 8  # numbers in a row that do not fall into order by chance
_SELDOM = 0.15  # a first row is unlikely to hold by chance what so few of the values below are

_UNIT = re.compile(
    r"[(\[].*[)\]]|in .+|:?[-=][-=+]*:?|[–%‰$€£]|\S*[°℃µμ²³]\S*|[a-zA-Z]{1,4}/[a-zA-Z0-9]{1,4}"
    r"|[kmcn]?[gmlsL]|[kM]?(Pa|Hz|Wh?)|h|min|years?|days?|USD|EUR|ppm|ppb|deg ?[CF]?|count|[Uu]nits?"
)


def filled(row: Row) -> Row:
    return [text for cell in row[:SAMPLE_COLUMNS] if (text := cell.strip())]


def is_comment(row: Row) -> bool:
    """Order #1001 or the tag #travel, with numbers beside it, is no comment."""
    if not row or not row[0].startswith(("#", "```")) or kind_of(row[0]) == "gap":
        return False
    return row[0][1:2] in " #" or not any(kind_of(cell) == "number" for cell in row[1:SAMPLE_COLUMNS])


def has_cells(row: Row) -> bool:
    return any(map(str.strip, row)) and not is_comment(row)


def unit_share(row: Row) -> float:
    cells = filled(row)
    return sum(bool(_UNIT.fullmatch(cell)) for cell in cells) / max(1, len(cells))


def usual_length(lengths: list[int]) -> int:
    """The length that accounts for the most cells, so that many short comment lines do not outvote a few rows."""
    counts = Counter(lengths)
    return max(counts, key=lambda length: (length * counts[length], counts[length]), default=0)


def values_and_words(row: Row, kinds: Mapping[int, Kind]) -> tuple[int, int]:
    """Of a row's cells in the columns of numbers or dates: how many hold one, and how many something else."""
    found = [(kind_of(row[at]), kind) for at, kind in kinds.items() if at < len(row)]
    values = sum(cell == kind or (cell, kind) == ("number", "quantity") for cell, kind in found)
    return values, sum(cell not in ("blank", "gap") for cell, _ in found) - values


class Pattern:
    """What a table's rows have in common, learnt from some of them."""

    def __init__(self, rows: list[Row]) -> None:
        rows = [row for row in rows if has_cells(row)] or rows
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

    def is_axis(self, row: Row) -> bool:
        """Whether a row's numbers name their columns, as years, wavelengths or 0, 1, 2 do, and no row below could."""
        values = self._numbers(row)
        rows = [numbers for other in self.rows if other is not row and (numbers := self._numbers(other))]
        below = [value for numbers in rows for value in numbers]
        if not values or len(set(values)) < len(values):
            return False
        if all(map(_is_year, values)) and _in_order(values) and (len(values) > 1 or kind_of(row[0]) == "text"):
            return sum(map(_is_year, below)) < _SELDOM * len(below)
        first = 0 if len(values) < 3 or 0 in self.kinds else min(values[0], 1)  # 1, 2, 3 needs a word before it
        if _is_even(values) and (len(values) >= 5 or values[:2] == [first, first + 1]):
            seldom = sum(value in values for value in below) < _SELDOM * len(below)
            return (seldom or len(values) >= _MANY or not row[0]) and not _mostly(map(_is_even, rows))
        wavelengths = _in_order(values) and not _mostly(map(_in_order, rows))
        sample_numbers = all(value % 1 == 0 for value in values) and _mostly(value % 1 > 0 for value in below)
        return len(values) >= _MANY and (wavelengths or sample_numbers)

    def _numbers(self, row: Row) -> list[float]:
        """Near enough to compare: a comma is taken for a decimal mark, and a sign is passed over."""
        digits = (digits_of(row[at]).replace(",", ".") for at in self.kinds if at < len(row))
        return [float(each) for each in digits if re.fullmatch(r"\d*\.?\d+", each)]


def _in_order(values: list[float]) -> bool:
    return all(a < b for a, b in pairwise(values)) or all(a > b for a, b in pairwise(values))


def _is_even(values: list[float]) -> bool:
    return len({round(b - a, 9) for a, b in pairwise(values)}) == 1 and values[0] != values[1]


def _is_year(value: float) -> bool:
    return value.is_integer() and 1800 <= value <= 2100


def _mostly(truths: Iterable[bool]) -> bool:
    return sum(1 if truth else -1 for truth in truths) > 0
