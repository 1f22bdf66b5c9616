"""How one column's values are written: all alike, and with its unit."""

import math
from dataclasses import dataclass

from kmeans_explorer.audit import summary_of
from kmeans_explorer.features import Features
from kmeans_explorer.tables import DURATION
from kmeans_explorer.wording import exact, like_a_year, number, percent, short

SHARE = "share"  # as a unit: 0.25 is written 25%
PART = "part"  # likewise, but with the decimals that its spread calls for
CURRENCIES = tuple("$€£¥₹₩₽₺")


@dataclass(frozen=True)
class Notation:
    unit: str = ""
    typical: float = 0  # the mean of all rows
    spread: float = 0  # and their standard deviation
    answers: tuple[tuple[float, str], ...] = ()  # where values are the scores of answers, lowest first

    def __call__(self, value: float) -> str:
        """A mean, or any other figure that has been worked out."""
        if math.isnan(value) or self.unit == SHARE:
            return percent(value)
        if self.unit == PART:
            return Notation("%", 100 * self.typical, 100 * self.spread)(100 * value)
        return _clock(value) if self.unit == DURATION else self._with_unit(self._digits(value))

    def bare(self, value: float) -> str:
        """Without the unit, to stand beside a value that has it."""
        return self(value) if math.isnan(value) or self.unit in (SHARE, PART, DURATION) else self._digits(value)

    def exactly(self, value: float) -> str:
        """A round number, such as a threshold."""
        if self.unit == PART:
            return f"{100 * value:.12g}%"
        if self.unit == DURATION and value % 1 == 0:
            return _clock(value)
        fits_short = 1e6 <= abs(value) < 1e15 and float(f"{value:.4g}") == value
        return self._with_unit(short(value, 4) if fits_short else exact(value, self.spread))

    def nearest_answer(self, value: float) -> str:
        return min(self.answers, key=lambda answer: abs(answer[0] - value))[1]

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


def notation_of(features: Features, name: str, typical: float, spread: float) -> Notation:
    """For a column of numbers. The mean of one that holds only 0 and 1 is a share."""
    if scale := features.answers.get(name):
        return Notation("", typical, spread, tuple(zip(scale.scores, scale.categories, strict=True)))
    column = features.column(name)
    summary = summary_of(column)
    is_flag = summary and (summary.distinct, summary.low, summary.high) == (2, 0, 1)
    return Notation(SHARE if is_flag else column.unit, typical, spread)


def _clock(seconds: float) -> str:
    minutes, second = divmod(round(abs(seconds)), 60)
    hours, minute = divmod(minutes, 60)
    return ("-" if seconds <= -0.5 else "") + (f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}")
