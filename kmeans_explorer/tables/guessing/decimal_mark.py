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
_EITHER_WAY = re.compile(EITHER_WAY)
_BY_CHANCE = 30  # so many decimals would not all have three places by chance
_SURELY_WHOLE = 10  # so many different whole numbers among them are not codes or slips
_FIRST_VOTERS = 3
_VOTERS = 200


@dataclass(frozen=True)
class Evidence:
    mark: str | None = None  # the decimal mark that the column proves, or all but proves
    doubt: str | None = None  # unless a cell proves it, one that reads either way
    hint: str | None = None  # and the mark that the column's pattern suggests


def find_evidence(cells: pa.ChunkedArray) -> Evidence:
    if mark := _vote(cells[:_FIRST_VOTERS].to_pylist()):  # the first cells nearly always settle it
        return Evidence(mark)
    if not (holds(cells, ".") or holds(cells, ",")):
        return Evidence()
    if mark := _vote(cells[:_VOTERS].to_pylist()):
        return Evidence(mark)
    has_mark = pc.or_(pc.match_substring(cells, "."), pc.match_substring(cells, ","))
    marked = cells.filter(has_mark)
    doubtful = pc.match_substring_regex(marked, _DOUBTFUL)
    if mark := _vote(marked.filter(pc.invert(doubtful))[:_VOTERS].to_pylist()):
        return Evidence(mark)
    doubts = marked.filter(doubtful)
    return _weigh(doubts, cells.filter(pc.invert(has_mark))) if len(doubts) else Evidence()


def guess_decimal(evidence: Mapping[str, Evidence], separator: str | None, usual: str | None) -> str:
    """The file's decimal mark: `usual` unless it shows another. Raises AmbiguityError where nothing tells."""
    proven = _commonest(found.mark for found in evidence.values())
    doubts = {name: found.doubt for name, found in evidence.items() if found.doubt}
    if proven or usual or not doubts:
        return proven or usual or "."
    name, doubt = next(iter(doubts.items()))
    marks = {mark_in(cell) for cell in doubts.values()}
    hints = {found.hint for found in evidence.values() if found.hint}
    if separator in (",", " "):  # neither is a custom where decimals have commas
        return "."
    if len(hints) == 1:
        return hints.pop()
    if separator == ";" and marks == {","}:  # which is why the file has semicolons
        return ","
    whole = digits_of(doubt).replace(mark_in(doubt), "")
    raise AmbiguityError(
        f"In column {name!r}, {doubt.strip()} could be the whole number {whole} or have three decimals, and nothing "
        "in the file tells which. Set the decimal mark to point or comma.",
        "decimal",
        DECIMALS,
    )


def mark_in(doubt: str) -> str:
    return "," if "," in doubt else "."


def _commonest(marks: Iterable[str | None]) -> str | None:
    votes = Counter(filter(None, marks))
    return votes.most_common(1)[0][0] if votes else None


def _vote(cells: list[str]) -> str | None:
    return _commonest(map(_mark_proven_by, filter(None, cells)))


def _mark_proven_by(cell: str) -> str | None:
    digits = digits_of(cell)
    if _EITHER_WAY.match(digits):
        return None
    points, commas = digits.count("."), digits.count(",")
    if points + commas == 1:
        return "." if points else ","
    return next((_OTHER[mark] for mark, pattern in GROUPED.items() if re.match(pattern, digits)), None)


def _weigh(doubts: pa.ChunkedArray, unmarked: pa.ChunkedArray) -> Evidence:
    """What the pattern of a column says, when no single cell does."""

    def different(cells: pa.ChunkedArray, pattern: str) -> int:
        return len(cells.filter(pc.match_substring_regex(cells, pattern)).unique())

    doubt = doubts[0].as_py()
    mark = mark_in(doubt)
    if mark == "," and doubt.lstrip(" -(").startswith(("$", "£")):
        return Evidence(".")
    if different(unmarked, "[0-9]{4}"):  # thousands go unmarked here
        return Evidence(doubt=doubt, hint=mark)
    # Decimals are either padded to three places, and then 214 would be 214,000, or trimmed, and then some would
    # be shorter and none would end in 0.
    whole, many = different(unmarked, "[1-9]"), len(doubts.unique()) >= _BY_CHANCE
    if many and whole >= _SURELY_WHOLE:
        return Evidence(_OTHER[mark], doubt)
    likely = many or whole >= _SURELY_WHOLE or different(doubts, "[.,][0-9]{2}0")
    return Evidence(doubt=doubt, hint=_OTHER[mark] if whole and likely else None)
