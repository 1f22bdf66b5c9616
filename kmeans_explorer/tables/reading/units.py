"""The currencies and units beside a column's numbers. A number in another unit than its column's is not read."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.tables.cells import FLAG

_POWERS = {"": 0, "k": 3, "K": 3, "m": 6, "M": 6, "b": 9, "B": 9, "bn": 9, "T": 12, "万": 4, "亿": 8}
_SURELY_POWERS = {"k", "K", "M", "万"}  # without one of these, m may be metres and T tonnes
_SPELLED_LIKE_FLAGS = {"s", "in", "bn", "pc", "day"}
_NOT_UNITS = re.compile(r"[ap]m|st|nd|rd|th|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|q[23]?", re.IGNORECASE)
_SPELLINGS = {
    "$": "usd us$ dollar",
    "€": "eur euro",
    "£": "gbp",
    "¥": "￥ jpy cny",
    "₹": "inr rs",
    "CHF": "fr",
    "zł": "pln",
    "%": "percent pct",
    "kg": "kilo kilogram kilogramme ㎏",
    "g": "gram gramme",
    "lb": "pound",
    "oz": "ounce",
    "km": "kilometre kilometer",
    "m": "metre meter",
    "cm": "centimetre centimeter",
    "mi": "mile",
    "ft": "foot feet",
    "in": "inch inche",
    "l": "litre liter",
    "ml": "millilitre milliliter",
    "m²": "m2 sqm ㎡",
    "°C": "ºc ℃",
    "°F": "ºf ℉",
    "kWh": "",
    "s": "sec second",
    "min": "minute",
    "h": "hr hour",
    "year": "yr",
}
_UNITS = {other: unit for unit, others in _SPELLINGS.items() for other in [unit.lower(), *others.split()]}


@dataclass(frozen=True)
class Dress:
    """What stands beside a number's digits."""

    currency: str = ""
    suffix: str = ""
    may_be_flag: bool = False

    @classmethod
    def typed(cls, currency: str, space: str, suffix: str) -> "Dress":
        return cls(_spelled(currency), _spelled(suffix), bool(space and re.fullmatch(FLAG, suffix)))

    @property
    def unit(self) -> str:
        return "" if self.may_be_flag and self.suffix not in _SPELLED_LIKE_FLAGS else self.suffix


def in_one_unit(values: Floats, dresses: list[Dress], which: Ints, known: str | None) -> tuple[Floats, str]:
    """The values, NaN where their unit is not the column's, and that unit. Each value has the dress `which` says.

    `known` is the column's unit in a saved model's own file.
    """
    counts = np.bincount(which[~np.isnan(values)], minlength=len(dresses))
    then = (known or "").split()
    currencies, units = Counter(dict.fromkeys(then, 0)), Counter(dict.fromkeys(then, 0))  # so that they win a tie
    for dress, count in zip(dresses, counts.tolist(), strict=True):
        currencies[dress.currency] += count if dress.currency else 0
        units[dress.unit] += count
    present = set(+units)
    currency = _commonest(currencies)
    unit = _commonest(units) or next((unit for unit in then if unit in present), "")

    abbreviated = len(present) > 1 or (known is not None and present.isdisjoint(then))
    if abbreviated and present <= _POWERS.keys() and present & _SURELY_POWERS:  # 950 beside 1.2K
        factors, unit = [10.0 ** _POWERS.get(dress.unit, 0) for dress in dresses], ""
    elif present == {"", "%"}:
        factors = _percent_factors(values, np.array([dress.unit == "%" for dress in dresses]), which, unit)
    else:
        factors = [1 if _fits(dress, unit) else np.nan for dress in dresses]
    same_currency = [dress.currency in ("", currency) for dress in dresses]
    return values * np.where(same_currency, factors, np.nan)[which], f"{currency} {unit}".strip()


def units_among(dresses: list[Dress]) -> tuple[str, ...]:
    """None unless all are well known, as the letters of seats 12A and 14C are not."""
    if not all(dress.unit in _SPELLINGS for dress in dresses if dress.unit):
        return ()
    return tuple(dict.fromkeys(filter(None, (dress.currency or dress.unit for dress in dresses))))


def _commonest(counts: Counter[str]) -> str:
    return max(+counts, key=counts.__getitem__, default="")


def _fits(dress: Dress, unit: str) -> bool:
    if not dress.suffix or (dress.may_be_flag and not unit):
        return True
    return dress.suffix == unit and not _NOT_UNITS.fullmatch(unit)


def _percent_factors(values: Floats, is_percent: np.ndarray, which: Ints, unit: str) -> list[float]:
    """Beside 12%, a bare 0.15 is 15%, and so is a bare 15."""
    sizes = np.abs(values)
    as_fractions = np.nanmax(sizes[~is_percent[which]]) <= 1 < np.nanmedian(sizes[is_percent[which]])
    for_percent, for_bare = (1, 1) if not as_fractions else (1, 100) if unit == "%" else (0.01, 1)
    return np.where(is_percent, for_percent, for_bare).tolist()


def _spelled(unit: str) -> str:
    unit = unit.strip(" .")
    if len(unit) == 1:  # M is not m
        return _UNITS.get(unit, unit)
    singular = unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()
    return _UNITS.get(singular, singular if len(unit) > 3 or unit.islower() else unit)
