"""The numbers that a column of text stands for."""

import re
from collections import Counter
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core import Floats, Ints
from kmeans_explorer.tables.cells import (
    EITHER_WAY,
    GROUPED,
    NOT_UNITS,
    NUMBER,
    NUMBER_GAPS,
    THOUSANDS_GAP,
    kind_of,
    without_gaps,
)
from kmeans_explorer.tables.decimal_mark import Evidence, find_evidence

_PLAIN = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
_STRAY_SHARE = 0.05  # of a column's cells that may be anything at all
_STRAY_WORDS = 3  # different words ("refused", "unknown") that may fill up to half of it
_PROBE = 40  # cells looked at before work on a whole column

_PHONE = re.compile(r"\s*\+[0-9]{9,15}\s*")
_FLAG = re.compile("[bdepu]{1,3}")  # statistical offices' flags: provisional, estimated and so on
_POWERS = {"": 0, "k": 3, "K": 3, "m": 6, "M": 6, "b": 9, "B": 9, "bn": 9, "T": 12, "万": 4, "亿": 8}
_SURELY_POWERS = {"k", "K", "M", "万"}  # without one of these, m may be metres and T tonnes
_NO_ROWS: Ints = np.empty(0, np.intp)


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where there is no number
    evidence: Evidence
    strays: Ints = field(default_factory=_NO_ROWS.copy)  # rows that hold neither a number nor a usual sign for a gap
    bounds: Ints = field(default_factory=_NO_ROWS.copy)  # rows that hold a limit, such as <0.01 or 90+
    unit: str = ""


def parse_numbers(
    cells: pa.ChunkedArray, decimal: str | None, stored: Floats | None = None, known: bool = False
) -> Numbers | None:
    """None unless the column holds numbers.

    Most cells can be read in one way only. For those such as 1,234, `decimal` decides; without it the column's own
    evidence does. Cells with a number in `stored` need no reading.
    """
    if stored is not None:
        cells = pc.if_else(pa.array(np.isnan(stored)), cells, None)
    first = [cell for cell in cells[:_PROBE].to_pylist() if cell]
    if not known and first and all(map(_PHONE.fullmatch, first)):
        return None
    values = _cast(cells)
    if values is None:
        cells = without_gaps(cells, NUMBER_GAPS)
        if stored is None and not known and not _looks_numeric(cells.drop_null()):
            return None
    evidence = find_evidence(cells, first)
    decimal = decimal or evidence.mark or "."
    strays = bounds = _NO_ROWS
    if values is None or (decimal == "," and _holds(cells, ".")):
        values, bounds = _parse(cells, decimal, bare=0 if stored is None else int(np.isfinite(stored).sum()))
        strays = np.flatnonzero(np.isnan(values) & cells.is_valid().to_numpy())
    if stored is not None:
        values = np.where(np.isnan(stored), values, stored)
    values = finite(values)
    found = len(values) - int(np.count_nonzero(np.isnan(values)))
    bands = 2 * len(bounds) > found  # <=50K and >50K are categories
    if not ((found or not len(strays)) if known else _outnumber(found, cells, strays) and not bands):
        return None
    return Numbers(values, evidence, strays, bounds, _unit_of(first))


def _unit_of(cells: list[str]) -> str:
    found = (re.match(NUMBER, cell.strip()) for cell in cells)
    units = Counter(_singular(m["unit"] or m["currency"] or m["before"].strip("-−–+( ")) for m in found if m)
    unit = units.most_common(1)[0][0] if units else ""
    return "" if unit in _SURELY_POWERS or _FLAG.fullmatch(unit) else unit


def finite(values: Floats) -> Floats:
    infinite = np.isinf(values)
    return np.where(infinite, np.nan, values) if infinite.any() else values


def _cast(cells: pa.ChunkedArray) -> Floats | None:
    """The quick way, for numbers as a program writes them."""
    try:
        cells[:_PROBE].cast(pa.float64())  # Arrow is slow to fail on a long column
        return cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None


def _holds(cells: pa.ChunkedArray, text: str) -> bool:
    return bool(pc.any(pc.match_substring(cells, text)).as_py())


