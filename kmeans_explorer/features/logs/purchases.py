"""Recency, frequency and monetary value (Hughes, 1994): the usual measures of a customer in a log."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Self

import numpy as np
from msgspec import Struct

from kmeans_core import Floats, Ints
from kmeans_explorer.features.encoded import NumberColumn
from kmeans_explorer.features.logs.log_notes import Returns
from kmeans_explorer.features.logs.periods import SECONDS_A_DAY, Period, day_in_words
from kmeans_explorer.features.logs.recognising import amount_columns, order_column
from kmeans_explorer.features.logs.tallies import Measure, Tally, codes_of, tally_by
from kmeans_explorer.features.matching import match_column
from kmeans_explorer.features.step import Mask
from kmeans_explorer.notes import Note
from kmeans_explorer.tables import Table


class Spending(Struct, frozen=True):
    """The columns that say how much a line was for."""

    columns: tuple[NumberColumn, ...]  # the quantity, the money, or both in that order
    name: str  # of the measure
    multiplied: bool  # the money is the price of one
    returns: bool  # a line below zero is one; not so in a bank statement, where most are

    def __post_init__(self) -> None:
        if not 1 + self.multiplied <= len(self.columns) <= 2:
            raise ValueError("spending should name a quantity, an amount or both")

    @classmethod
    def fit(cls, log: Table, key: str) -> Self | None:
        quantity, money, multiplied = amount_columns(log, key)
        if not (columns := tuple(NumberColumn.fit(log.column(name)) for name in (quantity, money) if name)):
            return None
        negative = _below_zero([column.numbers(log.column(column.name), log) for column in columns])
        return cls(columns, "Amount spent" if money else "Quantity bought", multiplied, bool(negative.mean() < 0.5))

    @property
    def formula(self) -> str:
        return " times ".join(column.name for column in (self.columns if self.multiplied else self.columns[-1:]))

    def by_line(self, log: Table) -> tuple[Floats, Mask]:
        """Each line's amount, and whether it is a return."""
        values = [column.numbers(match_column(log, column.name), log) for column in self.columns]
        with np.errstate(over="ignore"):  # the sums are checked
            amounts = values[0] * values[1] if self.multiplied else values[-1].copy()
        returned = _below_zero(values) & self.returns
        amounts[returned] = -np.abs(amounts[returned])
        return amounts, returned


class Purchases(Struct, frozen=True):
    """A log may lack any of these."""

    period: Period | None
    order: str | None  # the column of order numbers
    spending: Spending | None

    @classmethod
    def fit(cls, log: Table, key: str) -> Self:
        order = order_column(log, key)
        with ThreadPoolExecutor() as pool:  # each of these goes through every line, and is kept for later
            period = pool.submit(Period.fit, log)
            pool.submit(tally_by, log.column(key))
            if order:
                pool.submit(codes_of, log.column(order))
            return cls(period.result(), order, Spending.fit(log, key))

    @property
    def numbers(self) -> tuple[NumberColumn, ...]:
        return self.spending.columns if self.spending else ()

    @property
    def sources(self) -> list[str]:
        """The log's columns that it reads."""
        names = [self.period.column if self.period else None, self.order, *(column.name for column in self.numbers)]
        return [name for name in names if name]

    def days(self, log: Table) -> Floats | None:
        return self.period.days(log) if self.period else None

    def measured(self, log: Table, tally: Tally) -> tuple[list[Measure], Ints, list[Note]]:
        """The measures, the customers who have only returns, and how the lines were treated."""
        amounts, returned = self.spending.by_line(log) if self.spending else (None, np.zeros(log.rows, bool))
        days, bought = self.days(log), ~returned
        notes: list[Note] = [Returns(count)] if (count := int(tally.count(returned).sum())) else []
        measures = [self._frequency(log, tally, bought)]
        if self.period and days is not None:
            reference = self.period.reference(days)
            since = reference - np.floor(tally.latest(np.where(bought, days, np.nan)))
            name = f"Days since last {'purchase' if self.spending else 'event'}"
            measures.insert(0, Measure(name, f"From {self.period.column} to {day_in_words(reference)}", since))
            notes += self.period.notes(days)
        if self.spending and amounts is not None:
            less = ", less returns" if returned.any() else ""
            measures.append(
                Measure(self.spending.name, f"The sum of {self.spending.formula}{less}", tally.sum(amounts))
            )
        return measures, np.flatnonzero(tally.count(bought) == 0), notes

    def in_full(self) -> Iterator[str]:
        if self.period:
            yield f"Days were counted back from the day after the log's last {self.period.column}."
        name, meaning = self._frequency_words()
        yield f"{name} is the {meaning}."
        if self.spending:
            yield f"{self.spending.name} is the sum of {self.spending.formula}."
        if self.spending and self.spending.returns:
            yield "A line below zero was taken for a return, which lowers that sum and is not a purchase."

    def _frequency(self, log: Table, tally: Tally, bought: Mask) -> Measure:
        name, meaning = self._frequency_words()
        if self.order:
            orders = codes_of(match_column(log, self.order))
        elif self.period and self.spending:
            days = self.period.days(log)
            orders = np.nan_to_num(np.rint((days - np.nanmin(days)) * SECONDS_A_DAY), nan=-1).astype(np.int64)
        else:
            return Measure(name, f"The {meaning}", tally.count(bought))
        unnumbered = tally.count(bought & (orders < 0))
        return Measure(name, f"The {meaning}", tally.distinct(orders, bought) + unnumbered)

    def _frequency_words(self) -> tuple[str, str]:
        if self.order:
            return "Orders" if self.spending else "Visits", f"number of different values of {self.order}"
        if self.period and self.spending:
            return "Orders", f"number of different values of {self.period.column}"
        return "Events" if self.period else "Lines", "number of lines"


def _below_zero(values: list[Floats]) -> Mask:
    return (values[0] < 0) | (values[-1] < 0)
