"""Numbers such as -999 that stand for "no reading"."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.tables.table import Codes

_NINES = re.compile(r"-9+(\.9+|\.25)?|9{2,}|9{3,}\.9+|-32768|-32767")
# Round numbers, the companions of nines (98 for "don't know"), and the largest that a format can hold.
_OTHERS = re.compile(r"-[1-9]00+|-?9+[78]|-[78]|-?(77+|88+)|-?[0-9.]+e\+[23][0-9]+")
_UNMISTAKABLE = re.compile(r"-999.*")  # even where it is met once
_CODES_AT_AN_END = 3


def find_codes(columns: Mapping[str, Floats], given: Codes, search: bool = True) -> Codes:
    """The (column, code) pairs that occur. A code proven in one column needs less proof in the others."""
    suspects = [(name, suspect) for name, values in columns.items() if search for suspect in _suspects(values)]
    proven = {suspect.code for _, suspect in suspects if suspect.is_code(known=False)}
    found = {(name, suspect.code) for name, suspect in suspects if suspect.is_code(known=suspect.code in proven)}
    found |= {(name, float(code)) for name, code in given if name in columns and (columns[name] == code).any()}
    position = {name: at for at, name in enumerate(columns)}
    return tuple(sorted(found, key=lambda pair: (position[pair[0]], pair[1])))


@dataclass(frozen=True)
class _Suspect:
    code: float
    times: int
    rows: int
    low: float  # of the values that are not suspects; NaN if there are none
    high: float

    def is_code(self, known: bool) -> bool:
        code, low, high, spelled = self.code, self.low, self.high, f"{self.code:.12g}"
        if math.isnan(low):
            return known
        if not known and (low == high or (self.times < 2 and not _UNMISTAKABLE.fullmatch(spelled))):
            return False
        if code > 0:  # 99 and 999 are also prices and scores, so they must lie much further out
            return code - high > 4 * (high - low) and not low % 10 == high % 10 == 9
        far = low - code > (1 if known else 2) * (high - low)
        # Among amounts that are never negative, a round -100 may still be a refund.
        usual = known or bool(_NINES.fullmatch(spelled)) or self.times >= max(5, self.rows / 100)
        return far or (low >= 0 and usual)


def _suspects(values: Floats) -> list[_Suspect]:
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
    return [_Suspect(code, count, len(values), low, high) for code, count in times.items()]