def _looks_numeric(present: pa.ChunkedArray) -> bool:
    spread = present.take(np.arange(0, len(present), max(1, len(present) // _PROBE))).to_pylist()
    return 4 * sum(kind_of(cell) in ("number", "quantity") for cell in spread) > len(spread)


def _outnumber(found: int, cells: pa.ChunkedArray, strays: Ints) -> bool:
    if found <= len(strays):
        return False
    if len(strays) <= max(1, _STRAY_SHARE * (found + len(strays))):
        return True
    words = cells.take(strays).unique()
    return len(words) <= _STRAY_WORDS and not any(re.search(r"\d", word) for word in words.to_pylist())


def _parse(cells: pa.ChunkedArray, decimal: str, bare: int) -> tuple[Floats, Ints]:
    """The numbers, and the rows that hold a limit. Of the cells that are not plain, each different one is read once."""
    # Beside decimal commas a point may stand between thousands. Doubled, it is sure to fail the quick way.
    text = cells if decimal == "." else pc.replace_substring(pc.replace_substring(cells, ".", ".."), ",", ".")
    if (values := _cast(text)) is not None:
        return values, _NO_ROWS
    plain = pc.match_substring_regex(text, _PLAIN)
    values = pc.if_else(plain, text, None).cast(pa.float64()).to_numpy().copy()
    rows = np.flatnonzero(pc.invert(plain).fill_null(False).to_numpy())
    others = cells.take(rows).combine_chunks().dictionary_encode()
    which = others.indices.to_numpy()
    dressed, units, is_bound = _undress(others.dictionary, decimal)
    bare += len(cells) - cells.null_count - len(rows)
    values[rows] = dressed[which] * _unit_factors(units.take(which), bare)
    return values, rows[is_bound[which] & ~np.isnan(values[rows])]


def _undress(cells: pa.Array, decimal: str) -> tuple[Floats, pa.Array, NDArray[np.bool_]]:
    """Each cell's number, the unit after it, and whether it is a limit."""
    if pc.any(pc.match_substring_regex(cells, "[０-９]")).as_py():
        cells = pc.utf8_normalize(cells, "NFKC")  # full-width digits
    cells = pc.replace_substring_regex(cells, r"^[$€£]\s*-$|^-\s*[$€£]$", "0")  # Excel's accounting zero
    bound, before, digits, exponent, after, _, unit = pc.extract_regex(cells, NUMBER).flatten()
    digits = pc.replace_substring_regex(digits, THOUSANDS_GAP, "")
    for mark, pattern in GROUPED.items():
        grouped = pc.match_substring_regex(digits, pattern)
        if mark == decimal:
            grouped = pc.and_not(grouped, pc.match_substring_regex(digits, EITHER_WAY))
        digits = pc.if_else(grouped, pc.replace_substring(digits, mark, ""), digits)
    plain = pc.binary_join_element_wise(pc.replace_substring(digits, ",", "."), exponent, "")
    size = pc.if_else(pc.match_substring_regex(plain, _PLAIN), plain, None).cast(pa.float64())
    # The dash in 12,- stands for no cents.
    trailing_minus = pc.and_(pc.match_substring_regex(after, "[-–]"), pc.match_substring_regex(digits, "[0-9]$"))
    negative = pc.or_(pc.match_substring_regex(before, "[-−–(]"), trailing_minus)
    is_bound = pc.or_(pc.not_equal(bound, ""), pc.equal(after, "+")).fill_null(False)
    numbers = pc.if_else(negative, pc.negate(size), size)
    return numbers.to_numpy(zero_copy_only=False), unit.fill_null(""), is_bound.to_numpy(zero_copy_only=False)


def _unit_factors(units: pa.Array, bare: int) -> Floats:
    """What to multiply each cell by: 1,000 for 1.2K beside 950, and NaN for a stray, such as grams among kilograms."""
    coded = units.dictionary_encode()
    which = coded.indices.to_numpy()
    names = [_singular(unit) for unit in coded.dictionary.to_pylist()]
    present = {*names, ""} if bare else set(names)
    if len(present) > 1 and present <= _POWERS.keys() and present & _SURELY_POWERS:
        return np.array([10.0 ** _POWERS[name] for name in names])[which]
    counts = Counter({"": bare})
    for name, count in zip(names, np.bincount(which), strict=True):
        counts["" if _FLAG.fullmatch(name) else name] += count
    usual = counts.most_common(1)[0][0]
    fits = [not name or (name == usual and not NOT_UNITS.fullmatch(name)) for name in names]
    flags = [not usual and bool(_FLAG.fullmatch(name)) for name in names]
    return np.where(np.logical_or(fits, flags), 1, np.nan)[which]


def _singular(unit: str) -> str:
    unit = unit.strip(" .")
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit
