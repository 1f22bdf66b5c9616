"""Notes on many parts at once."""

from dataclasses import dataclass

from kmeans_explorer.notes import Note, RowNote
from kmeans_explorer.wording import counted, exact, listed, quoted, quoted_list


@dataclass(frozen=True)
class InParts(Note):
    parts: tuple[str, ...]
    note: Note | str  # or a table's summary

    def __str__(self) -> str:
        return f"{listed(self.parts, limit=4)}: {self.note}"


@dataclass(frozen=True)
class RowCount(Note):
    """A RowNote without its rows, so that those of several parts add up."""

    kind: type[RowNote]
    count: int

    def __str__(self) -> str:
        return self.kind.fate.format(counted(self.count, "row"))


@dataclass(frozen=True)
class MoreNotes(Note):
    count: int

    def __str__(self) -> str:
        return f"{counted(self.count, 'more note')} not shown. Use inspect on a part to see its own."


@dataclass(frozen=True)
class EmptyParts(Note):
    parts: tuple[str, ...]

    def __str__(self) -> str:
        return f"Skipped for having no rows: {listed(self.parts, limit=4)}."


@dataclass(frozen=True)
class MostlyText(Note):
    column: str
    numeric_parts: tuple[str, ...]

    def __str__(self) -> str:
        parts = listed(self.numeric_parts, limit=4)
        return f"{quoted(self.column)} counts as text, as in most parts, though it holds numbers in {parts}."


@dataclass(frozen=True)
class SharedCode(Note):
    code: float
    columns: tuple[str, ...]

    def __str__(self) -> str:
        return f"{exact(self.code)} is read as a code for missing in {quoted_list(self.columns)}."


@dataclass(frozen=True)
class ComparedOnSample(Note):
    rows: int

    def __str__(self) -> str:
        return f"The values of k were compared on a sample of {self.rows:,} rows."
