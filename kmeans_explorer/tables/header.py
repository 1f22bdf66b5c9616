"""Where a table starts and what its columns are called, judged from the first rows of a file or sheet."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.rows import Pattern, Row, filled, is_comment, unit_share

HEAD_ROWS = 1000  # the table must start within these
_ROWS_OF_A_TABLE = 3  # after so many full rows of data, no header is still to come
_SUBHEADINGS = 3


@dataclass(frozen=True)
class Header:
    headings: Row  # empty when the file has none
    row: int  # of the headings, from 1; 0 when there are none
    start: int  # how many rows lie above the data


class _Merit(NamedTuple):
    """A row's claim to be the header, weightiest part first."""

    uncommented: bool
    fits: bool  # the shape of the table, as a title does not
    not_units: bool  # under other names; on its own, "year, count" is a header
    names: int
    paragraph: int  # blank rows above it: export details come before the last of them
    order: int  # the first of equals, but the last of comments


def find_header(rows: list[Row], pattern: Pattern, chosen: int | None) -> Header:
    if chosen and not (0 < chosen <= len(rows) and filled(rows[chosen - 1])):
        raise InputError(f"Row {chosen} holds no column names. Choose another header row, or 0 for none.")
    row = _names_row(rows, pattern) if chosen is None else chosen
    if not row:
        return Header([], 0, next((at for at, cells in enumerate(rows) if _may_be_data(cells, pattern)), 0))
    start = row
    while start < min(row + _SUBHEADINGS, len(rows) - 1) and _is_subheading(rows[start], pattern, start > row):
        start += 1
    names = _uncommented(rows[row - 1], pattern)
    return Header(_with_groups(names, rows[row - 2]) if row > 1 else names, row, start)


def unique_names(headings: Row) -> list[str]:
    stems = [" ".join(heading.split()) for heading in headings]
    taken, names = set(stems), []
    copies: Counter[str] = Counter()
    for at, typed in enumerate(stems, 1):
        name = stem = typed or f"Column {at}"
        if not typed or copies[stem]:
            while name in taken:
                copies[stem] += 1
                name = f"{stem} ({copies[stem]})"
        copies[stem] = copies[stem] or 1
        taken.add(name)
        names.append(name)
    return names


def _names_row(rows: list[Row], pattern: Pattern) -> int:
    """The best of the rows that could be names, from 1; 0 if none could."""
    merits: dict[int, _Merit] = {}
    paragraph = data_rows = 0
    under_data = False
    for at, row in enumerate(rows):
        if not filled(row):
            paragraph, under_data = paragraph + 1, False
        elif not under_data and _may_be_names(row, pattern):
            names = _with_groups(row, rows[at - 1] if at else [])
            merits[at + 1] = _Merit(
                uncommented=not is_comment(row),
                fits=len(row) >= min(2, pattern.length) and not any(row[pattern.length :]),
                not_units=at not in merits or unit_share(row) <= 0.5,
                names=len(set(filled(names))) + (not names[0]),
                paragraph=paragraph,
                order=at if is_comment(row) else -at,
            )
            if not pattern.kinds and len(filled(row)) + (not row[0]) >= pattern.width and not is_comment(row):
                break  # in a table of text alone, every later row could be names too
        elif len(filled(row)) >= min(3, pattern.width) and not is_comment(row):
            values, words = pattern.values_and_words(row)
            if values > words:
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
    values, words = pattern.values_and_words(names)
    if not pattern.kinds or (words > 0 and words >= values):
        return True
    return pattern.is_axis(names)


def _may_be_data(row: Row, pattern: Pattern) -> bool:
    values, words = pattern.values_and_words(row)
    return not is_comment(row) and (values > words or 2 * len(filled(row)) > pattern.width)


def _is_subheading(row: Row, pattern: Pattern, follows_one: bool) -> bool:
    """Units, or longer descriptions, under the names."""
    values, words = pattern.values_and_words(row)
    if values or not pattern.kinds:
        return False
    if unit_share(row) == 1:
        return pattern.width > 1 or words == 1
    described = words == len(pattern.kinds) > 1 and len({row[at] for at in pattern.kinds}) > 1
    described |= follows_one and words > max(1, len(pattern.kinds) / 2)
    return described or (words > 0 and unit_share(row) > 0.5)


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
