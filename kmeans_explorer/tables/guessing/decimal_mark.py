"""Whether 1,234 is a little over one or over a thousand, on the evidence of its column and then of its file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pyarrow as pa

from kmeans_explorer.tables.arrow_cells import holds, matches
from kmeans_explorer.tables.cells import EITHER_WAY, GROUPED, commonest, digits_of
from kmeans_explorer.tables.table import DECIMALS, AmbiguityError

_OTHER = {".": ",", ",": "."}
_DOUBTFUL = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,eE].*)?$"
_FIRST_VOTERS, _VOTERS = 9, 200
_BY_CHANCE = 30  # so many decimals would not all have three places by chance
_SURELY_WHOLE = 10  # so many different whole numbers among them are not codes or slips


@dataclass(frozen=True)
class Evidence:
    mark: str | None = None  # the decimal mark that the column proves, or all but proves
    doubt: str = ""  # unless a cell proves it, one that reads either way
    hint: str | None = None  # and the mark that the column's pattern suggests


def find_evidence(cells: pa.ChunkedArray) -> Evidence:
    first, last = (_mark_proven_by(cells[end].as_py() or "") for end in (0, -1))
    if first and first == last:  # which nearly always settles it
        return Evidence(first)
    if not (holds(cells, ".") or holds(cells, ",")):
        return Evidence()
    if mark := _vote(cells[:_FIRST_VOTERS]):
        return Evidence(mark)
    doubts, others = _parted(cells.unique(), _DOUBTFUL)
    marked, unmarked = _parted(others, "[.,]")
    if (mark := _vote(marked)) or not len(doubts):
        return Evidence(mark)
    doubt = doubts[0].as_py().strip()
    mark = "," if "," in doubt else "."
    if matches(unmarked, "[0-9]{4}").any():  # thousands go unmarked here
        return Evidence(None, doubt, mark)
    # Decimals are either padded to three places, and then 214 would be 214,000, or trimmed, and then none ends in 0.
    whole, padded = matches(unmarked, "[1-9]").sum(), matches(doubts, "[.,][0-9]{2}0").any()
    hint = _OTHER[mark] if whole >= _SURELY_WHOLE or (whole and padded) else None
    return Evidence(hint if whole >= _SURELY_WHOLE and len(doubts) >= _BY_CHANCE else None, doubt, hint)


def guess_decimal(evidence: Mapping[str, Evidence], separator: str | None, usual: str | None) -> str:
    """The file's decimal mark: `usual` unless it proves another. Raises AmbiguityError where nothing tells."""
    known = commonest(found.mark for found in evidence.values()) or usual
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
    found = matches(cells, pattern)
    return cells.filter(found), cells.filter(~found)


def _vote(cells: pa.Array) -> str | None:
    return commonest(_mark_proven_by(cell) for cell in cells[:_VOTERS].to_pylist() if cell)


def _mark_proven_by(cell: str) -> str | None:
    digits = digits_of(cell)
    if re.match(EITHER_WAY, digits):
        return "." if "," in digits and cell.lstrip(" -(").startswith(("$", "£")) else None
    if digits.count(".") + digits.count(",") == 1:
        return "." if "." in digits else ","
    return next((_OTHER[mark] for mark, pattern in GROUPED.items() if re.match(pattern, digits)), None)
