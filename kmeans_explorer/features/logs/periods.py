"""The dates of a log, and the day from which they are counted back."""

from datetime import date, timedelta
from typing import Annotated, Self

import numpy as np
from msgspec import Meta, Struct

from kmeans_core import Floats
from kmeans_explorer.audit import summary_of
from kmeans_explorer.cache import cache_of
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.logs.log_notes import OtherPeriod, ReferenceDay
from kmeans_explorer.features.logs.recognising import date_columns
from kmeans_explorer.features.logs.tallies import at_lines
from kmeans_explorer.features.matching import match_column
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import AmbiguityError, Column, Table, dates_of
from kmeans_explorer.wording import quoted

EARLIEST, LATEST = -700_000, 2_900_000  # about the years 50 and 9900
Day = Annotated[int, Meta(ge=EARLIEST, le=LATEST)]  # since 1970

SECONDS_A_DAY = 86_400
SPREADSHEET_1970 = 25_569  # that day's number in a spreadsheet
STRAY_DAYS = 730  # a date that lies so far beyond 99 in 100 of the others was mistyped, or stands for "never"
OTHER_LENGTH = 1.5  # a log this many times as long or as short has other totals for that reason alone
SAMPLE_LINES = 2_000


class Period(Struct, frozen=True):
    """A log's column of dates, and the days that the fitted log covered."""

    column: str
    day_first: bool | None
    first: Day
    last: Day

    @classmethod
    def fit(cls, log: Table) -> Self | None:
        for column in map(log.column, date_columns(log)):
            days = _days_in(column, log.reading.day_first)
            if np.isnan(days).mean() < 0.5:
                return cls(column.name, _day_comes_first(column, days), *_ends(days))
        return None

    def days(self, log: Table) -> Floats:
        """Since 1970. Where a later log cannot tell the day from the month, it is read as the first was."""
        column = match_column(log, self.column)
        try:
            days = _days_in(column, log.reading.day_first)
        except AmbiguityError:
            if self.day_first is None:
                raise
            days = _days_in(column, self.day_first)
        if np.isnan(days).all():
            raise InputError(f"{quoted(column.name)} has to hold dates, but in {log.name} it holds none.")
        return days

    def reference(self, days: Floats) -> int:
        """The day after a log's last. Customers picked out of the fitted log keep its day, and so their clusters."""
        last = _ends(days)[1]
        return 1 + (self.last if self.first <= last <= self.last else last)

    def notes(self, days: Floats) -> list[Note]:
        reference = self.reference(days)
        notes: list[Note] = [ReferenceDay(day_in_words(reference), int(np.isnan(days).sum()))]
        length, fitted_length = reference - _ends(days)[0], self.last + 1 - self.first
        if not 1 / OTHER_LENGTH < length / max(1, fitted_length) < OTHER_LENGTH:
            notes.append(OtherPeriod(length, fitted_length))
        return notes


def day_in_words(day: int) -> str:
    moment = date(1970, 1, 1) + timedelta(day)
    return f"{moment.day} {moment:%B %Y}"


def _ends(days: Floats) -> tuple[int, int]:
    return int(np.fmin.reduce(days) // 1), int(np.fmax.reduce(days) // 1)


def _days_in(column: Column, day_first: bool | None) -> Floats:
    return cache_of(column)(_likely_days, day_first, column=column)


def _likely_days(day_first: bool | None, column: Column) -> Floats:
    days = _all_days(column, day_first)
    first, last = np.fmin.reduce(days), np.fmax.reduce(days)
    if first > EARLIEST and last < min(first + STRAY_DAYS, LATEST):
        return days
    dated = days[(days > EARLIEST) & (days < LATEST)]
    if not len(dated):
        return np.full(len(days), np.nan)
    early, late = np.quantile(dated, [0.01, 0.99], method="lower", overwrite_input=True)
    reach = max(STRAY_DAYS, late - early)
    return np.where((days > max(early - reach, EARLIEST)) & (days < min(late + reach, LATEST)), days, np.nan)


def _all_days(column: Column, day_first: bool | None) -> Floats:
    """Dates may also be kept as numbers: 20240131, a spreadsheet's count of days, or Unix time."""
    summary = summary_of(column)
    if summary is None or column.numbers is None or 1e5 <= summary.median < 1e8:
        return dates_of(column, day_first)
    if summary.median < 1e5:
        return column.numbers - SPREADSHEET_1970
    ticks_a_second = 1000.0 ** (np.log10(summary.median / 1e8) // 3)
    return np.divide(column.numbers, ticks_a_second * SECONDS_A_DAY, dtype=np.float64)


def _day_comes_first(column: Column, days: Floats) -> bool | None:
    """None if the dates read the same either way."""
    lines = np.arange(0, len(days), 1 + len(days) // SAMPLE_LINES)
    sample = at_lines(column, lines)
    day_first, month_first = (np.count_nonzero(dates_of(sample, first) == days[lines]) for first in (True, False))
    return None if day_first == month_first else bool(day_first > month_first)
