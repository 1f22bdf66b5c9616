"""Numbers such as -999 that stand for "no reading"."""

import re
from collections.abc import Mapping

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_explorer.tables.table import Codes

_NINES = re.compile(r"-9+(\.9+|\.25)?|9{2,}|9{3,}\.9+|-32768|-32767")
_ROUND = re.compile(r"-[1-9]00+")
_UNMISTAKABLE = re.compile(r"-999.*")  # even where it is met once


def find_codes(columns: Mapping[str, Floats], given: Codes) -> Codes:
    """The (column, code) pairs that occur. A code proven in one column needs less proof in the others."""
    suspects = [(name, code) for name, values in columns.items() for code in _suspects(values)]
    proven = {code for name, code in suspects if _is_code(code, columns[name], known=False)}
    found = {(name, code) for name, code in suspects if code in proven and _is_code(code, columns[name], known=True)}
    found |= {(name, float(code)) for name, code in given if name in columns and (columns[name] == code).any()}
    position = {name: at for at, name in enumerate(columns)}
    return tuple(sorted(found, key=lambda pair: (position[pair[0]], pair[1])))


def _suspects(values: Floats) -> list[float]:
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    ends = {f"{end:.12g}": end for end in (low, high)}
    return [end for spelled, end in ends.items() if _NINES.fullmatch(spelled) or _ROUND.fullmatch(spelled)]


def _is_code(code: float, values: Floats, known: bool) -> bool:
    coded = values == code
    times, rest = np.count_nonzero(coded), values[~coded & ~np.isnan(values)]
    if not len(rest):
        return known
    low, high = rest.min(), rest.max()
    spelled = f"{code:.12g}"
    if not known and (low == high or (times < 2 and not _UNMISTAKABLE.fullmatch(spelled))):
        return False
    if code > 0:  # 99 and 999 are also prices and scores, so they must lie much further out
        return bool(code - high > 4 * (high - low))
    far = low - code > (1 if known else 2) * (high - low)
    # Among amounts that are never negative, a round -100 may still be a refund.
    return bool(far or (low >= 0 and (known or _NINES.fullmatch(spelled) or times >= max(5, len(values) / 100))))
