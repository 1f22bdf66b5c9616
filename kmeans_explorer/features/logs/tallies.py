"""Arithmetic over the lines of a log, with one result for each customer. No result depends on the lines' order."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats, Ints
from kmeans_explorer.audit import Role, coded_labels
from kmeans_explorer.cache import once_each
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.step import Mask
from kmeans_explorer.tables import Column
from kmeans_explorer.wording import quoted

DIGITS = 12  # of a sum; the others depend on the order of its terms
SAMPLE_LINES = 5_000
MOST_DISAGREEMENT = 0.05  # a few customers move house
NOBODY = ("guest", "anonymous", "unknown", "none", "walk-in", "gast")  # typed where a line has no customer


@dataclass(frozen=True, eq=False)
class Measure:
    name: str
    meaning: str
    values: Floats  # one for each customer
    role: Role = "use"


@dataclass(frozen=True, eq=False)
class Tally:
    owners: Ints  # (lines,) each line's customer; -1 for none
    customers: int

    def count(self, lines: Mask) -> Floats:
        return np.bincount(self._places[lines], minlength=self.customers + 1)[1:].astype(np.float64)

    def sum(self, values: Floats) -> Floats:
        """Gaps add nothing."""
        values = np.where(np.isnan(values), 0, values)
        sizes = self._added(np.abs(values))
        if not np.isfinite(sizes).all():
            raise InputError("The log holds values too large to add up.")
        decimals = DIGITS - np.ceil(np.log10(np.where(sizes > 0, sizes, 1)))
        scales = 10.0 ** decimals.clip(0, 300)
        return np.rint(self._added(values) * scales) / scales + 0.0

    def mean(self, values: Floats) -> Floats:
        present = self.count(~np.isnan(values))
        return self.sum(values) / np.where(present > 0, present, np.nan)

    def latest(self, days: Floats) -> Floats:
        """NaN for a customer with no date."""
        latest = np.full(self.customers + 1, np.nan)
        np.fmax.at(latest, self._places, days)
        return latest[1:]

    def distinct(self, codes: Ints, lines: Mask | bool = True) -> Floats:
        """How many different codes each customer has on these lines. A code of -1 is none."""
        width = int(codes.max(initial=0)) + 1
        pairs = (self._places * width + codes)[lines & (codes >= 0)]
        pairs = np.sort(_without_repeats(pairs))  # an order's lines mostly stand together
        return np.bincount(_without_repeats(pairs) // width, minlength=self.customers + 1)[1:].astype(np.float64)

    def last_lines(self, days: Floats | None) -> Ints:
        """For each customer, a line of their latest day."""
        lines = np.zeros(self.customers + 1, np.intp)
        lines[self._places] = np.arange(len(self.owners))
        if days is not None:
            latest = np.flatnonzero(days == np.append(np.nan, self.latest(days))[self._places])
            lines[self._places[latest]] = latest
        return lines[1:]

    def is_constant(self, column: Column, last_lines: Ints) -> bool:
        """Whether a customer's lines agree far more often than any two lines do."""
        lines = np.arange(0, len(self.owners), 1 + len(self.owners) // SAMPLE_LINES)
        lines = lines[(self.owners[lines] >= 0) & (lines != last_lines[self.owners[lines]])]
        if not len(lines):
            return True
        codes = coded_labels(at_lines(column, np.concatenate([lines, last_lines[self.owners[lines]]])))[1]
        own, latest = np.split(codes, 2)
        by_chance = 1 - np.square(np.bincount(codes + 1) / len(codes)).sum()
        return bool(np.mean(own != latest) <= MOST_DISAGREEMENT * by_chance)

    @cached_property
    def _places(self) -> Ints:
        return self.owners.astype(np.intp) + 1

    def _added(self, values: Floats) -> Floats:
        return np.bincount(self._places, values, self.customers + 1)[1:].astype(np.float64)


@once_each
def tally_by(key: Column) -> Tally:
    """In the order of the identifiers. They count as typed, unless all are whole numbers: 17850.0 is 17850."""
    names, owners = coded_labels(key)
    if nobody := names.filter(pc.is_in(pc.utf8_lower(names), pa.array(NOBODY))).to_pylist():
        names, owners = coded_labels(replace(key, missing_labels=(*key.missing_labels, *nobody)))
    if not len(names):
        raise InputError(f"There are no values in {quoted(key.name)} to group the lines by.")
    tally = Tally(owners, len(names))
    if key.numbers is None:
        return tally
    numbers = key.numbers[tally.last_lines(None)]
    if not ((numbers % 1 == 0) & (np.abs(numbers) < 2**53)).all():
        return tally
    different, places = np.unique(numbers, return_inverse=True)
    return Tally(np.append(places, -1).astype(np.int32)[owners], len(different))


@once_each
def codes_of(column: Column) -> Ints:
    """A number for each different value as typed, and -1 for a gap."""
    return coded_labels(column, sort=False)[1]


def at_lines(column: Column, lines: Ints) -> Column:
    """Chunk by chunk, since Arrow would first copy the whole column into one."""
    order = np.argsort(lines, kind="stable")
    starts = np.cumsum([0, *map(len, column.cells.chunks)])
    shares = np.split(lines[order], lines[order].searchsorted(starts[1:-1]))
    pieces = [chunk.take(own - start) for chunk, own, start in zip(column.cells.chunks, shares, starts, strict=False)]
    cells = pa.chunked_array([pa.concat_arrays(pieces).take(np.argsort(order))])
    numbers, stored = (None if each is None else each[lines] for each in (column.numbers, column.stored))
    taken = replace(column, cells=cells, numbers=numbers, stored=stored)
    return replace(taken, missing=taken.labels().null_count if numbers is None else int(np.isnan(numbers).sum()))


def _without_repeats(values: Ints) -> Ints:
    """Each run of equal values as one."""
    return values[np.append(True, values[1:] != values[:-1])] if len(values) else values
