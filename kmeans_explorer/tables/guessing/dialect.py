"""What stands between a text file's fields, judged from its first lines."""

import re
from dataclasses import replace

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import Row, kind_of
from kmeans_explorer.tables.guessing.pattern import usual_length
from kmeans_explorer.tables.layout import Dialect
from kmeans_explorer.tables.reading import WRAPPED_LINE, split, tidy
from kmeans_explorer.tables.table import SEPARATORS

_SAMPLE_LINES = 40
_SAMPLE_BYTES = 50_000
_NOT_DELIMITED = re.compile(
    rb'\s*(?:(?P<JSON>\{\s*"|\[\s*[\[{])|(?P<HTML>(?i:<!doctype|<html|<table))|(?P<XML><\?xml))'
)
# Some exports put a tab beside the separator, so that Excel leaves a long number alone.
_TAB_BETWEEN_CELLS = re.compile(rb"[^,;\t\n]\t+[^,;\t\n]")
_ALIGNED_NUMBERS = re.compile(rb"\d {2,}-?\d")
_SEPARATOR = re.compile(r"[,;\t|]")
_BACKSLASHED_QUOTE = re.compile(rb'(?<!\\)\\"(?:\w|"(?:[,;\t|\r\n]|\Z))')  # a path may end in a backslash


def guess_dialect(text: bytes, lines: list[bytes], separator: str | None) -> Dialect:
    if other := _NOT_DELIMITED.match(text):
        raise InputError(f"The file holds {other.lastgroup}, not a table. Save it as CSV or Excel.")
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InputError(f"{separator!r} cannot be a separator. Use one character, such as , or ;")
    if separator is None and (declared := re.match(rb'"?sep=([ -!#-~\t])"?[\r\n]', text, re.IGNORECASE)):
        separator = declared[1].decode()
    sample = _sample(lines)
    backslashes = b"\\" in text and bool(_BACKSLASHED_QUOTE.search(text))
    dialect = Dialect(padding=_padding(sample, separator), backslashes=backslashes)
    dialect = replace(dialect, wrapped=_is_wrapped(tidy(sample, dialect).splitlines()))
    best = _best_separated(tidy(sample, dialect), separator)
    return replace(dialect, separator=best.separator, gap=best.gap)


def _sample(lines: list[bytes]) -> bytes:
    """The first lines, which hold the header, and later ones, which are past any title."""
    lines = [line.rstrip(b"\r\n") for line in lines if line.strip()]
    lines = [line for line in lines if not line.startswith((b"# ", b"##", b"```"))] or lines
    count = max(3, min(_SAMPLE_LINES, _SAMPLE_BYTES * len(lines) // sum(map(len, lines))))
    is_quoted = any(b'"' in line for line in lines)  # then a cell may span lines
    return b"\n".join(lines[: 2 * count] if is_quoted else lines[: count // 2] + lines[count // 2 :][-count:])


def _padding(sample: bytes, separator: str | None) -> str:
    lines = sample.decode().split("\n")
    mark = lines[0][-1]
    padded = [line.rstrip(mark) for line in lines if line.endswith(mark)]
    foreign = sum(mark not in line and bool(_SEPARATOR.search(line)) for line in padded)
    is_padding = mark in ",;\t" and mark != separator and mark not in padded[0] and 2 * foreign > len(lines)
    return mark if is_padding and _SEPARATOR.search(padded[0]) else ""


def _is_wrapped(lines: list[bytes]) -> bool:
    """A column of quoted values is not."""
    cells = [wrapped[1].decode() for wrapped in map(WRAPPED_LINE.match, lines) if wrapped]
    rows = sum(bool(_SEPARATOR.search(cell)) and kind_of(cell) not in ("number", "quantity") for cell in cells)
    return 2 * rows > len(lines) and bool(_SEPARATOR.search(lines[0].decode()))


def _best_separated(sample: bytes, chosen: str | None) -> Dialect:
    if not chosen and _is_one_column(sample.decode().split("\n")):
        return Dialect(";" if b"," in sample else ",")
    marks = [chosen] if chosen else [mark for mark in SEPARATORS if mark.encode() in sample]
    if len(marks) > 1 and "\t" in marks and not _TAB_BETWEEN_CELLS.search(sample):
        marks.remove("\t")

    def merit(dialect: Dialect) -> tuple[bool, bool, bool, bool, float]:
        rows = split(tidy(sample, dialect).decode(), dialect.delimiter)
        lengths = [len(row) for row in rows]
        usual = usual_length(lengths)
        even = lengths.count(usual) / len(rows) if usual > 1 else 0
        # Tabs are seldom there by chance, but may stand among aligned spaces.
        tabbed = dialect.separator == "\t" and even > 0.8 and len(_ALIGNED_NUMBERS.findall(sample)) < len(rows) / 2
        return tabbed, even == 1, even > 0.5, even > 0, _cleanness(rows) if even else 0

    # Names such as New York have single spaces in columns that are aligned with more.
    dialects = [Dialect(mark, gap) for mark in marks for gap in ((1, 2) if mark == " " else (1,))]
    return max(dialects if chosen else [Dialect(), *dialects], key=merit)


def _cleanness(rows: list[Row]) -> float:
    """Values speak for a separator, and other separators left inside the cells speak against it."""
    cells = [cell for row in rows for cell in row[:20]]
    return sum(1 if kind_of(cell) != "text" else -bool(_SEPARATOR.search(cell)) for cell in cells) / len(cells)


def _is_one_column(lines: list[str]) -> bool:
    """A name, and under it numbers such as 1,5 or 12 kg that a separator would cut in two."""
    name, *cells = lines
    if kind_of(name) != "text" or _SEPARATOR.search(name) or not cells:
        return False
    cut = [cell for cell in cells if re.search(r"[,;\t| ]", cell.strip())]
    spaced_throughout = all(" " in line.strip() for line in lines)
    return not spaced_throughout and all(kind_of(cell) in ("number", "quantity") for cell in cut)
