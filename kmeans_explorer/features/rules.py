"""Every rule that gives a column its role. The first that applies wins, and numbers that meet none are used."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from kmeans_explorer.features import names
from kmeans_explorer.features.evidence import MAX_CATEGORIES, Numbers, Texts, texts_of
from kmeans_explorer.features.recipe import Kind, Role
from kmeans_explorer.features.summary import summary_of
from kmeans_explorer.tables.table import Column, Table

FEW_VALUES = 7
WIDE_TABLE = 30


class Judgement(NamedTuple):
    kind: Kind
    role: Role
    reason: str


MEASUREMENT = Judgement("number", "use", "Measurement")
IDENTIFIER = Judgement("identifier", "ignore", "Identifier")
DATE = Judgement("date", "ignore", "Date or time")


def judge_columns(table: Table) -> list[Judgement]:
    judged: dict[str, Judgement] = {}
    candidates: list[Numbers] = []
    for column in table.columns:
        name, summary = names.folded(column.name), summary_of(column)
        if judgement := _unusable(column, name):
            judged[column.name] = judgement
        elif column.numbers is None or summary is None:
            judged[column.name] = _text(texts_of(column), name)
        else:
            numbers = Numbers(column, column.numbers, summary, name)
            if judgement := _by_name(numbers) or _by_shape(numbers):
                judged[column.name] = judgement
            else:
                candidates.append(numbers)

    if candidates and candidates[0].column is table.columns[0] and _leading_identifier(candidates[0], candidates[1:]):
        judged[candidates.pop(0).column.name] = IDENTIFIER
    judged |= _codes(candidates)
    return [judged.get(name, MEASUREMENT) for name in table.names]


def _unusable(column: Column, name: str) -> Judgement | None:
    rows = len(column.cells)
    if column.missing == rows:
        return Judgement("empty", "ignore", "Empty")
    kind: Kind = "text" if column.numbers is None else "number"
    distinct = (summary_of(column) or texts_of(column)).distinct
    if exported := names.EXPORTED.search(name):
        if exported["detail"] or distinct > MAX_CATEGORIES:
            return Judgement(kind, "ignore", "Added by an earlier export")
        return Judgement("category", "describe", "Clusters from an earlier analysis")
    if distinct == 1:
        return Judgement(kind, "ignore", "Only one value")
    if column.missing > rows / 2:
        return Judgement(kind, "ignore", "Mostly empty")
    return None


def _text(texts: Texts, name: str) -> Judgement:
    if texts.dates:
        return DATE
    if texts.distinct <= min(MAX_CATEGORIES, 0.7 * texts.present):
        return Judgement("category", "describe", f"{texts.distinct} categories")
    if texts.sentences and not names.NAME.search(name):
        return Judgement("text", "ignore", "Free text")
    return Judgement("identifier", "ignore", "Names or identifiers")


def _by_name(numbers: Numbers) -> Judgement | None:
    """A telling name counts only if the values bear it out: "Phone" may hold minutes, and "ID" an inner diameter."""
    summary, named = numbers.summary, numbers.named
    if named(names.DATE) and summary.low > 10_000 and not named(names.MEASURE):
        return DATE
    if not summary.whole:
        return None
    if named(names.CLASS) and summary.distinct <= 0.7 * summary.present:
        return _describes(numbers, "Class label")
    if (named(names.YEAR) and numbers.digits == 4) or (named(names.DATE_PART) and summary.high <= 53):
        return _describes(numbers, "Part of a date")
    if named(names.IDENTIFIER) and not named(names.WORD_ENDING_IN_ID):
        return _describes(numbers, "Identifier of a group") if _repeats(numbers, 20) else IDENTIFIER
    if named(names.CODE):
        return _describes(numbers, "Code") if _repeats(numbers, 20) else Judgement("text", "ignore", "Code")
    if named(names.MEASURE):
        return None
    if named(names.PHONE) and summary.median > 100_000:
        return Judgement("text", "ignore", "Phone number")
    if named(names.NUMBERING) and summary.distinct > 0.8 * summary.present and summary.distinct > FEW_VALUES:
        return IDENTIFIER
    return None


def _by_shape(numbers: Numbers) -> Judgement | None:
    """Being sorted, or all different, is no evidence: many measurements are."""
    summary = numbers.summary
    if not summary.whole or summary.low < 0 or numbers.named(names.MEASURE):
        return None
    if numbers.spells_dates:
        return DATE
    consecutive = summary.distinct == summary.present == numbers.span
    # A few rows can hold 1 to n by chance, so there the order has to agree.
    if consecutive and _starts_like_a_counter(numbers) and (summary.present >= 10 or numbers.ascending):
        return Judgement("identifier", "ignore", "Row number")
    if numbers.avoids_repeats:
        return Judgement("identifier", "ignore", "Identifier: repeats too seldom for a measurement")
    if numbers.zero_padded:
        return Judgement("identifier", "ignore", "Code with leading zeros")
    if numbers.digits >= 9 and summary.present >= 10 and not numbers.rounded:
        return Judgement("identifier", "ignore", f"Code or timestamp: always {numbers.digits} digits")
    return None


def _leading_identifier(first: Numbers, others: Sequence[Numbers]) -> bool:
    """Files without names put their identifier first, and it may repeat."""
    summary = first.summary
    if not (first.unnamed and summary.whole and others) or first.rounded:
        return False
    dwarfs_the_rest = summary.median > 100 * max(1000, *(abs(other.summary.median) for other in others))
    counts_off = summary.distinct == first.span > 20 and _starts_like_a_counter(first)
    return dwarfs_the_rest or (counts_off and (summary.low > 10_000 or first.ascending))


def _codes(candidates: Sequence[Numbers]) -> dict[str, Judgement]:
    """Few-valued columns are codes among measurements, but they are the data in a survey, a vote or a bitmap."""
    among_measurements = sum(not _repeats(numbers, FEW_VALUES) for numbers in candidates) >= len(candidates) / 3
    tallies = len(candidates) >= WIDE_TABLE and sum(n.summary.whole for n in candidates) > 0.9 * len(candidates)
    scales = _answer_scales(candidates)
    codes = {}
    for numbers in candidates:
        if not _repeats(numbers, MAX_CATEGORIES) or _answers(numbers, scales):
            continue
        at_edge = numbers is candidates[0] or numbers is candidates[-1]
        counted = numbers.summary.distinct > 2 and (numbers.named(names.MEASURE) or numbers.named(names.PLURAL))
        if numbers.named(names.ENDS_IN_CLASS) and _repeats(numbers, 20) and not counted:
            codes[numbers.column.name] = _describes(numbers, "Class label")
        elif not among_measurements or (tallies and not at_edge):
            continue
        elif at_edge and (numbers.unnamed or numbers.name == "y") and _numbers_classes(numbers, candidates):
            codes[numbers.column.name] = _describes(numbers, "Class label")
        elif _repeats(numbers, FEW_VALUES) and not counted:
            reason = f"Code: only {numbers.summary.distinct} values, among measurements"
            codes[numbers.column.name] = _describes(numbers, reason)
    return codes


def _answer_scales(candidates: Sequence[Numbers]) -> list[tuple[float, float]]:
    """Short ranges, such as 1 to 5, that several columns span."""
    spans = Counter((n.summary.low, n.summary.high) for n in candidates if n.summary.whole and 3 <= n.span <= 11)
    return [(low, high) for (low, high), columns in spans.items() if columns >= (2 if high - low >= 4 else 3)]


def _answers(numbers: Numbers, scales: Sequence[tuple[float, float]]) -> bool:
    """Whether it uses about half or more of a shared scale: a question may have drawn no answer at one end."""
    summary = numbers.summary
    return any(
        low <= summary.low and summary.high <= high and summary.distinct >= max(3, (high - low) / 2)
        for low, high in scales
    )


def _numbers_classes(numbers: Numbers, candidates: Sequence[Numbers]) -> bool:
    """Whether it runs 0, 1, 2, ... like class numbers, in a range that is its own."""
    summary = numbers.summary
    own_range = sum(other.summary.whole and other.span == numbers.span for other in candidates) == 1
    numbered = summary.low in (0, 1) and summary.distinct == numbers.span
    return own_range and numbered and (summary.distinct <= 12 or numbers.evenly_shared)


def _starts_like_a_counter(numbers: Numbers) -> bool:
    return numbers.summary.low <= 1 or numbers.summary.low >= 1000 or numbers.summary.low in (100, 101)


def _repeats(numbers: Numbers, most_values: int) -> bool:
    """Whether it holds a few whole numbers, several times each."""
    return numbers.summary.whole and numbers.summary.distinct <= min(most_values, numbers.summary.present / 3)


def _describes(numbers: Numbers, reason: str) -> Judgement:
    return Judgement("category" if numbers.summary.distinct <= MAX_CATEGORIES else "number", "describe", reason)
