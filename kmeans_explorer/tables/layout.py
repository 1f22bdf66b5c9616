"""How a table lies in its file. The guesses propose a Layout, ReadOptions override them, and a parser applies it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from kmeans_explorer.tables.cells import Kind, Row


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    gap: int = 1  # how many spaces it takes to separate aligned columns
    padding: str = ""  # another separator that a spreadsheet left at the end of each line
    wrapped: bool = False  # a spreadsheet took each line for one cell, and saved it in quotes
    backslashes: bool = False  # a quote inside quotes is typed \"

    @property
    def delimiter(self) -> str:
        """What stands between fields once the text is tidied."""
        return "\t" if self.separator == " " else self.separator


@dataclass(frozen=True)
class Layout:
    headings: Row  # one for each column; may be empty or repeated
    header_row: int  # from 1; 0 when there are no names
    start: int  # how many rows lie above the data, the names included
    kinds: Mapping[int, Kind]  # by position, the columns of numbers or dates
    dialect: Dialect = field(default_factory=Dialect)  # of a text file
