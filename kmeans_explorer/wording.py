"""Numbers and lists as a person would write them."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

LONGEST_LABEL = 28
LARGE = ((1e12, "T"), (1e9, "B"), (1e6, "M"))
YEARS = (1800, 2100)  # they take no thousands mark
LONGEST_LIFE = 100  # values that spread further are not years

Item = TypeVar("Item")


def number(value: float, spread: float, digits: int = 3) -> str:
    """To the digits that matter in a column whose values lie about `spread` apart: 0.99675, 7,951 or 13.3T."""
    if math.isnan(value):
        return "–"
    if 1e6 <= abs(value) < 1e15 and spread > abs(value) / 1000:  # close values, such as times, need every digit
        return short(value, digits + (spread < abs(value) / 10) + (spread < abs(value) / 100))
    return exact(rounded(value, spread, digits), spread)


def short(value: float, digits: int = 3) -> str:
    """Millions, billions and trillions by their letter."""
    value = float(f"{value:.{digits}g}")
    size, letter = next((pair for pair in LARGE if abs(value) >= pair[0]), (1, ""))
    return f"{value / size:,.12g}{letter}"


def rounded(value: float, spread: float, digits: int = 3) -> float:
    if not value or not math.isfinite(value):
        return value + 0.0
    size = math.floor(math.log10(abs(value)))
    decimals = max(0, digits - 1 - (math.floor(math.log10(spread)) if 0 < spread < math.inf else size))
    # A value that is small beside the spread gets up to two more decimals, so that it keeps two digits.
    return round(float(value), max(decimals, min(1 - size, decimals + 2))) + 0.0  # adding zero turns -0 into 0


def roughly(value: float, spread: float, digits: int) -> float:
    """Unlike `rounded`, it rounds whole numbers too: 51,000 rather than 50,838."""
    size = min(abs(value), spread) if abs(value) > 1e-9 * spread else spread
    return round(float(value), digits - 1 - math.floor(math.log10(size or abs(value) or 1))) + 0.0


def exact(value: float, spread: float = 0) -> str:
    """Every digit of a value."""
    return f"{value:.15g}" if like_a_year(value, spread) else f"{value:,.15g}"


def like_a_year(value: float, spread: float) -> bool:
    return YEARS[0] <= value <= YEARS[1] and spread < LONGEST_LIFE


def percent(share: float) -> str:
    """Only none is 0% and only all is 100%."""
    if math.isnan(share):
        return "–"
    share = round(share, 12)
    if 0 < share < 0.01:
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"
    if 0.99 < share < 1:
        return f"{share:.1%}" if share <= 0.999 else ">99.9%"
    return f"{abs(share):.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "s")


def listed(items: Sequence[Item], limit: int = 12, describe: Callable[[Item], str] = str) -> str:
    """Such as "a, b and c", or "a, b and 40 more". Only the items shown are described."""
    shown = [describe(item) for item in items[: limit - (len(items) > limit)]]
    if len(shown) < len(items):
        shown.append(f"{len(items) - len(shown):,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def quoted(text: str) -> str:
    return repr(shortened(text, 60))


def quoted_list(texts: Sequence[str], limit: int = 5) -> str:
    return listed(texts, limit, quoted)


def shortened(text: str, length: int = LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def shortened_apart(texts: Sequence[str], length: int = LONGEST_LABEL) -> list[str]:
    """Texts that would be cut to the same beginning keep their ends instead, or else stay whole."""
    whole = [" ".join(text.split()) for text in texts]
    cut = [shortened(text, length) for text in whole]
    start = length // 3
    ends = [text if len(text) <= length else f"{text[:start].rstrip()}…{text[start + 1 - length :]}" for text in whole]
    for longer in (ends, whole):
        uses = Counter(cut)
        cut = [own if uses[own] == 1 else other for own, other in zip(cut, longer, strict=True)]
    return cut


def were(names: Sequence[str], noun: str) -> str:
    """Such as "The column Age was", or "The columns Age and Income were"."""
    return f"The {noun} {names[0]} was" if len(names) == 1 else f"The {noun}s {listed(names, limit=30)} were"
