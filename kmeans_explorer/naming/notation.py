"""How one column's values are written: all alike, and with its unit."""

import math
from dataclasses import dataclass
from typing import Self

from kmeans_explorer.audit import summary_of
from kmeans_explorer.tables import DURATION, Column
from kmeans_explorer.wording import exact, like_a_year, number, percent, short

SHARE = "share"  # as a unit: 0.25 is written 25%
CURRENCIES = tuple("$€£¥₹₩₽₺")


@dataclass(frozen=True)
class Notation:
    unit: str = ""
    typical: float = 0  # the mean of all rows
    spread: float = 0  # and their standard deviation

    @classmethod
    def of(cls, column: Column, typical: float, spread: float) -> Self:
        return cls(SHARE if is_flag(column) else column.unit, typical, spread)

    def __call__(self, value: float) -> str:
        """A mean, or any other figure that has been worked out."""
        if math.isnan(value) or self.unit == SHARE:
            return percent(value)
        return _clock(value) if self.unit == DURATION else self._with_unit(self._digits(value))

    def bare(self, value: float) -> str:
        """Without the unit, to stand beside a value that has it."""
        return self(value) if math.isnan(value) or self.unit in (SHARE, DURATION) else self._digits(value)

    def exactly(self, value: float) -> str:
        """A round number, such as a threshold."""
        if self.unit == DURATION and value % 1 == 0:
            return _clock(value)
        fits_short = 1e6 <= abs(value) < 1e15 and float(f"{value:.4g}") == value
        return self._with_unit(short(value, 4) if fits_short else exact(value, self.spread))

    def _digits(self, value: float) -> str:
        """As many decimals as give the column's size three digits, and its spread two."""
        size = max(abs(self.typical), self.spread)
        if not (1e-4 < self.spread < math.inf and abs(value) < 1e6):
            return number(value, self.spread)
        decimals = max(0, 2 - math.floor(math.log10(size)), 1 - math.floor(math.log10(self.spread)))
        if abs(value) < 10**-decimals and not decimals:  # a cluster far below the others is not at zero
            return number(value, self.spread)
        mark = "" if like_a_year(value, self.spread) else ","
        return f"{value:z{mark}.{decimals}f}"

    def _with_unit(self, digits: str) -> str:
        if self.unit in ("", SHARE):
            return digits
        if self.unit.endswith(CURRENCIES):
            return f"-{self.unit}{digits[1:]}" if digits.startswith("-") else self.unit + digits
        unit = "s" if self.unit == DURATION else self.unit
        return digits + unit if unit in ("%", "°") else f"{digits} {unit}"


def is_flag(column: Column) -> bool:
    """Whether it holds 0 and 1 alone, so that its mean is a share."""
    summary = summary_of(column)
    return bool(summary and (summary.distinct, summary.low, summary.high) == (2, 0, 1))


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(abs(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return "-" * (seconds <= -0.5) + (f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}")
