"""What a person should know about how a file was read or written."""

from dataclasses import dataclass
from typing import Literal

from kmeans_explorer.notes import Note
from kmeans_explorer.wording import counted, listed, quoted, quoted_list

SHOWN = 5
_RUNS_SHOWN = 20

Oddity = Literal["stray", "limit"]
_ODDITIES = {"stray": "Not a number, so counted as missing", "limit": "Read as the limit that it states"}
Unevenness = Literal["short", "long", "remark", "tabs"]
Reason = Literal["above the table", "units or descriptions", "blank", "repeated names", "comments", "totals", "notes"]


@dataclass(frozen=True)
class Skipped(Note):
    """Rows that are not data. ReadOptions.keep_rows restores all that lie below the names."""

    reason: Reason
    runs: tuple[tuple[int, int], ...]  # the first and last line of each
    line_word: str

    def __str__(self) -> str:
        lines = listed(self.runs, _RUNS_SHOWN, lambda run: "–".join(map(str, dict.fromkeys(run))))
        several = self.runs[0][0] != self.runs[-1][1]
        return f"{self.line_word}{'s' * several} {lines} ({self.reason})"


@dataclass(frozen=True)
class TotalKept(Note):
    label: str
    place: str

    def __str__(self) -> str:
        return f"{quoted(self.label)} ({self.place}) does not add up the other rows, so it is read as data."


@dataclass(frozen=True)
class MixedUnits(Note):
    column: str
    units: tuple[str, ...]

    def __str__(self) -> str:
        return f"{quoted(self.column)} mixes {listed(self.units)}, so it is read as text. Convert it to one unit."


@dataclass(frozen=True)
class OddCells(Note):
    kind: Oddity
    column: str
    examples: tuple[tuple[str, str], ...]  # the first few cells as typed, each with its place
    count: int

    def __str__(self) -> str:
        shown = listed(range(self.count), SHOWN, lambda at: f"{quoted(self.examples[at][0])} ({self.examples[at][1]})")
        return f"{_ODDITIES[self.kind]} in {quoted(self.column)}: {shown}."


@dataclass(frozen=True)
class MoreOddCells(Note):
    kind: Oddity
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"{_ODDITIES[self.kind]}: some cells in {quoted_list(self.columns)}."


@dataclass(frozen=True)
class DoubtfulMark(Note):
    column: str
    cell: str
    is_decimal: bool

    def __str__(self) -> str:
        mark = "comma" if "," in self.cell else "point"
        meaning = "the decimal mark" if self.is_decimal else "a thousands mark"
        return (
            f"In {self.cell} (column {quoted(self.column)}) the {mark} is read as {meaning}. "
            "If that is wrong, set the decimal mark."
        )


@dataclass(frozen=True)
class MissingCode(Note):
    code: float
    columns: tuple[str, ...]
    count: int

    def __str__(self) -> str:
        cells = counted(self.count, "cell")
        return f"{self.code:g} is read as a code for missing: {cells} in {quoted_list(self.columns)}."


@dataclass(frozen=True)
class PossibleCode(Note):
    codes: tuple[tuple[str, float], ...]

    def __str__(self) -> str:
        values = listed(self.codes, SHOWN, lambda pair: f"{pair[1]:g} in {quoted(pair[0])}")
        return f"Far above the other values, but read as a number and not as a code for missing: {values}."


@dataclass(frozen=True)
class UnevenLines(Note):
    kind: Unevenness
    lines: tuple[int, ...]  # the first few
    count: int

    def __str__(self) -> str:
        fault, remedy = {
            "short": ("Too few fields", "The last columns are taken to be empty there."),
            "long": ("Too many fields", "Values may have shifted, so they count as missing; the last cell keeps them."),
            "remark": ("Separators in the last cell", "They are read as part of its text."),
            "tabs": ("Extra tabs between values", "They are read as one."),
        }[self.kind]
        lines = listed(range(self.count), SHOWN, lambda at: str(self.lines[at]))
        return f"{fault} on line{'s' * (self.count > 1)} {lines}. {remedy}"


@dataclass(frozen=True)
class RenamedColumn(Note):
    old: str
    new: str

    def __str__(self) -> str:
        return f"The file's own column {quoted(self.old)} is kept as {quoted(self.new)}."


@dataclass(frozen=True)
class DefusedFormulas(Note):
    count: int

    def __str__(self) -> str:
        return f"An apostrophe is put before {counted(self.count, 'cell')} that a spreadsheet would run as a formula."
