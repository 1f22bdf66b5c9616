"""The rows below a header that cannot be data, whatever their numbers. A row that might be data stays."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Ints
from kmeans_explorer.tables.cells import Row, as_text
from kmeans_explorer.tables.file_notes import Reason
from kmeans_explorer.tables.grid import Grid
from kmeans_explorer.tables.guessing.pattern import SAMPLE_COLUMNS, filled, unit_share, values_and_words
from kmeans_explorer.tables.layout import Layout

_SUBHEADINGS = 3
_TAIL_ROWS = 100
_MANY_WORDS = 5  # different ones, in place of a row's numbers, are no refusals
_SENTENCE = 6  # words
_COMMENT = r"^(?:#+(?:\s|$|\S+\s)|```)"
_NOTE = re.compile(r"(data )?(sources?|notes?|quelle|fuente|legend)\b.*:|[*©†#]\S*\s|\(\d+ rows?|.*:$", re.IGNORECASE)


def non_data_rows(grid: Grid, layout: Layout) -> dict[Reason, Ints]:
    blank = rows_equal_to([""] * len(grid.columns), grid)
    short = np.searchsorted(grid.lines, grid.uneven.get("short", []))
    comments = pc.match_substring_regex(as_text(grid.columns[0].cells.take(short)), _COMMENT)
    return {
        "blank": blank,
        "repeated names": rows_equal_to(layout.headings, grid) if layout.header_row else blank[:0],
        "units or descriptions": np.arange(_subheadings(grid, layout) if layout.header_row else 0),
        "comments": short[comments.to_numpy()],
        "notes": _notes(grid, layout, set(short[-_TAIL_ROWS:].tolist())),
    }


def rows_equal_to(row: Row, grid: Grid) -> Ints:
    rows = np.arange(len(grid.lines))
    for wanted, column in zip(row, grid.columns, strict=False):
        cells = column.cells if len(rows) == len(grid.lines) else column.cells.take(rows)
        rows = rows[cells_equal_to(wanted, cells)]
        if not len(rows):
            break
    return rows


def cells_equal_to(wanted: str, cells: pa.ChunkedArray) -> np.ndarray:
    if not wanted and cells.type != pa.string():
        return cells.is_null().to_numpy()
    return pc.equal(pc.ascii_trim(as_text(cells), " \t\x1a"), wanted.strip()).fill_null(not wanted).to_numpy()


def _subheadings(grid: Grid, layout: Layout) -> int:
    """How many rows of units or longer descriptions follow the names."""
    rows = grid.text(slice(_SUBHEADINGS + 1), SAMPLE_COLUMNS)[:-1]
    for at, row in enumerate(rows):
        values, words = values_and_words(row, layout.kinds)
        said = {row[column] for column in layout.kinds if column < len(row)}
        units = unit_share(row) > 0.5 and (words > 0 or (unit_share(row) == 1 and len(row) > 1))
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
    first = max(0, len(grid.lines) - _TAIL_ROWS)
    rows = dict(enumerate(grid.text(slice(first, None), SAMPLE_COLUMNS), first))

    def may_be_note(at: int) -> bool:
        cells, has_values = filled(rows[at]), values_and_words(rows[at], layout.kinds)[0]
        return not has_values or (at in short and len(cells) <= 2 and bool(_NOTE.match(cells[0])))

    last_values = next((at for at in reversed(rows) if not may_be_note(at)), len(grid.lines))
    longest = max((len(rows[at][0].split()) for at in rows if at <= last_values), default=0)
    notes, apart = [], 0 in layout.kinds  # words in place of a number are set apart as a blank row sets them
    for at in range(last_values + 1, len(grid.lines)):
        cells = filled(rows[at])
        words = len(cells[0].split()) if cells else 0
        is_wordy = words > longest and words >= (2 if apart else _SENTENCE) and len(cells) <= 1 + (at in short)
        if cells and (_NOTE.match(cells[0]) or is_wordy):
            notes.append(at)
        apart = apart or not cells or bool(notes)
    return np.array(notes, np.intp)
