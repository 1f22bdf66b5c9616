"""Numbers, lists and column names as a person would write them."""

import math
import re
from collections import Counter
from collections.abc import Sequence

LONGEST_LABEL = 28
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
# Not after a lone letter, which would split pH and mRNA.
CAMEL_JOINT = re.compile(r"(?<=[^\W\d_][a-zà-ÿ])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
WORD_BREAK = re.compile(r"[\s_]+|(?<=[^\W\d_])\.(?=[^\W\d_])")
TRAILING_UNIT = re.compile(r"( in)? ([mck]?[mg]|ml|ms|secs?|lbs?|ft|kwh|mph|pct|usd|eur|gbp|k?[$€£]|%)$", re.IGNORECASE)


def number(value: float, spread: float) -> str:
    """A value with the digits that matter in a column whose values lie about `spread` apart."""
    if math.isnan(value):
        return "–"
    unit = spread or abs(value) or 1.0
    if 1e-6 * unit < abs(value) < unit:
        unit = max(abs(value), unit / 100)
    decimals = 2 - math.floor(math.log10(unit))
    rounded = round(value, max(decimals, 0)) + 0.0  # adding zero turns -0 into 0
    return exact(rounded)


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


def listed(items: Sequence[str], limit: int = 12) -> str:
    """Such as "a, b and c", or "a, b and 40 more"."""
    shown = [*items[: limit - 1], f"{len(items) - limit + 1:,} more"] if len(items) > limit else items
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def shortened(text: str, length: int = LONGEST_LABEL) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else text[: length - 1].rstrip() + "…"


def spoken_names(columns: Sequence[str]) -> dict[str, str]:
    """Each column as it would stand in a sentence. Columns that differ only in what is dropped keep their names."""
    spoken = {name: shortened(_spoken(name)) for name in columns}
    uses = Counter(spoken.values())
    return {name: words if words and uses[words] == 1 else " ".join(name.split()) for name, words in spoken.items()}


def _spoken(name: str) -> str:
    words = WORD_BREAK.split(CAMEL_JOINT.sub(" ", BRACKETED.sub(" ", name)))
    if len(words) > 1 and words[0] == "x" and name.startswith("x."):  # R's prefix for the columns of a matrix
        del words[0]
    shouted = name.isupper() and any(word.isalpha() and len(word) > 5 for word in words)
    # A capital means something in GDP, pH or F1, and nothing in Income or ANNUAL_INCOME.
    words = [word.lower() if shouted or (word[1:].islower() and word.istitle()) else word for word in words if word]
    return TRAILING_UNIT.sub("", " ".join(words))
