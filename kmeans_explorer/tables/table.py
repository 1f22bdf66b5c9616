"""A file's cells as typed, the numbers they stand for, and how they were read."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

import pyarrow as pa
import pyarrow.compute as pc
from msgspec import Meta

from kmeans_core import Floats, Ints
from kmeans_explorer.errors import InputError
from kmeans_explorer.notes import Note
from kmeans_explorer.settings import Declared, setting
from kmeans_explorer.tables.arrow_cells import as_text, without_apostrophes, without_gaps
from kmeans_explorer.tables.cells import GAPS, spelling_among
from kmeans_explorer.tables.file_notes import Skipped

# What each reading option can be set to, and its name for people.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16, little-endian",
    "utf-16-be": "UTF-16, big-endian",
    "utf-32": "UTF-32",
    "cp1252": "Western (Windows-1252)",
    "iso8859-1": "Western (ISO 8859-1)",
    "iso8859-15": "Western (ISO 8859-15)",
    "mac-roman": "Western (Mac)",
    "cp850": "Western (DOS 850)",
    "cp437": "United States (DOS 437)",
    "cp1250": "Central European (Windows-1250)",
    "iso8859-2": "Central European (ISO 8859-2)",
    "cp852": "Central European (DOS 852)",
    "cp1257": "Baltic (Windows-1257)",
    "iso8859-13": "Baltic (ISO 8859-13)",
    "cp1251": "Cyrillic (Windows-1251)",
    "koi8-r": "Cyrillic (KOI8-R)",
    "koi8-u": "Cyrillic (KOI8-U)",
    "iso8859-5": "Cyrillic (ISO 8859-5)",
    "cp866": "Cyrillic (DOS 866)",
    "cp1253": "Greek (Windows-1253)",
    "iso8859-7": "Greek (ISO 8859-7)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "iso8859-8": "Hebrew (ISO 8859-8)",
    "cp1256": "Arabic (Windows-1256)",
    "cp874": "Thai (Windows-874)",
    "cp1258": "Vietnamese (Windows-1258)",
    "gb18030": "Simplified Chinese (GB18030)",
    "cp950": "Traditional Chinese (Big5)",
    "big5hkscs": "Traditional Chinese (Big5-HKSCS)",
    "cp932": "Japanese (Shift-JIS)",
    "euc_jis_2004": "Japanese (EUC-JP)",
    "cp949": "Korean (EUC-KR)",
}
SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
DECIMALS = {".": "point", ",": "comma"}
# The property of a workbook or Parquet export by which text such as 1.234 is read again as it was at first.
DECIMAL_PROPERTY = "decimal_mark"

INDEX_PROPERTY = "index_columns"  # of a Parquet export: the columns that were pandas' index
DURATION = "h:mm:ss"  # the unit of a column of durations

Codes = tuple[tuple[str, float], ...]  # pairs of a column's name and a number that means missing there


class AmbiguityError(InputError):
    """The file can be read in more than one way. Setting `option`, a field of ReadOptions, settles it."""

    def __init__(self, message: str, option: str, choices: dict[str, str]) -> None:
        super().__init__(message, option, choices)  # all in args, so that it survives pickling
        self.message, self.option, self.choices = message, option, choices

    def __str__(self) -> str:
        return self.message


class NoRowsError(InputError):
    """The file is sound but holds no data."""


@dataclass(frozen=True)
class ReadOptions(Declared):
    """None leaves a choice to the reader."""

    encoding: str | None = setting(None, "--encoding", "such as utf-8, cp1252 or shift_jis", "NAME")
    separator: str | None = setting(
        None,
        "--separator",
        "comma, semicolon, tab, bar, space, or the character",
        "MARK",
        spellings={name: mark for mark, name in SEPARATORS.items()} | {"space": " ", "\\t": "\t"},
    )
    decimal: Annotated[str, Meta(pattern="^[.,]$")] | None = setting(
        None, "--decimal", "point or comma", "MARK", spellings={name: mark for mark, name in DECIMALS.items()}
    )
    header_row: Annotated[int, Meta(ge=0)] | None = setting(
        None, "--header-row", "the line that holds the names; 0 if there is none", "N"
    )
    sheet: str | None = setting(None, "--sheet", "a workbook's sheet", "NAME")
    missing_codes: bool = setting(True, "--keep-codes", "look for no codes, such as -999, that mean missing")
    codes: Codes = setting((), "--code", "in this column, N means missing", "NAME=N", names_columns=True)
    keep_rows: bool = setting(False, "--keep-rows", "read totals, notes and all else below the names as data")
    day_first: bool | None = setting(None, "--day-first", "01/02/2024 is 1 February; with --no-day-first, 2 January")


@dataclass(frozen=True)
class Precedent:
    """What a saved model knows of its own file, so that a row of another is read as it would have been there."""

    decimal: str | None = None
    sheet: str | None = None
    numbers: tuple[str, ...] = ()  # the columns that held numbers
    texts: tuple[str, ...] = ()
    units: tuple[tuple[str, str], ...] = ()  # pairs of a name in `numbers` and its Column.unit
    na_labels: tuple[str, ...] = ()  # those of `texts` in which NA was a category

    def spelled_as(self, names: Sequence[str]) -> "Precedent":
        """With its columns named as another file names them."""
        spelled = spelling_among(names if self.numbers or self.texts else [])
        numbers, texts, na_labels = (tuple(map(spelled, each)) for each in (self.numbers, self.texts, self.na_labels))
        units = tuple((spelled(name), unit) for name, unit in self.units)
        return Precedent(self.decimal, self.sheet, numbers, texts, units, na_labels)


@dataclass(frozen=True, eq=False)
class Column:
    name: str  # unique and never empty
    cells: pa.ChunkedArray  # as typed: strings from a text file, the stored type where the format has one
    numbers: Floats | None = None  # (rows,) with NaN where missing; None unless the column holds numbers
    missing: int = 0
    heading: str | None = None  # the name as typed, where that differs: it may be empty or repeated
    stored: Floats | None = None  # where `cells` are a workbook's as it shows them, its numbers; NaN for its text
    number_format: str = ""  # by which the workbook shows them: "0.0%"
    unit: str = ""  # or currency, in one spelling: "kg", "%", "$"; DURATION for times such as 27:09, held as seconds
    stored_as_fraction: bool = False  # a workbook shows 12.5%, as `numbers` do, but stores 0.125
    is_index: bool = False  # pandas' index, which names rows and measures nothing
    order: tuple[str, ...] = ()  # of the labels, where the file states one
    na_is_label: bool = False  # as among EU and APAC
    missing_labels: tuple[str, ...] = ()  # cells that the file itself declares to be missing

    @property
    def title(self) -> str:
        """What an export puts above the cells."""
        return self.name if self.heading is None else self.heading

    @property
    def gaps(self) -> frozenset[str]:
        """The text that stands for a missing label."""
        return (GAPS - {"NA"} if self.na_is_label else GAPS).union(self.missing_labels)

    def text(self, rows: Sequence[int] | Ints | None = None) -> list[str]:
        """The cells as people see them."""
        cells = self.cells if rows is None else self.cells.take(pa.array(rows, pa.int64()))
        return [cell or "" for cell in as_text(cells).to_pylist()]

    def labels(self) -> pa.ChunkedArray:
        """The cells as trimmed text in one Unicode form, null where missing."""
        text = without_gaps(as_text(self.cells), self.gaps)
        return pc.utf8_normalize(without_apostrophes(text), "NFC")


@dataclass(frozen=True, eq=False)
class Table:
    name: str  # the file's name
    columns: tuple[Column, ...]
    reading: ReadOptions  # the choices that were made
    summary: str  # one line: how the file was read and what was skipped
    notes: tuple[Note, ...]  # what else a person should know
    digest: str  # of the content: equal digests mean equal names, cells and numbers
    sheets: tuple[str, ...] = ()  # every sheet of a workbook
    file_digest: str = ""  # the SHA-256 of the file's bytes alone
    text_sample: str = ""  # some of the text that is not ASCII, by which to judge the encoding
    skipped: tuple[Skipped, ...] = ()
    lines: Ints | None = None  # where each row is in the file, from 1
    precedent: Precedent = Precedent()  # that it was read with

    @property
    def rows(self) -> int:
        return len(self.columns[0].cells)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        if name not in self._by_name:
            raise InputError(f"{self.name} has no column named {name!r}.")
        return self._by_name[name]

    @cached_property
    def _by_name(self) -> dict[str, Column]:
        return dict(zip(self.names, self.columns, strict=True))
