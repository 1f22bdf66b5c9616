"""From text in any Dialect to plain delimited text. Spaces inside quotes are part of a cell and stay."""

import re

import numpy as np
from numpy.typing import NDArray

from kmeans_explorer.tables.cells import Row
from kmeans_explorer.tables.layout import Dialect

_TAB, _SPACE, _QUOTE, _CR, _LF = b'\t "\r\n'
_HEAD_BYTES = 1 << 16
_SOME_LINES = re.compile(rb".{1,200000}[^\r\n]*", re.DOTALL)  # few enough to stay within the processor's cache
_LINE_END = re.compile(r"\r\n?|\n")
WRAPPED_LINE = re.compile(rb'^"((?:[^"\r\n]++|"")*+)"(?=\r?$)', re.MULTILINE)

Bytes = NDArray[np.uint8]
Mask = NDArray[np.bool_]


def tidy(text: bytes, dialect: Dialect) -> bytes:
    if dialect.padding:
        text = re.sub(rb"(?m)(?<!%s)%s++(?=\r?$)" % ((re.escape(dialect.padding).encode(),) * 2), b"", text)
    if dialect.wrapped:
        text = WRAPPED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)
    if dialect.backslashes:
        text = re.sub(rb'\\[\\"]', lambda pair: b'""' if pair[0].endswith(b'"') else pair[0], text)
    if dialect.separator == " ":
        return _tabs_for_spaces(text, dialect.gap)
    return _close_up_quotes(text, dialect.delimiter)


def split(text: str, delimiter: str) -> list[Row]:
    """The records of tidied text. Python's csv module would refuse a long cell, unless told otherwise for everyone."""
    if '"' not in text:
        return [line.split(delimiter) for line in _LINE_END.split(text.removesuffix("\n").removesuffix("\r"))]
    mark = re.escape(delimiter)
    field = rf'(?:"((?:[^"]++|"")*+)"?)?([^{mark}\r\n]*+)({mark}|\r\n?|\n|\Z)'
    rows: list[Row] = [[]]
    for quoted, plain, end in re.findall(field, text):
        rows[-1].append(quoted.replace('""', '"') + plain)
        if end != delimiter:
            rows.append([])
            if not end:
                break
    rows.pop()
    return rows[:-1] if text.endswith(("\r", "\n")) and rows[-1] == [""] else rows


def _tabs_for_spaces(text: bytes, gap: int) -> bytes:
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


def _close_up_quotes(text: bytes, delimiter: str) -> bytes:
    """A quote counts only as a field's first character, so in `1, "a, b"` the space before it must go."""
    if not _before_quotes(text[:_HEAD_BYTES], delimiter).any():
        return text
    return np.frombuffer(text, np.uint8)[~_before_quotes(text, delimiter)].tobytes()


def _before_quotes(text: bytes, delimiter: str) -> Mask:
    chars = np.frombuffer(text, np.uint8)
    return (chars == _SPACE) & np.roll(chars == ord(delimiter), 1) & np.roll(chars == _QUOTE, -1) & _unquoted(chars)


def _unquoted(chars: Bytes) -> Mask:
    return ~np.logical_xor.accumulate(chars == _QUOTE)
