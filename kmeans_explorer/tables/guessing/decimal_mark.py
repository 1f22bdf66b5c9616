"""Whether 1,234 is a little over one or over a thousand, on the evidence of its column and then of its file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from kmeans_explorer.tables.cells import EITHER_WAY, GROUPED, digits_of, holds
from kmeans_explorer.tables.table import DECIMALS, AmbiguityError

_OTHER = {".": ",", ",": "."}
_DOUBTFUL = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,eE].*)?$"
_VOTERS = 200
_BY_CHANCE = 30  # so many decimals would not all have three places by chance
_SURELY_WHOLE = 10  # so many different whole numbers among them are not codes or slips


@dataclass(frozen=True)
class Evidence:
    mark: str | None = None  # the decimal mark that the column proves, or all but proves
    doubt: str = ""  # unless a cell proves it, one that reads either way
    hint: str | None = None  # and the mark that the column's pattern suggests


def find_evidence(cells: pa.ChunkedArray) -> Evidence:
    mark = _mark_proven_by(cells[0].as_py() or "")  # the first cell nearly always settles it
    if mark or not (holds(cells, ".") or holds(cells, ",")) or (mark := _vote(cells)):
        return Evidence(mark)
    doubts, others = _parted(cells.unique(), _DOUBTFUL)
    marked, unmarked = _parted(others, "[.,]")
    if (mark := _vote(marked)) or not len(doubts):
        return Evidence(mark)
    doubt = doubts[0].as_py().strip()
    mark = "," if "," in doubt else "."
    if len(_parted(unmarked, "[0-9]{4}")[0]):  # thousands go unmarked here
        return Evidence(None, doubt, mark)
    # Decimals are either padded to three places, and then 214 would be 214,000, or trimmed, and then none ends in 0.
    whole, padded = len(_parted(unmarked, "[1-9]")[0]), len(_parted(doubts, "[.,][0-9]{2}0")[0])
    if whole >= _SURELY_WHOLE and len(doubts) >= _BY_CHANCE:
        return Evidence(_OTHER[mark], doubt)
    return Evidence(None, doubt, _OTHER[mark] if whole >= _SURELY_WHOLE or (whole and padded) else None)


def guess_decimal(evidence: Mapping[str, Evidence], separator: str | None, usual: str | None) -> str:
    """The file's decimal mark: `usual` unless it proves another. Raises AmbiguityError where nothing tells."""
    known = _commonest(found.mark for found in evidence.values()) or usual
    doubts = {name: found.doubt for name, found in evidence.items() if found.doubt}
    hints = {found.hint for found in evidence.values() if found.hint}
    if known or not doubts or separator in (",", " "):  # neither is a custom where decimals have commas
        return known or "."
    if len(hints) == 1:
        return hints.pop()
    if separator == ";" and all("," in doubt for doubt in doubts.values()):  # which is why the file has semicolons
        return ","
    name, doubt = next(iter(doubts.items()))
    raise AmbiguityError(
        f"In column {name!r}, {doubt} could be the whole number {re.sub('[.,]', '', digits_of(doubt))} or have three "
        "decimals, and nothing in the file tells which. Set the decimal mark to point or comma.",
        "decimal",
        DECIMALS,
    )


def _parted(cells: pa.Array, pattern: str) -> tuple[pa.Array, pa.Array]:
    matches = pc.match_substring_regex(cells, pattern)
    return cells.filter(matches), cells.filter(pc.invert(matches))


def _commonest(marks: Iterable[str | None]) -> str | None:
    return next((mark for mark, _ in Counter(filter(None, marks)).most_common(1)), None)


def _vote(cells: pa.Array) -> str | None:
    return _commonest(_mark_proven_by(cell) for cell in cells[:_VOTERS].to_pylist() if cell)


def _mark_proven_by(cell: str) -> str | None:
    digits = digits_of(cell)
    if re.match(EITHER_WAY, digits):
        return "." if "," in digits and cell.lstrip(" -(").startswith(("$", "£")) else None
    if digits.count(".") + digits.count(",") == 1:
        return "." if "." in digits else ","
    return next((_OTHER[mark] for mark, pattern in GROUPED.items() if re.match(pattern, digits)), None)
