"""Whether 1,234 is a little over one or over a thousand, on the evidence of its column and then of its file."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pyarrow as pa
import pyarrow.compute as pc

from kmeans_explorer.tables.cells import EITHER_WAY, GROUPED, digits_of
from kmeans_explorer.tables.table import DECIMALS, AmbiguityError

_OTHER = {".": ",", ",": "."}
_DOUBTFUL = r"^[^0-9.,]*[1-9][0-9]{0,2}[.,][0-9]{3}(?:[^0-9.,eE].*)?$"
_EITHER_WAY = re.compile(EITHER_WAY)
_BY_CHANCE = 30  # so many decimals would not all have three places by chance
_VOTERS = 8


@dataclass(frozen=True)
class Evidence:
    mark: str | None = None  # the decimal mark that some cell proves
    doubt: str | None = None  # with no such proof, a cell that reads either way
    hint: str | None = None  # and the mark that the column's pattern suggests


def find_evidence(cells: pa.ChunkedArray, first: list[str]) -> Evidence:
    """`first` are the column's first cells, which nearly always settle it."""
    if mark := _vote(first[:_VOTERS]):
        return Evidence(mark)
    has_mark = pc.or_(pc.match_substring(cells, "."), pc.match_substring(cells, ","))
    marked = cells.filter(has_mark)
    if not len(marked):
        return Evidence()
    doubtful = pc.match_substring_regex(marked, _DOUBTFUL)
    if mark := _vote(marked.filter(pc.invert(doubtful))[:200].to_pylist()):
        return Evidence(mark)
    doubts = marked.filter(doubtful)
    if not len(doubts):
        return Evidence()
    doubt = doubts[0].as_py()
    return Evidence(doubt=doubt, hint=_hint(doubts, cells.filter(pc.invert(has_mark)), mark_in(doubt)))


def proven_mark(evidence: Mapping[str, Evidence]) -> str | None:
    """The decimal mark that most columns prove."""
    return _commonest(found.mark for found in evidence.values())


def settle_decimal(evidence: Mapping[str, Evidence], separator: str | None) -> str:
    """The file's decimal mark. Raises AmbiguityError where that matters and nothing tells."""
    proven = proven_mark(evidence)
    doubts = {name: found.doubt for name, found in evidence.items() if found.doubt}
    if proven or not doubts:
        return proven or "."
    name, doubt = next(iter(doubts.items()))
    marks = {mark_in(cell) for cell in doubts.values()}
    hints = {found.hint for found in evidence.values() if found.hint}
    if separator in (",", " "):  # neither is a custom where decimals have commas
        return "."
    if len(hints) == 1:
        return hints.pop()
    if separator == ";" and marks == {","}:  # which is why the file has semicolons
        return ","
    digits = digits_of(doubt)
    raise AmbiguityError(
        f"In column {name!r}, {doubt} could be about {digits[:-4]} or about {digits[:-4]} thousand, and nothing in "
        "the file tells which. Set the decimal mark to point or comma.",
        "decimal",
        DECIMALS,
    )


def mark_in(doubt: str) -> str:
    return "," if "," in doubt else "."


def _commonest(marks: Iterable[str | None]) -> str | None:
    votes = Counter(filter(None, marks))
    return votes.most_common(1)[0][0] if votes else None


def _vote(cells: list[str]) -> str | None:
    return _commonest(map(_mark_proven_by, cells))


def _mark_proven_by(cell: str) -> str | None:
    digits = digits_of(cell)
    if _EITHER_WAY.match(digits):
        return None
    points, commas = digits.count("."), digits.count(",")
    if points + commas == 1:
        return "." if points else ","
    return next((_OTHER[mark] for mark, pattern in GROUPED.items() if re.match(pattern, digits)), None)


def _hint(doubts: pa.ChunkedArray, unmarked: pa.ChunkedArray, mark: str) -> str | None:
    def any_match(cells: pa.ChunkedArray, pattern: str) -> bool:
        return bool(pc.any(pc.match_substring_regex(cells, pattern)).as_py())

    if any_match(unmarked, "[0-9]{4}"):  # thousands go unmarked here
        return mark
    # Decimals are either padded to three places, and then 214 would be 214,000, or trimmed, and then some would
    # be shorter and none would end in 0.
    if any_match(unmarked, "[1-9]") and (len(doubts) >= _BY_CHANCE or any_match(doubts, "[.,][0-9]{2}0")):
        return _OTHER[mark]
    return None
