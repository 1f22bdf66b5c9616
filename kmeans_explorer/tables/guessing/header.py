"""Where a table starts and what its columns are called, judged from the first rows of a file or sheet."""

from collections import Counter
from typing import NamedTuple

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import Row, loose_name
from kmeans_explorer.tables.guessing.pattern import (
    Pattern,
    filled,
    has_cells,
    is_comment,
    unit_share,
    usual_length,
    values_and_words,
)
from kmeans_explorer.tables.layout import Layout
from kmeans_explorer.tables.table import Precedent

_ROWS_OF_A_TABLE = 3  # after so many full rows of data, no header is still to come


class _Merit(NamedTuple):
    """A row's claim to be the header, weightiest part first."""

    uncommented: bool
    fits: bool  # the shape of the table, as a title does not
    not_units: bool  # under other names; on its own, "year, count" is a header
    names: int
    paragraph: int  # blank rows above it: export details come before the last of them
    worded: bool  # a line of numbers may stand above the names
    order: int  # the first of equals, but the last of comments


def guess_layout(rows: list[Row], chosen: int | None, precedent: Precedent) -> Layout:
    if chosen and not (chosen <= len(rows) and filled(rows[chosen - 1])):
        raise InputError(f"Row {chosen} holds no column names. Choose another header row, or 0 for none.")
    pattern = Pattern(rows)
    row = (_known_names_row(rows, precedent) or _names_row(rows, pattern)) if chosen is None else chosen
    if not row:
        start = next((at for at, cells in enumerate(rows) if _may_be_data(cells, pattern)), 0)
        return Layout(_aligned([], rows[start:]), 0, start, pattern.kinds)
    names = _with_groups(_uncommented(rows[row - 1], pattern), rows[row - 2] if row > 1 else [])
    return Layout(_aligned(names, rows[row:]), row, row, pattern.kinds)


def _known_names_row(rows: list[Row], precedent: Precedent) -> int:
    known = set(map(loose_name, precedent.numbers + precedent.texts))
    return next((at for at, row in enumerate(rows, 1) if known and known <= set(map(loose_name, row))), 0)


def _names_row(rows: list[Row], pattern: Pattern) -> int:
    """The best of the rows that could be names, from 1; 0 if none could."""
    merits: dict[int, _Merit] = {}
    paragraph = data_rows = 0
    under_data = False
    for at, row in enumerate(rows):
        values, words = values_and_words(row, pattern.kinds)
        follows_figures = not merits and not values and words > 1 and len(set(filled(row))) >= pattern.width
        if not filled(row):
            paragraph, under_data = paragraph + 1, False
        elif (follows_figures or not under_data) and _may_be_names(row, pattern):
            names = _with_groups(row, rows[at - 1] if at else [])
            merits[at + 1] = _Merit(
                uncommented=not is_comment(row),
                fits=len(row) >= min(2, pattern.length) and not any(row[pattern.length :]),
                not_units=at not in merits or unit_share(row) <= 0.5,
                names=len(set(filled(names))) + (not names[0]),
                paragraph=paragraph,
                worded=not values,
                order=at if is_comment(row) else -at,
            )
            if not pattern.kinds and len(filled(row)) + (not row[0]) >= pattern.width and not is_comment(row):
                break  # in a table of text alone, every later row could be names too
        elif len(filled(row)) >= min(3, pattern.width) and not is_comment(row) and values > words:
            data_rows, under_data = data_rows + 1, True
        if data_rows == _ROWS_OF_A_TABLE:
            break
    return max(merits, key=merits.__getitem__, default=0)


def _may_be_names(row: Row, pattern: Pattern) -> bool:
    names = _uncommented(row, pattern)
    if is_comment(row) and len(names) != pattern.length:
        return False
    if len(names) == pattern.length - 1:  # R leaves out the name of its row names
        names = ["", *names]
    if 2 * (len(filled(names)) + (not names[0])) <= pattern.width:
        return False
    values, words = values_and_words(names, pattern.kinds)
    return not pattern.kinds or (words > 0 and words >= values) or pattern.is_axis(names)


def _may_be_data(row: Row, pattern: Pattern) -> bool:
    values, words = values_and_words(row, pattern.kinds)
    return not is_comment(row) and (values > words or 2 * len(filled(row)) > pattern.width)


def _uncommented(row: Row, pattern: Pattern) -> Row:
    """numpy and many instruments write their header as a comment."""
    if row[0] == "#" and len(row) == pattern.length + 1:
        return row[1:]
    return [row[0].removeprefix("# "), *row[1:]] if row[0].startswith("# ") and not row[0].startswith("# of") else row


def _with_groups(names: Row, above: Row) -> Row:
    """In a two-row header, a name that is empty or repeated takes in the group above it."""
    if len(filled(above)) < 2 or is_comment(above) or len(above) < len(names):
        return names
    times, group, joined = Counter(names), "", []
    for name, upper in zip(names, above, strict=False):
        group = upper.strip() or group
        joined.append(upper if not name.strip() else f"{group} {name}".strip() if times[name] > 1 else name)
    return joined


def _aligned(names: Row, below: list[Row]) -> Row:
    """A heading for each column."""
    named = max((at for at, name in enumerate(names, 1) if name.strip()), default=0)
    below = list(filter(has_cells, below))
    length = usual_length([len(row) for row in below])
    full = [row for row in below if len(row) == length]
    one_short = len(names) == named == length - 1 > 0 and any(row[-1].strip() for row in full)
    if one_short and len({row[0] for row in full}) == len(full) > len(below) / 2:  # R's row names never repeat
        return ["", *names]
    return names[:named] + [""] * (max(length, 1) - named)
