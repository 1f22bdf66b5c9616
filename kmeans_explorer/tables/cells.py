"""What one typed cell can be: a gap, a number in any dress, a date or text.

The patterns keep to the syntax that Python's `re` and Arrow's RE2 share, since both run them.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#NV", "#WERT!", "#ZAHL!", "<NA>")
_SIGNS = ("", "?", "-", "--", "–", "—", ".", "..", "...", "…", ":", "\\N")
GAPS = frozenset(["NA", "N/A", "n/a", "N/a", "n.a.", "N.A.", "NaN", "nan", "NaT", "NULL", "null", *_SIGNS, *_ERRORS])
# Among words these may be answers ("None"); among numbers they are gaps.
NUMBER_GAPS = GAPS | {"None", "none", "na", "Null", "NAN", "inf", "-inf", "Inf", "-Inf", "Infinity", "-Infinity", "∞"}

_SPACE = "[ \u00a0\u202f\u2009]"
THOUSANDS_GAP = "[ \u00a0\u202f\u2009'’]"
CURRENCY = (
    r"(?:[A-Z]{0,3}\$|[€£¥￥₹₩₽₺₪₫₱฿₴₦]|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|Rs\.?|Fr\.|kr\.?|zł|Kč)"
)
_LETTER = "[A-Za-zµμΩ°º%‰℃℉㎀-㏟а-яА-Я一-鿿]"
# Digits whose commas, or points, can stand between thousands (or lakhs).
_GROUPED = {
    ",": r"[1-9][0-9]{0,2}(?:,[0-9]{2,3})*,[0-9]{3}(?:\.[0-9]*)?",
    ".": r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+(?:,[0-9]*)?",
}
_SPACED = rf"[0-9]{{1,3}}(?:{THOUSANDS_GAP}[0-9]{{3}})+(?:[.,][0-9]*)?"
_DIGITS = "|".join([r"[0-9]+(?:[.,][0-9]*)?", "[.,][0-9]+", _SPACED, *_GROUPED.values()])

NUMBER = (
    rf"^(?P<bound>(?:[<>]=?|[≤≥]){_SPACE}*)?(?P<before>[-−–+(]?{_SPACE}*(?:{CURRENCY}{_SPACE}*[-−–(]?)?)"
    rf"(?P<digits>{_DIGITS})(?P<exponent>(?:[eE][-+]?[0-9]+)?)(?P<after>[-–+)]?)(?P<space>{_SPACE}*)"
    rf"(?:(?P<currency>{CURRENCY})|(?P<unit>{_LETTER}(?:{_LETTER}|[ /²³]){{0,14}}[23.]?))?\)?"
    r"(?:\*+| ?\[[0-9a-z]{1,3}\]| ?\([a-z]{1,3}\)| ?[@|][A-Z])?$"  # a footnote's mark, or a flag
)
GROUPED = {mark: f"^{pattern}$" for mark, pattern in _GROUPED.items()}
EITHER_WAY = r"^[1-9][0-9]{0,2}[.,][0-9]{3}$"  # 1,234: a little over one, or over a thousand?
# Statistical offices put flags after a number (353 i), or after their sign for a gap (: @C).
FLAG = "[bcdefinprsuz]{1,4}"
FLAGGED_GAP = r"^: ?[@|]?[A-Za-z]{1,4}$"
CLOCK = r"^(?P<sign>-?)(?:(?P<hours>[0-9]+):)?(?P<minutes>[0-9]+):(?P<seconds>[0-5][0-9](?:[.,][0-9]+)?)$"
DATE = re.compile(r"\d{1,4}([-/.])\d{1,2}\1\d{1,4}\b|\d{4}-\d\d$|\d\d?[- ][A-Za-z]{3,9}[- ]\d\d|\w{3,9} \d\d?, \d{4}")

PLAIN = re.compile(r"-?[0-9]+[.,]?[0-9]*")
_NUMBER = re.compile(NUMBER)
_TIME = re.compile(r"\d+:\d\d")
_FLAGGED_GAP = re.compile(FLAGGED_GAP)

Kind = Literal["blank", "gap", "number", "quantity", "date", "text"]
Row = list[str]


def kind_of(cell: str) -> Kind:
    cell = cell.strip()
    if cell in NUMBER_GAPS or _FLAGGED_GAP.match(cell):
        return "gap" if cell else "blank"
    if PLAIN.fullmatch(cell):  # as most are, and far quicker to tell
        return "number"
    if match := _NUMBER.match(cell):
        is_flag = match["space"] and re.fullmatch(FLAG, match["unit"] or "")
        return "quantity" if match["unit"] and not is_flag else "number"
    return "date" if DATE.match(cell) or _TIME.match(cell) else "text"


def digits_of(cell: str) -> str:
    """The digits and marks of a number, without its sign, currency or unit. Empty for anything else."""
    match = _NUMBER.match(cell.strip())
    return match["digits"] if match else ""


def commonest(words: Iterable[str | None]) -> str | None:
    return next((word for word, _ in Counter(filter(None, words)).most_common(1)), None)


def loose_name(name: str) -> str:
    """Equal for names that differ only in letter case, spacing, or the apostrophe that a CSV export puts before +/-."""
    return " ".join(unicodedata.normalize("NFC", name.removeprefix("'")).casefold().split())


def spelling_among(names: Sequence[str]) -> Callable[[str], str]:
    """Gives the one of `names` that a name means: itself if it is there, or else one that is loosely the same."""
    exact, loose = set(names), {loose_name(name): name for name in names}
    return lambda name: name if name in exact else loose.get(loose_name(name), name)
