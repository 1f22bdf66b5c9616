"""What a person should know about a result. A note is a record of facts; only pages, reports and terminals word it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from kmeans_core import Ints
from kmeans_explorer.wording import counted


class Note(ABC):
    """The base of small frozen dataclasses. Code that needs to tell notes apart looks at their types and fields."""

    @abstractmethod
    def __str__(self) -> str:
        """One plain sentence. It may hold users' text."""


class RowWords(NamedTuple):
    texts: Sequence[str]
    which: Ints  # for each row, its place among the texts


@dataclass(frozen=True, eq=False)
class RowNote(Note):
    """A note on particular rows, which the export also puts beside each of them."""

    rows: Ints  # of the table

    fate: ClassVar[str]  # such as "Left out {} with gaps."
    beside_row: ClassVar[str]
    remedy: ClassVar[str] = "No row is left to cluster."

    def __str__(self) -> str:
        return self.fate.format(counted(len(self.rows), "row"))

    def beside_rows(self) -> str | RowWords:
        return self.beside_row

    def as_refusal(self) -> str:
        """What to say if it has left no row."""
        return self.remedy
