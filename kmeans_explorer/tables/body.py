"""Which of the rows and columns under a header are data, and which are margins, totals or notes."""

import re
from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Ints
from kmeans_explorer.tables.cells import as_text, kind_of
from kmeans_explorer.tables.header import Header
from kmeans_explorer.tables.rows import SAMPLE_COLUMNS, Pattern, Row, filled, is_comment
from kmeans_explorer.wording import counted

_TAIL_ROWS = 100
_NOTE_ROWS = 20  # how far above the end a blank row still sets notes apart
_TOTAL = re.compile(
    r"(((grand|overall) )?(totals?|sum|average|mean)( g[ée]n[ée]ral)?|totaal|totale|totaux|moyenne|summe|mittelwert"
    r"|(ins)?gesamt(summe|ergebnis)?|razem|итого|всего|合计|总计|合計|平均[值分]?)( \(.*\))?[:：]?",
    re.IGNORECASE,
)
# Max is also a name, so these count only under a row labelled as above.
_STATISTIC = re.compile(r"median|min(imum)?|max(imum)?|count|s\.?[de]\.?|std?\.? ?(dev)?|standard \w+", re.IGNORECASE)
_SUBTOTAL = r"(?i)^\s*(.+ (total|ergebnis|汇总)|sub-?total|sous-total|zwischensumme|小计)\s*$"
_NOTE = re.compile(r"(data )?(sources?|notes?|quelle|fuente|legend)\b.*:|[*©†]|\(\d+ rows?", re.IGNORECASE)


def data_rows(
    columns: list[pa.ChunkedArray], header: Header, pattern: Pattern, short: Sequence[int] = ()
) -> tuple[Ints, tuple[str, ...]]:
    """The rows to keep, and what was skipped in words. `short` rows had fewer fields than the rest."""
    keep = np.ones(len(columns[0]), bool)
    blank = _rows_equal_to([""] * len(columns), columns)
    repeats = _rows_equal_to(header.headings, columns) if header.headings else blank[:0]
    firsts = as_text(columns[0].take(pa.array(short, pa.int64()))).to_pylist()
    comments = [at for at, first in zip(short, firsts, strict=True) if is_comment([first])]
    keep[blank] = keep[repeats] = keep[comments] = False
    rows = np.flatnonzero(keep)
    notes, totals = _footer(columns, rows[-_TAIL_ROWS:], blank, set(short), pattern)
    rows = rows[: len(rows) - notes - totals]
    if len(rows) > 1 and len(columns) > 1 and pattern.kinds and _is_labelled(_row(columns, rows[0]), _TOTAL, columns):
        rows, totals = rows[1:], totals + 1
    subtotals = _subtotals(columns, rows) if totals else rows[:0]
    counts = [
        (header.row - 1 if header.row else header.start, "row", " above the table"),
        (header.start - header.row if header.row else 0, "row", " of units or descriptions"),
        (len(blank), "blank row", ""),
        (len(repeats), "repeated header", ""),
        (len(comments), "comment", ""),
        (len(subtotals), "subtotal", ""),
        (totals, "totals row", ""),
        (notes, "row", " of notes below the table"),
    ]
    skipped = tuple(counted(count, noun) + rest for count, noun, rest in counts if count)
    return np.delete(rows, subtotals), skipped


def used_columns(headings: Row, columns: list[pa.ChunkedArray]) -> slice:
    """Without the nameless empty columns that trailing separators and margins leave."""

    def is_used(at: int) -> bool:
        return bool(headings[at].strip()) or len(_rows_equal_to([""], [columns[at]])) < len(columns[at])

    first = next(filter(is_used, range(len(columns))), 0)
    return slice(first, next(filter(is_used, reversed(range(len(columns)))), 0) + 1)


def _row(columns: list[pa.ChunkedArray], at: int) -> Row:
    return [as_text(column[at : at + 1])[0].as_py() or "" for column in columns[:SAMPLE_COLUMNS]]


def _rows_equal_to(row: Row, columns: list[pa.ChunkedArray]) -> Ints:
    rows = np.arange(len(columns[0]))
    for wanted, column in zip(row, columns, strict=False):
        cells = column if len(rows) == len(column) else column.take(rows)
        if cells.type == pa.string():
            same = pc.equal(pc.ascii_trim(cells, " \t\x1a"), wanted.strip()).fill_null(not wanted)
        else:
            same = pc.equal(as_text(cells), wanted).fill_null(False) if wanted else cells.is_null()
        rows = rows[same.to_numpy()]
        if not len(rows):
            break
    return rows


def _footer(
    columns: list[pa.ChunkedArray], tail: Ints, blank: Ints, short: set[int], pattern: Pattern
) -> tuple[int, int]:
    """How many of the last rows are notes, and how many are totals."""
    if len(tail) < 2 or len(columns) < 2 or not pattern.kinds:
        return 0, 0
    window = [column[tail[0] :].take(tail - tail[0]) for column in columns[:SAMPLE_COLUMNS]]
    rows = zip(*(as_text(column).fill_null("").to_pylist() for column in window), strict=True)
    first_gap = blank[blank > tail[-1] - _NOTE_ROWS].min(initial=tail[-1])
    notes = totals = statistics = 0
    for at, cells in reversed(list(zip(tail, rows, strict=True))[1:]):
        if _is_labelled(list(cells), _TOTAL, columns):
            totals, statistics = totals + statistics + 1, 0
        elif _is_labelled(list(cells), _STATISTIC, columns):
            statistics += 1
        elif not statistics and _is_note(list(cells), pattern, apart=at in short or at > first_gap):
            notes += 1
        else:
            break
    return notes, totals


def _is_labelled(row: Row, label: re.Pattern[str], columns: list[pa.ChunkedArray]) -> bool:
    """Whether its first cell is such a label, and not one of its column's categories."""
    at = next((at for at, cell in enumerate(row) if cell.strip()), 0)
    return bool(label.fullmatch(row[at].strip())) and len(_rows_equal_to([row[at]], [columns[at]])) == 1


def _subtotals(columns: list[pa.ChunkedArray], rows: Ints) -> Ints:
    """Positions among `rows` of those labelled as a pivot table labels its subtotals."""
    labels = (pc.match_substring_regex(as_text(column), _SUBTOTAL).fill_null(False) for column in columns[:2])
    return np.flatnonzero(np.any([found.to_numpy()[rows] for found in labels], axis=0))


def _is_note(row: Row, pattern: Pattern, apart: bool) -> bool:
    """A remark, as opposed to a named row whose values are missing."""
    cells = filled(row)
    if not cells or kind_of(cells[0]) in ("number", "date"):
        return False
    values, words = pattern.values_and_words(row)
    if _NOTE.match(cells[0]) or cells[0].endswith(":") or is_comment(row):
        return not values or (apart and len(cells) <= 2 < pattern.width)
    sentence = len(cells) == 1 and len(cells[0].split()) >= 8
    in_place_of_a_number = len(cells) == 1 and words == 1 and 0 in pattern.kinds and bool(row[0])
    return not values and (apart or sentence or in_place_of_a_number)
