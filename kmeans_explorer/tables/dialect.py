"""From a text file's bytes to UTF-8 with one character between fields."""

import csv
import io
import re
from dataclasses import dataclass

from kmeans_explorer.errors import InputError
from kmeans_explorer.tables.cells import kind_of
from kmeans_explorer.tables.rows import Row, usual_length
from kmeans_explorer.tables.spacing import close_up_quotes, tabs_for_spaces
from kmeans_explorer.tables.table import SEPARATORS

_BOM = b"\xef\xbb\xbf"
_SAMPLE_LINES = 40
_SAMPLE_BYTES = 50_000
_NOT_DELIMITED = re.compile(
    rb'\s*(?:(?P<JSON>\{\s*"|\[\s*[\[{])|(?P<HTML>(?i:<!doctype|<html|<table))|(?P<XML><\?xml))'
)
# Some exports put a tab beside the separator, so that Excel leaves a long number alone.
_TAB_BETWEEN_CELLS = re.compile(rb"[^,;\t\n]\t+[^,;\t\n]")
_ALIGNED_NUMBERS = re.compile(r"\d {2,}-?\d")
_SEPARATOR = re.compile(rb"[,;\t|]")
_WRAPPED_LINE = re.compile(rb'^"((?:[^"\r\n]++|"")*+)"(?=\r?$)', re.MULTILINE)

csv.field_size_limit(2**31 - 1)


@dataclass(frozen=True)
class Dialect:
    separator: str  # as people would name it
    delimiter: str  # what stands between fields after `tidy`
    gap: int = 1  # how many spaces it takes to separate aligned columns


def decode(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text as UTF-8 without its mark, and the encoding that it had."""
    if encoding is None:
        import chardet

        allowed = ["ascii", "utf-8", "utf-8-sig", "utf-16", "cp1252", "gb18030"]
        found = chardet.detect(data, max_bytes=len(data), include_encodings=allowed, compat_names=False)
        if found["encoding"] is None:
            kind = "a picture" if str(found["mime_type"]).startswith("image/") else "not text"
            raise InputError(f"The file is {kind} ({found['mime_type']}). Choose a CSV, Excel or Parquet file.")
        encoding = found["encoding"]
        if encoding in ("ascii", "utf-8", "utf-8-sig"):
            return data.removeprefix(_BOM), "utf-8"
    try:
        return data.decode(encoding).encode().removeprefix(_BOM), encoding
    except (UnicodeError, LookupError) as error:
        raise InputError(f"The file is not {encoding} text. Choose another encoding.") from error


def unwrapped(text: bytes) -> bytes:
    """A spreadsheet that took each line for one cell saves it in quotes. A column of quoted values stays as it is."""
    lines = text[:_SAMPLE_BYTES].splitlines()
    cells = [wrapped[1] for wrapped in map(_WRAPPED_LINE.match, lines) if wrapped and _SEPARATOR.search(wrapped[1])]
    rows = sum(kind_of(cell.decode(errors="replace")) not in ("number", "quantity") for cell in cells)
    if 2 * rows <= len(lines) or not _SEPARATOR.search(lines[0]):
        return text
    return _WRAPPED_LINE.sub(lambda line: line[1].replace(b'""', b'"'), text)


def find_dialect(head: bytes, separator: str | None) -> Dialect:
    if other := _NOT_DELIMITED.match(head):
        raise InputError(f"The file holds {other.lastgroup}, not a table. Save it as CSV or Excel.")
    if separator is not None and (len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0'):
        raise InputError(f"{separator!r} cannot be a separator. Use one character, such as , or ;")
    if separator is None and (declared := re.match(rb'"?sep=([ -!#-~\t])"?[\r\n]', head, re.IGNORECASE)):
        separator = declared[1].decode()
    sample = b"\n".join(_sample(head))
    return _best_dialect(sample, separator or _find_separator(sample))


def tidy(text: bytes, dialect: Dialect) -> bytes:
    return tabs_for_spaces(text, dialect.gap) if dialect.separator == " " else close_up_quotes(text, dialect.delimiter)


def split(text: bytes, delimiter: str) -> list[Row]:
    return list(csv.reader(io.StringIO(text.decode(errors="replace"), newline=""), delimiter=delimiter))


def _sample(head: bytes) -> list[bytes]:
    """The first lines, which hold the header, and later ones, which are past any title."""
    lines = [line for line in head.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith((b"# ", b"##", b"```"))] or lines
    count = max(3, min(_SAMPLE_LINES, _SAMPLE_BYTES * len(lines) // len(head)))
    return lines[: 2 * count] if b'"' in head else lines[: count // 2] + lines[count // 2 :][-count:]


def _evenness(text: bytes, dialect: Dialect) -> float:
    """The share of rows that have the usual number of fields, if that is more than one."""
    lengths = [len(row) for row in split(tidy(text, dialect), dialect.delimiter)]
    usual = usual_length(lengths)
    return lengths.count(usual) / len(lengths) if usual > 1 else 0


def _best_dialect(text: bytes, separator: str) -> Dialect:
    if separator != " ":
        return Dialect(separator, separator)
    # Names such as New York have single spaces in columns that are aligned with more.
    return max((Dialect(" ", "\t", gap) for gap in (1, 2)), key=lambda dialect: _evenness(text, dialect))


def _find_separator(sample: bytes) -> str:
    lines = sample.decode(errors="replace").split("\n")
    if _is_one_column(lines):
        return ";" if b"," in sample else ","
    evenness = {mark: _evenness(sample, _best_dialect(sample, mark)) for mark in SEPARATORS if mark.encode() in sample}
    if len(evenness) > 1 and not _TAB_BETWEEN_CELLS.search(sample):
        evenness.pop("\t", None)
    if evenness.get("\t", 0) > 0.8:  # tabs are seldom there by chance, but may stand among aligned spaces
        aligned = sum(bool(_ALIGNED_NUMBERS.search(line)) for line in lines) > len(lines) / 2
        return " " if aligned and evenness[" "] > 0.8 else "\t"
    candidates = (
        [mark for mark, share in evenness.items() if share == 1]
        or [mark for mark, share in evenness.items() if share > 0.5]
        or [mark for mark, share in evenness.items() if share > 0]
    )
    if len(candidates) <= 1:
        return candidates[0] if candidates else ","
    from clevercsv import Detector

    found = Detector().detect(sample.replace(b"\0", b"").decode(errors="replace"), delimiters=candidates)
    return found.delimiter if found and found.delimiter else max(candidates, key=evenness.__getitem__)


def _is_one_column(lines: list[str]) -> bool:
    """A name, and under it numbers such as 1,5 or 12 kg that a separator would cut in two."""
    name, *cells = lines
    if kind_of(name) != "text" or re.search(r"[,;\t|]", name) or not cells:
        return False
    cut = [cell for cell in cells if re.search(r"[,;\t| ]", cell.strip())]
    spaced_throughout = all(" " in line.strip() for line in lines)
    return not spaced_throughout and all(kind_of(cell) in ("number", "quantity") for cell in cut)
