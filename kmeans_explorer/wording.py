"""Numbers and lists as a person would write them."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

LONGEST_LABEL = 28

Item = TypeVar("Item")


def number(value: float, spread: float, digits: int = 3) -> str:
    return "–" if math.isnan(value) else exact(rounded(value, spread, digits))


def rounded(value: float, spread: float, digits: int = 3) -> float:
    """To the digits that matter in a column whose values lie about `spread` apart."""
    if not value or not math.isfinite(value):
        return value + 0.0
    size = math.floor(math.log10(abs(value)))
    decimals = max(0, digits - 1 - (math.floor(math.log10(spread)) if 0 < spread < math.inf else size))
    # A value that is small beside the spread gets up to two more decimals, so that it keeps two digits.
    return round(float(value), max(decimals, min(1 - size, decimals + 2))) + 0.0  # adding zero turns -0 into 0


def roughly(value: float, spread: float, digits: int) -> str:
    """Unlike `number`, it rounds whole numbers too: 51,000 rather than 50,838."""
    size = min(abs(value), spread) if abs(value) > 1e-9 * spread else spread
    return exact(round(float(value), digits - 1 - math.floor(math.log10(size or abs(value) or 1))) + 0.0)


def exact(value: float) -> str:
    """Every digit of a value. Four digits get no thousands mark, so that years look like years."""
    return f"{value:,.15g}" if abs(value) >= 10_000 else f"{value:.15g}"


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


def were(names: Sequence[str], noun: str) -> str:
    """Such as "The column Age was", or "The columns Age and Income were"."""
    return f"The {noun} {names[0]} was" if len(names) == 1 else f"The {noun}s {listed(names, limit=30)} were"
