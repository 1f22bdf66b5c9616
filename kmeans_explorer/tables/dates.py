"""The days that a column of dates stands for."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats
from kmeans_explorer.tables.arrow_cells import as_text, floats_of, matches
from kmeans_explorer.tables.table import AmbiguityError, Column

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = (
    r"^(?P<first>\d{1,4})(?P<mark>[-/. ])\s*(?P<second>\d{1,2})(?:[-/., ]+(?P<third>\d{1,4}))?"
    r"(?:[t, ]+(?P<hour>\d{1,2})[:.](?P<minute>\d\d)(?:[:.](?P<seconds>\d\d(?:\.\d+)?))?\s*(?P<half>[ap]m)?.*)?$"
)
_MONTH_NAME = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
# Each rewrites one way of typing a date so that _DATE reads it. A month's name gives the mark of day-first dates.
_REWRITES = (
    (r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? ", ""),
    (r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3"),
    (r"^(\d{4})[年년] ?(\d\d?)[月월] ?(\d\d?)[日일]", r"\1-\2-\3"),
    (rf"^{_MONTH_NAME}[- /](\d\d?)(?:st|nd|rd|th)?\b", r"\2.\1"),
    (rf"^(\d{{1,4}})(?:st|nd|rd|th)?[-/. ]*{_MONTH_NAME}[-/., ]*", r"\1.\2."),
)
_LAST_SHORT_YEAR = 68  # as in POSIX, 68 is 2068 and 69 is 1969
_SECONDS_A_DAY = 86_400


def dates_of(column: Column, day_first: bool | None = None) -> Floats:
    """Days since 1970, with the time of day as a fraction. NaN where a cell holds no date."""
    cells = column.cells
    if pa.types.is_timestamp(cells.type) or pa.types.is_date(cells.type):
        return _days_of_typed(cells)
    coded = cells.dictionary_encode().combine_chunks()
    days = _days_of_text(as_text(pa.chunked_array([coded.dictionary])), column.name, day_first)
    return np.append(days, np.nan)[coded.indices.fill_null(len(days)).to_numpy()]


def _days_of_typed(cells: pa.ChunkedArray) -> Floats:
    if getattr(cells.type, "tz", None):
        cells = pc.local_timestamp(cells)
    milliseconds = cells.cast(pa.timestamp("ms"), safe=False).cast(pa.int64())
    return milliseconds.cast(pa.float64(), safe=False).to_numpy() / (1000 * _SECONDS_A_DAY)


def _days_of_text(text: pa.ChunkedArray, name: str, day_first: bool | None) -> Floats:
    try:
        text[:1].cast(pa.timestamp("us"))  # Arrow is slow to fail on a long column
        return _days_of_typed(text.cast(pa.timestamp("us")))
    except pa.ArrowInvalid:
        parts = pc.extract_regex(_in_figures(text), _DATE).combine_chunks()
    field = dict(zip(parts.type.names, parts.flatten(), strict=True))
    first, second, third = (_figures(field[part]) for part in ("first", "second", "third"))
    year_first = first >= 1000
    by_custom = matches(field["mark"], "[.]")  # nobody writes the month first between points
    in_doubt = ~year_first & ~by_custom & ~np.isnan(third)
    if day_first is None:
        day_first = _day_comes_first(first[in_doubt], second[in_doubt], name)
    month_first = in_doubt & (not day_first)

    year = np.where(year_first, first, third)
    year += np.select([year <= _LAST_SHORT_YEAR, year < 100], [2000, 1900])
    month = np.where(month_first, first, second)
    day = np.select([year_first, month_first], [np.nan_to_num(third, nan=1), second], first)
    hour, minute, seconds = (np.nan_to_num(_figures(field[part])) for part in ("hour", "minute", "seconds"))
    hour = np.select([matches(field["half"], "am"), matches(field["half"], "pm")], [hour % 12, hour % 12 + 12], hour)
    return _calendar_days(year, month, day) + (3600 * hour + 60 * minute + seconds) / _SECONDS_A_DAY


def _in_figures(text: pa.ChunkedArray) -> pa.ChunkedArray:
    text = pc.ascii_lower(pc.utf8_trim_whitespace(text))
    for pattern, replacement in _REWRITES:
        text = pc.replace_substring_regex(text, pattern, replacement)
    for number, month in enumerate(_MONTHS, 1):
        text = pc.replace_substring(text, month, str(number))
    return text


def _figures(part: pa.Array) -> Floats:
    return floats_of(pc.if_else(pc.equal(part, ""), None, part))


def _day_comes_first(first: Floats, second: Floats, name: str) -> bool:
    for_day, for_month = np.count_nonzero(first > 12), np.count_nonzero(second > 12)
    if for_day != for_month or (first == second).all():
        return bool(for_day > for_month)
    at = np.argmax(first != second)
    raise AmbiguityError(
        f"In column {name!r}, {first[at]:02.0f}/{second[at]:02.0f} could have the day or the month first, and no other "
        "date tells which. Say which comes first.",
        "day_first",
        {"true": "day first", "false": "month first"},
    )


def _calendar_days(year: Floats, month: Floats, day: Floats) -> Floats:
    months = np.nan_to_num(12 * (year - 1970) + month - 1).astype(np.int64).astype("datetime64[M]")
    start, end = (edge.astype("datetime64[D]").astype(np.int64) for edge in (months, months + 1))
    exists = (year >= 1000) & (month >= 1) & (month <= 12) & (day >= 1) & (day <= end - start)
    return np.where(exists, start + day - 1, np.nan)
