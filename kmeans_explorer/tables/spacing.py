"""Spaces that only lay a file out. Those inside quotes are part of a cell and stay."""

import re

import numpy as np
from numpy.typing import NDArray

_TAB, _SPACE, _QUOTE, _CR, _LF = b'\t "\r\n'
_HEAD_BYTES = 1 << 16
_SOME_LINES = re.compile(rb".{1,200000}[^\r\n]*", re.DOTALL)  # few enough to stay within the processor's cache

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]


def tabs_for_spaces(text: bytes, gap: int) -> bytes:
    """One tab for each run of at least `gap` (one or two) spaces, and none at either end of a line."""
    if b'"' in text:  # a quoted cell may span lines
        return _with_tabs(text, gap)
    return b"".join(_with_tabs(lines[0], gap) for lines in _SOME_LINES.finditer(text))


def _with_tabs(text: bytes, gap: int) -> bytes:
    chars = np.frombuffer(b"\n%s\n" % text, np.uint8)
    blank = (chars == _SPACE) | (chars == _TAB)
    if b'"' in text:
        blank &= _unquoted(chars)
    if gap == 2:
        blank &= np.roll(blank, 1) | np.roll(blank, -1) | (chars == _TAB)
    keep = ~(blank & np.roll(blank, 1))
    chars, blank = chars[keep], blank[keep]
    chars[blank] = _TAB
    line_end = (chars == _CR) | (chars == _LF)
    return chars[~(blank & (np.roll(line_end, 1) | np.roll(line_end, -1)))][1:-1].tobytes()


def close_up_quotes(text: bytes, delimiter: str) -> bytes:
    """A quote counts only as a field's first character, so in `1, "a, b"` the space before it must go."""
    if not _before_quotes(text[:_HEAD_BYTES], delimiter).any():
        return text
    return np.frombuffer(text, np.uint8)[~_before_quotes(text, delimiter)].tobytes()


def _before_quotes(text: bytes, delimiter: str) -> Mask:
    chars = np.frombuffer(text, np.uint8)
    return (chars == _SPACE) & np.roll(chars == ord(delimiter), 1) & np.roll(chars == _QUOTE, -1) & _unquoted(chars)


def _unquoted(chars: Bytes) -> Mask:
    return ~np.logical_xor.accumulate(chars == _QUOTE)
