"""The numbers that cells of text stand for, under a given decimal mark."""

from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats, Ints
from kmeans_explorer.tables import cells as patterns
from kmeans_explorer.tables.arrow_cells import (
    floats_of,
    holds,
    is_numeric,
    matches,
    seconds_of,
    truths_of,
    without_gaps,
)
from kmeans_explorer.tables.cells import NUMBER_GAPS
from kmeans_explorer.tables.reading.units import Dress, in_one_unit, units_among
from kmeans_explorer.tables.table import DURATION, Column

_PLAIN = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
_LONG = 500
_NO_ROWS: Ints = np.empty(0, np.intp)


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where there is no number
    strays: Ints = field(default_factory=_NO_ROWS.copy)  # rows that hold neither a number nor a usual sign for a gap
    bounds: Ints = field(default_factory=_NO_ROWS.copy)  # rows that hold a limit, such as <0.01 or 90+
    unit: str = ""
    units: tuple[str, ...] = ()  # all that were met
    other_mark: bool = False  # whether some cells make sense only with the other decimal mark


def typed_numbers(cells: pa.ChunkedArray) -> Numbers | None:
    """Of a column whose type says that it holds numbers."""
    if pa.types.is_duration(cells.type):
        return Numbers(seconds_of(cells).to_numpy(), unit=DURATION)
    return Numbers(_finite(cells.cast(pa.float64(), safe=False).to_numpy())) if is_numeric(cells.type) else None


def parse_durations(cells: pa.ChunkedArray) -> Numbers:
    """27:09 and 1:52:22 as seconds."""
    coded = without_gaps(cells, NUMBER_GAPS).dictionary_encode().combine_chunks()
    sign, *parts = pc.extract_regex(coded.dictionary, patterns.CLOCK).flatten()
    figures = (pc.utf8_lpad(pc.replace_substring(part, ",", "."), 1, "0") for part in parts)
    hours, minutes, seconds = (floats_of(part) for part in figures)
    sizes = np.where(matches(sign, "-"), -1, 1) * (3600 * hours + 60 * minutes + seconds)
    values = np.append(sizes, np.nan)[coded.indices.fill_null(len(sizes)).to_numpy()]
    return Numbers(values, np.flatnonzero(np.isnan(values) & truths_of(coded.is_valid())), unit=DURATION)


def parse_numbers(column: Column, decimal: str, strict: bool = False, unit: str | None = None) -> Numbers:
    """`decimal` decides cells such as 1,234. Unless `strict`, those that fit only the other mark are read with that."""
    if column.stored is None and (values := _cast(_with_points(column.cells, decimal))) is not None:
        return Numbers(_finite(values))
    cells = without_gaps(column.cells, NUMBER_GAPS)
    text = _with_points(cells, decimal)
    if column.stored is None and (values := _cast(text)) is not None:
        return Numbers(_finite(values))
    plain = pc.match_substring_regex(text, _PLAIN)
    values = pc.if_else(plain, text, None).cast(pa.float64()).to_numpy().copy()

    # Of the cells that are not plain, each different one is read once.
    rows = np.flatnonzero(truths_of(pc.invert(plain)))
    others = cells.take(rows).dictionary_encode().combine_chunks()
    each = others.indices.to_numpy()
    parts = _Parts(others.dictionary, decimal)
    values[rows] = (np.where(parts.other_mark, np.nan, parts.values) if strict else parts.values)[each]
    dresses, dress_of_other = parts.dresses()
    which = np.zeros(len(values), np.intp)
    which[rows] = dress_of_other[each]
    is_typed = np.ones(len(values), bool)
    if column.stored is not None:  # a workbook's own numbers need no reading
        is_typed = np.isnan(column.stored)
        is_percent = np.array([dress.suffix == "%" for dress in dresses])[which]
        values = np.select([is_typed, is_percent], [values, np.round(100 * column.stored, 12)], column.stored)

    values, unit = in_one_unit(_finite(values), dresses, which, unit)
    is_read = ~np.isnan(values[rows])
    strays = rows[~is_read & ~matches(others.dictionary, patterns.FLAGGED_GAP)[each]]
    other_mark = bool((parts.other_mark[each] & is_read & is_typed[rows]).any())
    return Numbers(values, strays, rows[parts.is_bound[each] & is_read], unit, units_among(dresses), other_mark)


class _Parts:
    """Cells taken apart by the pattern NUMBER."""

    def __init__(self, cells: pa.Array, decimal: str) -> None:
        if matches(cells, "[０-９]").any():
            cells = pc.utf8_normalize(cells, "NFKC")  # full-width digits
        cells = pc.replace_substring_regex(cells, r"^[$€£]\s*-$|^-\s*[$€£]$", "0")  # Excel's accounting zero
        bound, before, digits, exponent, after, *self._dress = pc.extract_regex(cells, patterns.NUMBER).flatten()
        self._before = before
        typed = digits = pc.replace_substring_regex(digits, patterns.THOUSANDS_GAP, "")
        self.other_mark = np.zeros(len(cells), bool)
        for mark, pattern in patterns.GROUPED.items():
            grouped = matches(typed, pattern)
            if mark == decimal:
                grouped &= ~matches(typed, patterns.EITHER_WAY)
            self.other_mark |= grouped if mark == decimal else matches(typed, f"[{mark}][0-9]") & ~grouped
            digits = pc.if_else(grouped, pc.replace_substring(digits, mark, ""), digits)
        plain = pc.binary_join_element_wise(pc.replace_substring(digits, ",", "."), exponent, "")
        sizes = floats_of(pc.if_else(pc.match_substring_regex(plain, _PLAIN), plain, None))
        trailing_minus = matches(after, "[-–]") & matches(digits, "[0-9]$")  # the dash in 12,- stands for no cents
        self.values = np.where(matches(before, "[-−–(]") | trailing_minus, -sizes, sizes)
        self.is_bound = matches(bound, ".") | matches(after, r"\+")

    def dresses(self) -> tuple[list[Dress], Ints]:
        """The different ones, beginning with none at all, and each cell's."""
        space, currency_after, suffix = self._dress
        currency = pc.utf8_trim(self._before, "-−–+( \u00a0\u202f\u2009")
        currency = pc.if_else(pc.equal(currency, ""), currency_after, currency)
        coded = pc.binary_join_element_wise(currency, space, suffix, "|").fill_null("||").dictionary_encode()
        dresses = [Dress.typed(*key.split("|")) for key in coded.dictionary.to_pylist()]
        return [Dress(), *dresses], coded.indices.to_numpy() + 1


def _with_points(cells: pa.ChunkedArray, decimal: str) -> pa.ChunkedArray:
    if decimal == ".":
        return cells
    if holds(cells, "."):  # it may stand between thousands; doubled, it is sure not to pass for plain
        cells = pc.replace_substring(cells, ".", "..")
    return pc.replace_substring(cells, ",", ".") if holds(cells, ",") else cells


def _cast(cells: pa.ChunkedArray) -> Floats | None:
    """The quick way, for numbers as a program writes them."""
    try:
        if len(cells) > _LONG:  # Arrow is slow to fail on a long column
            cells[:_LONG].cast(pa.float64())
        return cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None


def _finite(values: Floats) -> Floats:
    infinite = np.isinf(values)
    return np.where(infinite, np.nan, values) if infinite.any() else values
