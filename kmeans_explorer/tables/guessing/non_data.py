"""The rows below a header that cannot be data, whatever their numbers. A row that might be data stays."""

import re

import numpy as np

from kmeans_core import Ints
from kmeans_explorer.tables.arrow_cells import as_text, matches
from kmeans_explorer.tables.file_notes import Reason
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.guessing.pattern import SAMPLE_COLUMNS, filled, unit_share, values_and_words
from kmeans_explorer.tables.layout import Layout

_SUBHEADINGS = 3
_TAIL_ROWS = 100
_MANY_WORDS = 5  # different ones, in place of a row's numbers, are no refusals
_SENTENCE = 4  # words in lower case, of which a name has few
_COMMENT = r"^(?:#+(?:\s|$|\S+\s)|```)"
_NOTE = re.compile(r"(data )?(sources?|notes?|quelle|fuente|legend)\b.*:|[*©†#]\S*\s|\(\d+ rows?|.*:$", re.IGNORECASE)


def non_data_rows(grid: Grid, layout: Layout) -> dict[Reason, Ints]:
    blank = grid.rows_equal_to([""] * len(grid.columns))
    short = np.searchsorted(grid.lines, grid.uneven.get("short", []))
    comments = matches(as_text(grid.columns[0].cells.take(short)), _COMMENT)
    return {
        "blank": blank,
        "repeated names": grid.rows_equal_to(layout.headings) if layout.header_row else blank[:0],
        "units or descriptions": np.arange(_subheadings(grid, layout) if layout.header_row else 0),
        "comments": short[comments],
        "notes": _notes(grid, layout, set(short[-_TAIL_ROWS:].tolist())),
    }


def _subheadings(grid: Grid, layout: Layout) -> int:
    """How many rows of units or longer descriptions follow the names."""
    rows = grid.text(slice(min(_SUBHEADINGS, len(grid.lines) - 1)), SAMPLE_COLUMNS)
    for at, row in rows.items():
        values, words = values_and_words(row, layout.kinds)
        said = {row[column] for column in layout.kinds if column < len(row)}
        only_units = unit_share(row) == 1 and (words > 0 or len(row) > 1)
        # Beside a name, one sign throughout marks values that were withheld: "Leeds, [c], [c]".
        units = only_units or (unit_share(row) > 0.5 and words > 0 and len(said) > 1)
        echoes = sum(map(_echoes, layout.headings, row))
        explains = len(said) >= _MANY_WORDS or 2 * echoes > len(row) or any(cell.endswith("?") for cell in said)
        describes = 2 * words > len(layout.kinds) and (explains or (at > 0 and not row[0]))
        if values or not layout.kinds or not (units or describes):
            return at
    return len(rows)


def _echoes(name: str, cell: str) -> bool:
    return len(name) > 2 and name.casefold().replace(" ", "") in cell.casefold().replace(" ", "")


def _notes(grid: Grid, layout: Layout, short: set[int]) -> Ints:
    """Remarks below the last values, as opposed to named rows whose values are missing."""
    rows = grid.text(slice(-_TAIL_ROWS, None), SAMPLE_COLUMNS)

    def is_marked(at: int) -> bool:
        return 0 < len(cells := filled(rows[at])) <= 2 and bool(_NOTE.match(cells[0]))

    valued = [at for at in rows if values_and_words(rows[at], layout.kinds)[0] and not (at in short and is_marked(at))]
    longest_name = max((len(rows[at][0].split()) for at in valued), default=0)
    notes, apart = [], 0 in layout.kinds  # words in place of a number are set apart, as they are by a blank row
    for at in range(valued[-1] + 1 if valued else len(grid.lines), len(grid.lines)):
        words = rows[at][0].split() if len(filled(rows[at])) <= 1 + (at in short) else []
        is_remark = len(words) > 1 if apart else sum(map(str.islower, words)) >= _SENTENCE
        if is_marked(at) or (is_remark and len(words) > longest_name):
            notes.append(at)
        apart = apart or not filled(rows[at]) or bool(notes)
    return np.array(notes, np.intp)
