"""Work on a whole column of cells, as Arrow holds it."""

from collections.abc import Collection, Iterable

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from kmeans_core import Floats, Ints
from kmeans_explorer.tables.cells import GAPS

_BLANKS = " \t\r\n\0\x1a\u00a0\u202f\u3000\u200b\ufeff"


def floats_of(text: pa.Array) -> Floats:
    return text.cast(pa.float64()).to_numpy(zero_copy_only=False)


def truths_of(mask: pa.Array) -> NDArray[np.bool_]:
    return mask.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return truths_of(pc.match_substring_regex(text, pattern))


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
