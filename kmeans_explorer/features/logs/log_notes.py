"""What a person should know about a log that was grouped."""

from dataclasses import dataclass

from kmeans_explorer.notes import Note, RowNote
from kmeans_explorer.wording import counted, quoted


@dataclass(frozen=True)
class LinesGrouped(Note):
    key: str
    lines: int
    rows: int
    keyless: int

    def __str__(self) -> str:
        grouped = f"Made {counted(self.rows, 'row')} from {counted(self.lines - self.keyless, 'line')}."
        keyless = f"Left out {counted(self.keyless, 'line')} with no {quoted(self.key)}."
        return f"{grouped} {keyless}" if self.keyless else grouped


@dataclass(frozen=True)
class Returns(Note):
    lines: int

    def __str__(self) -> str:
        return f"Took {counted(self.lines, 'line')} below zero for returns, which lower the amount and are not orders."


@dataclass(frozen=True)
class ReferenceDay(Note):
    day: str
    undated: int  # lines

    def __str__(self) -> str:
        undated = f" Found no likely date in {counted(self.undated, 'line')}." if self.undated else ""
        return f"Days are counted back from {self.day}.{undated}"


@dataclass(frozen=True)
class OtherPeriod(Note):
    days: int
    fitted_days: int

    def __str__(self) -> str:
        return (
            f"This log covers {counted(self.days, 'day')}, but the clusters were made on {self.fitted_days:,}. "
            "Counts and totals compare only over a period of about the same length."
        )


@dataclass(frozen=True, eq=False)
class OnlyReturns(RowNote):
    fate = "Left out {} with returns but no purchase."
    beside_row = "Left out: returns but no purchase"
    remedy = "The log holds only returns."
