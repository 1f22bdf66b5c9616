"""What one typed cell can be: a gap, a number in any dress, a date or text.

The patterns keep to the syntax that Python's `re` and Arrow's RE2 share, since both run them.
"""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core import Ints

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#NV", "#WERT!", "#ZAHL!", "<NA>")
_SIGNS = ("", "?", "-", "--", "–", "—", ".", "..", "...", "…", ":", "\\N")
GAPS = frozenset(["NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "NULL", "null", *_SIGNS, *_ERRORS])
# Among words these may be answers ("None"); among numbers they are gaps.
NUMBER_GAPS = GAPS | {"None", "none", "na", "Null", "NAN", "inf", "-inf", "Inf", "-Inf", "Infinity", "-Infinity", "∞"}

_BLANKS = " \t\r\n\0\x1a\u00a0\u202f\u3000\u200b\ufeff"
_SPACE = "[ \u00a0\u202f\u2009]"
THOUSANDS_GAP = "[ \u00a0\u202f\u2009'’]"
CURRENCY = (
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
    rf"^(?P<bound>(?:[<>]=?|[≤≥]){_SPACE}*)?(?P<before>[-−–+(]?{_SPACE}*(?:{CURRENCY}{_SPACE}*[-−–(]?)?)"
    rf"(?P<digits>{_DIGITS})(?P<exponent>(?:[eE][-+]?[0-9]+)?)(?P<after>[-–+)]?)(?P<space>{_SPACE}*)"
    rf"(?:(?P<currency>{CURRENCY})|(?P<unit>{_LETTER}(?:{_LETTER}|[ /²³]){{0,14}}[23.]?))?\)?"
    r"(?:\*+| ?\[[0-9a-z]{1,3}\]| ?\([a-z]{1,3}\)| ?[@|][A-Z])?$"  # a footnote's mark, or a flag
)
GROUPED = {mark: f"^{pattern}$" for mark, pattern in _GROUPED.items()}
EITHER_WAY = r"^[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234: a little over one, or over a thousand?
# Statistical offices put flags after a number (353 i), or after their sign for a gap (: @C).
FLAG = "[bcdefinprsuz]{1,4}"
FLAGGED_GAP = r"^: ?[@|]?[A-Za-z]{1,4}$"
CLOCK = r"^(?P<sign>-?)(?:(?P<hours>[0-9]+):)?(?P<minutes>[0-9]+):(?P<seconds>[0-5][0-9](?:[.,][0-9]+)?)$"
DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{4}-\d\d$|\d\d?[- ][A-Za-z]{3,9}[- ]\d\d|\w{3,9} \d\d?, \d{4}")

PLAIN = re.compile(r"-?[0-9]+[.,]?[0-9]*")
_NUMBER = re.compile(NUMBER)
_TIME = re.compile(r"\d+:\d\d")
_FLAGGED_GAP = re.compile(FLAGGED_GAP)

Kind = Literal["blank", "gap", "number", "quantity", "date", "text"]
Row = list[str]


def kind_of(cell: str) -> Kind:
    cell = cell.strip()
    if cell in NUMBER_GAPS or _FLAGGED_GAP.match(cell):
        return "gap" if cell else "blank"
    if PLAIN.fullmatch(cell):  # as most are, and far quicker to tell
        return "number"
    if match := _NUMBER.match(cell):
        is_flag = match["space"] and re.fullmatch(FLAG, match["unit"] or "")
        return "quantity" if match["unit"] and not is_flag else "number"
    return "date" if DATE.match(cell) or _TIME.match(cell) else "text"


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
    if pa.types.is_boolean(cells.type):
        return pc.if_else(cells, "TRUE", "FALSE")
    if pa.types.is_duration(cells.type):
        coded = cells.dictionary_encode().combine_chunks()
        times = [clock_text(seconds) for seconds in seconds_of(coded.dictionary).to_pylist()]
        return pa.chunked_array([pa.array(times, pa.string()).take(coded.indices)])
    if pa.types.is_timestamp(cells.type) or pa.types.is_time(cells.type):
        return pc.replace_substring_regex(cells.cast(pa.string()), r"\.0+(Z|[-+]\d+)?$", r"\1")
    try:
        return cells.cast(pa.string())
    except (pa.ArrowNotImplementedError, pa.ArrowInvalid):  # lists, records and raw bytes
        return pa.chunked_array([[None if cell is None else str(cell) for cell in cells.to_pylist()]], pa.string())


def seconds_of(durations: pa.ChunkedArray) -> pa.ChunkedArray:
    ticks = durations.cast(pa.int64()).cast(pa.float64(), safe=False)
    return pc.divide(ticks, {"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9}[durations.type.unit])


def clock_text(seconds: float) -> str:
    """Such as 31:00:00 or 0:01:05.25."""
    minutes, rest = divmod(round(abs(seconds), 9), 60)
    text = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{rest:012.9f}".rstrip("0").removesuffix(".")
    return f"-{text}" if seconds < 0 else text


def without_gaps(cells: pa.ChunkedArray, gaps: frozenset[str] = GAPS) -> pa.ChunkedArray:
    """Trimmed text, null where it stands for a missing value."""
    text = pc.utf8_trim(cells, _BLANKS)
    missing = pc.is_in(text, pa.array(gaps, pa.string()))
    return pc.if_else(missing, None, text) if pc.any(missing).as_py() else text


def cells_among(wanted: Collection[str], cells: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Which cells are one of `wanted`, once trimmed. A null is an empty cell."""
    if cells.type != pa.string() and not any(wanted):
        return cells.is_null().to_numpy()
    found = [_chunk_among(wanted, chunk) for chunk in as_text(cells).chunks]
    return np.concatenate([np.zeros(0, bool), *found])


def _chunk_among(wanted: Collection[str], text: pa.Array) -> NDArray[np.bool_]:
    found = may_start_with(text, [*wanted, *_BLANKS])
    suspects = pc.utf8_trim(text.filter(found).fill_null(""), _BLANKS)
    found[found] = pc.is_in(suspects, pa.array(wanted, pa.string())).to_numpy(zero_copy_only=False)
    return found


def may_start_with(text: pa.Array, starts: Iterable[str]) -> NDArray[np.bool_]:
    """By each string's first byte, which rules most out far sooner than comparing them. An empty one may."""
    if not len(text) or not bytes_of(text).size:
        return np.ones(len(text), bool)
    is_start = np.zeros(256, bool)
    is_start[[start.encode()[0] for start in starts if start]] = True
    offsets = offsets_of(text)
    first_bytes = np.frombuffer(text.buffers()[2], np.uint8).take(offsets[:-1], mode="clip")
    found: NDArray[np.bool_] = is_start.take(first_bytes) | (offsets[1:] == offsets[:-1])
    return found | text.is_null().to_numpy(zero_copy_only=False) if text.null_count else found


def without_apostrophes(text: pa.ChunkedArray) -> pa.ChunkedArray:
    """A CSV export puts one before text that a spreadsheet would run as a formula."""
    if not pc.any(pc.starts_with(text, "'")).as_py():
        return text
    return pc.replace_substring_regex(text, r"^'\s*([-+=@])", r"\1")


def loose_name(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or the apostrophe that a CSV export puts before +/-."""
    return " ".join(unicodedata.normalize("NFC", name.removeprefix("'")).casefold().split())


def spelling_among(names: Sequence[str]) -> Callable[[str], str]:
    """Gives the one of `names` that a name means: itself if it is there, or else one that is loosely the same."""
    exact, loose = set(names), {loose_name(name): name for name in names}
    return lambda name: name if name in exact else loose.get(loose_name(name), name)


def holds(cells: pa.ChunkedArray, text: str) -> bool:
    """Whether any of the strings may have this character. Far quicker than looking at each."""
    return any(text.encode() in bytes_of(chunk).to_pybytes() for chunk in cells.chunks if len(chunk))


def offsets_of(text: pa.Array) -> Ints:
    """Where each string starts in the array's data buffer, and where the last ends."""
    return np.frombuffer(text.buffers()[1], np.int32, len(text) + 1, 4 * text.offset)


def bytes_of(text: pa.Array) -> pa.Buffer:
    """All the strings, end to end, without a copy."""
    offsets = offsets_of(text)
    return text.buffers()[2][offsets[0] : offsets[-1]]
