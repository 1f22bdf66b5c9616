"""Printing for people. Results go to standard output; progress and errors to standard error."""

import re
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
_CLEAR_LINE = "\r\x1b[K"


def say(text: str = "") -> None:
    width = min(shutil.get_terminal_size().columns, 110) if sys.stdout.isatty() else sys.maxsize
    _print(textwrap.fill(_inert(text), width, subsequent_indent="  " * text.startswith("- ")))


def say_notes(notes: Iterable[str]) -> None:
    for note in notes:
        say(f"- {note}")


def say_table(header: Sequence[str], rows: Iterable[Sequence[str]], align: str) -> None:
    """`align` has a < or > for each column."""
    lines = [[_inert(cell) for cell in line] for line in (header, *rows)]
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    _print("")
    for line in lines:
        cells = zip(line, align, widths, strict=True)
        _print("  ".join(f"{cell:{side}{len(cell) + width - _width(cell)}}" for cell, side, width in cells).rstrip())
    _print("")


def show_progress(text: str = "") -> None:
    if sys.stderr.isatty():
        print(_CLEAR_LINE + _inert(text), end="", file=sys.stderr, flush=True)


def complain(message: str) -> None:
    show_progress()
    print(f"kmeans-explorer: {_inert(message)}", file=sys.stderr)


def _print(line: str) -> None:
    show_progress()
    encoding = sys.stdout.encoding or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding), flush=True)


def _inert(text: str) -> str:
    """A cell must not be able to steer the terminal."""
    return _CONTROL.sub(" ", text)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)
