"""The numbers that a column of text stands for."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core.arrays import Floats, Ints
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

PLAIN = r"^[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?$"
STRAY_SHARE = 0.05  # of a column's cells that may be anything at all
STRAY_WORDS = 3  # different words ("refused", "unknown") that may fill up to half of it
PROBE = 40  # cells looked at before work on a whole column

_PHONE = re.compile(r"\s*\+[0-9]{9,15}\s*")
_FLAG = re.compile("[bdepu]{1,3}")  # statistical offices' flags: provisional, estimated and so on
NO_ROWS = np.empty(0, np.intp)


@dataclass(frozen=True)
class Numbers:
    values: Floats  # NaN where there is no number
    strays: Ints  # the rows that hold something other than a number or a usual sign for a gap
    evidence: Evidence


def parse_numbers(cells: pa.ChunkedArray, decimal: str | None, stored: Floats | None = None) -> Numbers | None:
    """None unless the column holds numbers.

    Most cells can be read in one way only. For those such as 1,234, `decimal` decides; without it the column's own
    evidence does. Cells with a number in `stored` need no reading.
    """
    if stored is not None:
        cells = pc.if_else(pa.array(np.isnan(stored)), cells, None)
    first = [cell for cell in cells[:PROBE].to_pylist() if cell]
    if first and all(map(_PHONE.fullmatch, first)):
        return None
    values = _cast(cells)
    if values is None:
        cells = without_gaps(cells, NUMBER_GAPS)
        if stored is None and not _looks_numeric(cells.drop_null()):
            return None
    evidence = find_evidence(cells, first)
    decimal = decimal or evidence.mark or "."
    strays = NO_ROWS
    if values is None or (decimal == "," and _holds(cells, ".")):
        values = _parse(cells, decimal, bare=0 if stored is None else int(np.isfinite(stored).sum()))
        strays = np.flatnonzero(np.isnan(values) & cells.is_valid().to_numpy())
    if stored is not None:
        values = np.where(np.isnan(stored), values, stored)
    values = finite(values)
    found = len(values) - int(np.count_nonzero(np.isnan(values)))
    return Numbers(values, strays, evidence) if _outnumber(found, cells, strays) else None


def finite(values: Floats) -> Floats:
    infinite = np.isinf(values)
    return np.where(infinite, np.nan, values) if infinite.any() else values


def _cast(cells: pa.ChunkedArray) -> Floats | None:
    """The quick way, for numbers as a program writes them."""
    try:
        cells[:PROBE].cast(pa.float64())  # Arrow is slow to fail on a long column
        return cells.cast(pa.float64()).to_numpy()
    except pa.ArrowInvalid:
        return None


def _holds(cells: pa.ChunkedArray, text: str) -> bool:
    return bool(pc.any(pc.match_substring(cells, text)).as_py())


def _looks_numeric(present: pa.ChunkedArray) -> bool:
    spread = present.take(np.arange(0, len(present), max(1, len(present) // PROBE))).to_pylist()
    return 4 * sum(kind_of(cell) in ("number", "quantity") for cell in spread) > len(spread)


def _outnumber(found: int, cells: pa.ChunkedArray, strays: Ints) -> bool:
    if found <= len(strays):
        return False
    if len(strays) <= max(1, STRAY_SHARE * (found + len(strays))):
        return True
    words = cells.take(strays).unique()
    return len(words) <= STRAY_WORDS and not any(re.search(r"\d", word) for word in words.to_pylist())


def _parse(cells: pa.ChunkedArray, decimal: str, bare: int) -> Floats:
    """Read plain numbers the quick way, and each different one of the other cells once."""
    # Beside decimal commas a point may stand between thousands. Doubled, it is sure to fail the quick way.
    text = cells if decimal == "." else pc.replace_substring(pc.replace_substring(cells, ".", ".."), ",", ".")
    if (values := _cast(text)) is not None:
        return values
    plain = pc.match_substring_regex(text, PLAIN)
    values = pc.if_else(plain, text, None).cast(pa.float64()).to_numpy().copy()
    rows = np.flatnonzero(pc.invert(plain).fill_null(False).to_numpy())
    others = cells.take(rows).combine_chunks().dictionary_encode()
    which = others.indices.to_numpy()
    dressed, units = _undress(others.dictionary, decimal)
    bare += len(cells) - cells.null_count - len(rows)
    values[rows] = np.where(_fitting_units(units.take(which), bare), dressed[which], np.nan)
    return values


def _undress(cells: pa.Array, decimal: str) -> tuple[Floats, pa.Array]:
    """Each cell's number, and the unit after it."""
    if pc.any(pc.match_substring_regex(cells, "[０-９]")).as_py():
        cells = pc.utf8_normalize(cells, "NFKC")  # full-width digits
    cells = pc.replace_substring_regex(cells, r"^[$€£]\s*-$|^-\s*[$€£]$", "0")  # Excel's accounting zero
    before, digits, exponent, after, _, unit = pc.extract_regex(cells, NUMBER).flatten()
    digits = pc.replace_substring_regex(digits, THOUSANDS_GAP, "")
    for mark, pattern in GROUPED.items():
        grouped = pc.match_substring_regex(digits, pattern)
        if mark == decimal:
            grouped = pc.and_not(grouped, pc.match_substring_regex(digits, EITHER_WAY))
        digits = pc.if_else(grouped, pc.replace_substring(digits, mark, ""), digits)
    plain = pc.binary_join_element_wise(pc.replace_substring(digits, ",", "."), exponent, "")
    size = pc.if_else(pc.match_substring_regex(plain, PLAIN), plain, None).cast(pa.float64())
    negative = pc.or_(pc.match_substring_regex(before, "[-−–(]"), pc.equal(after, "-"))
    return pc.if_else(negative, pc.negate(size), size).to_numpy(zero_copy_only=False), unit.fill_null("")


def _fitting_units(units: pa.Array, bare: int) -> NDArray[np.bool_]:
    """Which cells have no unit or the column's own. A 5k among bare numbers, or grams among kilograms, is a stray."""
    coded = units.dictionary_encode()
    which = coded.indices.to_numpy()
    names = [_singular(unit) for unit in coded.dictionary.to_pylist()]
    counts = Counter({"": bare})
    for name, count in zip(names, np.bincount(which), strict=True):
        counts[name] += count
    usual = counts.most_common(1)[0][0]
    fits = [not name or (name == usual and not NOT_UNITS.fullmatch(name)) for name in names]
    flags = [not usual and bool(_FLAG.fullmatch(name)) for name in names]
    return np.logical_or(fits, flags)[which]


def _singular(unit: str) -> str:
    unit = unit.strip(" .")
    return unit.lower().removesuffix("s") if len(unit) > 2 else unit
