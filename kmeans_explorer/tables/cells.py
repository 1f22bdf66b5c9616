"""What one typed cell can be: a gap, a number in any dress, a date or text.

The patterns keep to the syntax that Python's `re` and Arrow's RE2 share, since both run them.
"""

import datetime as dt
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from kmeans_core import Floats, Ints

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#NV", "#WERT!", "#ZAHL!", "<NA>")
_SIGNS = ("", "?", "-", "--", "–", "—", ".", "..", "...", "…", ":", "\\N")
GAPS = frozenset(["NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "NULL", "null", *_SIGNS, *_ERRORS])
# Among words these may be answers ("None"); among numbers they are gaps.
NUMBER_GAPS = GAPS | {"None", "none", "na", "Null", "NAN", "inf", "-inf", "Inf", "-Inf", "Infinity", "-Infinity", "∞"}

_SPACE = "[ \u00a0\u202f\u2009]"
THOUSANDS_GAP = "[ \u00a0\u202f\u2009'’]"
_CURRENCY = (
    r"(?:[A-Z]{0,3}\$|[€£¥￥₹₩₽₺₪₫₱฿₴₦]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|Rs\.?|Fr\.|kr\.?|zł|Kč)"
)
_LETTER = "[A-Za-zµμΩ°º%‰℃℉㎀-㏟а-яА-Я一-鿿]"
# Digits whose commas, or points, can stand between thousands (or lakhs).
_GROUPED = {
    ",": r"[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}(?:\.[0-9]*)?",
    ".": r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?",
}
_SPACED = rf"[0-9]{{1,3}}(?:{THOUSANDS_GAP}[0-9]{{3}})+(?:[.,][0-9]*)?"
_DIGITS = "|".join([r"[0-9]+(?:[.,][0-9]*)?", "[.,][0-9]+", _SPACED, *_GROUPED.values()])

NUMBER = (
    rf"^(?P<bound>(?:[<>]=?|[≤≥]){_SPACE}*)?(?P<before>[-−–+(]?{_SPACE}*(?:{_CURRENCY}{_SPACE}*[-−–(]?)?)"
    rf"(?P<digits>{_DIGITS})(?P<exponent>(?:[eE][-+]?[0-9]+)?)(?P<after>[-–+)]?){_SPACE}*"
    rf"(?:(?P<currency>{_CURRENCY})|(?P<unit>{_LETTER}(?:{_LETTER}|[ /²³]){{0,14}}[23.]?))?\)?"
    r"(?:\*+| ?\[[0-9a-z]{1,3}\])?$"  # a footnote's mark
)
GROUPED = {mark: f"^{pattern}$" for mark, pattern in _GROUPED.items()}
EITHER_WAY = r"^[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234: a little over one, or over a thousand?
# 3 PM, 1st and 12 Jan end in a word, but it is no unit.
NOT_UNITS = re.compile(r"[ap]m|st|nd|rd|th|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|q[23]?", re.IGNORECASE)

_NUMBER = re.compile(NUMBER)
_DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{1,2}:\d\d|\d{4}-\d\d$")

Kind = Literal["blank", "gap", "number", "quantity", "date", "text"]


def kind_of(cell: str) -> Kind:
    cell = cell.strip()
    if cell in NUMBER_GAPS:
        return "gap" if cell else "blank"
    if match := _NUMBER.match(cell):
        return "quantity" if match["unit"] else "number"
    return "date" if _DATE.match(cell) else "text"


def digits_of(cell: str) -> str:
    """The digits and marks of a number, without its sign, currency or unit. Empty for anything else."""
    match = _NUMBER.match(cell.strip())
    return match["digits"] if match else ""


def is_numeric(type: pa.DataType) -> bool:
    return bool(pa.types.is_integer(type) or pa.types.is_floating(type) or pa.types.is_decimal(type))


def as_text(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Cells of any stored type as strings."""
    if cells.type == pa.string():
        return cells
    if pa.types.is_timestamp(cells.type) or pa.types.is_time(cells.type):
        return pc.replace_substring_regex(cells.cast(pa.string()), r"\.0+(Z|[-+]\d+)?$", r"\1")
    try:
        return cells.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, records and raw bytes
        return pa.chunked_array([[None if cell is None else str(cell) for cell in cells.to_pylist()]], pa.string())


def without_gaps(cells: pa.ChunkedArray, gaps: frozenset[str] = GAPS) -> pa.ChunkedArray:
    """Trimmed text, null where it stands for a missing value."""
    text = pc.utf8_trim(cells, " \t\r\n\0\u00a0\u202f\u3000\u200b\ufeff")
    missing = pc.is_in(text, pa.array(gaps, pa.string()))
    return pc.if_else(missing, None, text) if pc.any(missing).as_py() else text


def without_apostrophes(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """A CSV export puts one before text that a spreadsheet would run as a formula."""
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text
    return pc.replace_substring_regex(text, r"^'\s*([-+=@])", r"\1")


def loose_name(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or the apostrophe that a CSV export puts before +/-."""
    return " ".join(unicodedata.normalize("NFC", name.removeprefix("'")).casefold().split())


def plain_layout(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Arrow has several layouts for the same values; the rest of the product needs to know just one."""
    if pa.types.is_dictionary(column.type):
        chunks = [chunk.dictionary_decode() for chunk in column.chunks]
        column = pa.chunked_array(chunks, column.type.value_type)
    if getattr(column.type, "extension_name", "").startswith("pandas."):  # periods and intervals
        return pa.chunked_array([pa.array(column.to_pandas().astype("string"))]).cast(pa.string())
    is_text = column.type in (pa.large_string(), pa.string_view(), pa.null())
    return column.cast(pa.string()) if is_text else column


def offsets_of(text: pa.Array) -> Ints:
    """Where each string starts in the array's data buffer, and where the last ends."""
    return np.frombuffer(text.buffers()[1], np.int32, len(text) + 1, 4 * text.offset)


def bytes_of(text: pa.Array) -> pa.Buffer:
    """All the strings, end to end, without a copy."""
    offsets = offsets_of(text)
    return text.buffers()[2][offsets[0] : offsets[-1]]


def typed_cells(cells: Sequence[Any]) -> tuple[pa.ChunkedArray, Floats | None]:
    """In the cells' own type if they share one; otherwise as text, with the numbers among them."""
    types = set(map(type, cells)) - {type(None)}
    if types and types <= {int, float}:
        numbers = np.array(cells, np.float64)
        gaps = np.isnan(numbers)
        whole = (gaps | ((numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53))).all()
        return pa.chunked_array([pa.array(numbers, mask=gaps).cast(pa.int64() if whole else pa.float64())]), None
    if types == {dt.date, dt.datetime}:  # midnight is read as a date
        cells = [dt.datetime.combine(cell, dt.time()) if type(cell) is dt.date else cell for cell in cells]
        return pa.chunked_array([cells]), None
    if len(types) == 1 and types <= {str, bool, dt.date, dt.datetime, dt.time}:
        return pa.chunked_array([cells]), None
    text = pa.chunked_array([[None if cell is None else cell_text(cell) for cell in cells]], pa.string())
    if not types & {int, float}:
        return text, None
    return text, np.array([cell if type(cell) in (int, float) else np.nan for cell in cells], np.float64)


def cell_text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return "" if cell is None else str(cell)
