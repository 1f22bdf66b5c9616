"""Numbers such as -999 that stand for "no reading"."""

import math
import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.tables.table import Codes

_NINES = re.compile(r"-9+(\.9+|\.25)?|9{2,}|9{3,}\.9+|-32768|-32767")
# Round numbers, the companions of nines (98 for "don't know"), and the largest that a format can hold.
_OTHERS = re.compile(r"-[1-9]00+|-?9+[78]|-[78]|-?(77+|88+)|-?[0-9.]+e\+[23][0-9]+")
_MONEY = re.compile(
    r"(?i)pri[cxj]|preis|pre[cçz]|fee(?![dlt])|cost|amount|charge|geb(ü|ue)hr|tarif|fare|pa(y|id)|spen[dt]|total|[$€£]"
)
_AGE = re.compile(r"(?i)(?<![a-z])age(?![a-z])")
_CODES_AT_AN_END = 3
_TOP_OF_A_SCALE = 10
_COMMON = 0.2  # of the rows: so many are likelier to pay one price than to lack a value


@dataclass(frozen=True)
class _Suspect:
    column: str
    code: float
    times: int
    rows: int
    low: float  # of the values that are not suspects; NaN if there are none
    high: float
    on_a_scale: bool

    def is_far(self, known: bool = False) -> bool:
        code, low, high, spelled = self.code, self.low, self.high, f"{self.code:.12g}"
        if math.isnan(low):
            return known
        if not known and (low == high or (self.times < 2 and not spelled.startswith("-999"))):
            return False
        if code > 0:  # 99 and 999 are also prices and scores, so they must lie much further out
            return code - high > 4 * (high - low) and not low % 10 == high % 10 == 9
        # Among amounts that are never negative, a round -100 may still be a refund.
        usual = known or bool(_NINES.fullmatch(spelled)) or self.times >= max(5, self.rows / 100)
        return low - code > (1 if known else 2) * (high - low) or (low >= 0 and usual)

    @property
    def is_no_value(self) -> bool:
        """A far 99 or 999 may well be real, unless it is an answer on a scale or an age."""
        return not 0 < self.code <= 999 or self.on_a_scale or bool(_AGE.search(self.column))


def guess_codes(columns: Mapping[str, Floats], money: Collection[str] = ()) -> tuple[Codes, Codes]:
    """The codes, and the far values that only might be. A code proven in one column needs less proof in the others."""
    suspects = [suspect for name, values in columns.items() for suspect in _suspects(name, values)]
    suspects = [s for s in suspects if not (0 < s.code < 1e6 and (s.column in money or _MONEY.search(s.column)))]
    possible = [s for s in suspects if s.is_no_value or s.times < _COMMON * s.rows]
    far = [suspect for suspect in possible if suspect.is_far()]
    columns_far = Counter(suspect.code for suspect in far)
    proven = {suspect.code for suspect in far if suspect.is_no_value or columns_far[suspect.code] > 1}
    codes = tuple((s.column, s.code) for s in possible if s.code in proven and s.is_far(known=True))
    return codes, tuple((s.column, s.code) for s in suspects if s.is_far() and (s.column, s.code) not in codes)


def _suspects(name: str, values: Floats) -> list[_Suspect]:
    """The values at either end that look like codes. All are set aside first, or one would hide the next."""
    rest, times = values, {}
    for extreme in np.fmin, np.fmax:
        for _ in range(_CODES_AT_AN_END):
            end = float(extreme.reduce(rest, initial=np.nan))
            if not (_NINES.fullmatch(f"{end:.12g}") or _OTHERS.fullmatch(f"{end:.12g}")):
                break
            others = rest[rest != end]
            rest, times[end] = others, len(rest) - len(others)
    if not times:
        return []
    low, high = (float(extreme.reduce(rest, initial=np.nan)) for extreme in (np.fmin, np.fmax))
    on_a_scale = low <= 1 and high <= _TOP_OF_A_SCALE and not (rest % 1 > 0).any()
    return [_Suspect(name, code, count, len(values), low, high, on_a_scale) for code, count in times.items()]
