"""Every rule that gives a column its role. The first that applies wins, and numbers that meet none are used."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from kmeans_explorer.audit.clues import MAX_CATEGORIES, NumberClues, Texts, texts_of
from kmeans_explorer.audit.roles import DATE, IDENTIFIER, MEASUREMENT, Judgement, Kind, Offer
from kmeans_explorer.audit.summary import summary_of
from kmeans_explorer.audit.surveys import judge_survey
from kmeans_explorer.audit.words import folded, suggests
from kmeans_explorer.tables import DURATION, Column, Table, in_threads

FEW_VALUES = 7  # up to this many whole numbers look like a code
LONGEST_SCALE = 11  # answers from 0 to 10
GROUPS = 20  # up to this many do so if the name agrees
WIDE_TABLE = 30  # columns


def judge_columns(table: Table) -> dict[str, Judgement]:
    judged = dict.fromkeys(table.names, MEASUREMENT)
    candidates: list[NumberClues] = []
    has_y = "y" in map(str.casefold, table.names)  # without one, X is what R calls its row numbers
    for column, summary in zip(table.columns, in_threads(summary_of, table.columns, table.rows), strict=True):
        if judgement := _unusable(column):
            judged[column.name] = judgement
        elif column.numbers is None or summary is None:
            judged[column.name] = _text(texts_of(column), column.name)
        elif column.unit == DURATION:
            judged[column.name] = Judgement("number", "use", "Duration")
        else:
            measured = bool(suggests(column.name, "measure") or column.unit) or (folded(column.name) == "x" and has_y)
            numbers = NumberClues(column, column.numbers, summary, measured)
            if judgement := _by_name(numbers) or _by_shape(numbers):
                judged[column.name] = judgement
            else:
                candidates.append(numbers)

    if candidates and candidates[0].column is table.columns[0] and _leading_identifier(candidates[0], candidates[1:]):
        judged[candidates.pop(0).column.name] = IDENTIFIER
    scales = _answer_scales(candidates)
    judged |= {numbers.column.name: _describes(numbers, reason) for numbers, reason in _codes(candidates, scales)}
    rated = [numbers.column.name for numbers in candidates if numbers.summary.whole and _answers(numbers, scales)]
    return judged | judge_survey(table, judged, rated)


def _unusable(column: Column) -> Judgement | None:
    rows, summary = len(column.cells), summary_of(column)
    if column.missing == rows:
        return Judgement("empty", "ignore", "Empty")
    if column.is_index:
        return Judgement("identifier", "ignore", "Index of the data frame")
    kind: Kind = "text" if column.numbers is None else "number"
    distinct = (summary or texts_of(column)).distinct
    if suggests(column.name, "exported"):
        if not suggests(column.name, "exported_labels") or distinct > MAX_CATEGORIES:
            return Judgement(kind, "ignore", "Added by an earlier export")
        return Judgement("category", "describe", "Clusters from an earlier analysis")
    sparse = column.missing > rows / 2
    if distinct > 1 and not sparse:
        return None
    labels = any(suggests(column.name, topic) for topic in ("identifier", "code", "phone", "date", "year"))
    amounts = summary and summary.low > 0 and column.missing and not labels
    reason = "Only one value" if distinct == 1 else "Mostly empty"
    return Judgement(kind, "ignore", reason, "blanks as zero" if amounts else None)


def _text(texts: Texts, name: str) -> Judgement:
    if texts.dates:
        return DATE
    if texts.distinct <= min(MAX_CATEGORIES, 0.7 * texts.present):
        offer: Offer | None = None if suggests(name, "outcome") else "categories"
        return Judgement("category", "describe", f"{texts.distinct} categories", offer)
    if texts.sentences and not suggests(name, "name"):
        return Judgement("text", "ignore", "Free text")
    return Judgement("identifier", "ignore", "Names or identifiers")


def _by_name(numbers: NumberClues) -> Judgement | None:
    """A telling name counts only if the values bear it out: "Phone" may hold minutes, and "ID" an inner diameter."""
    summary, named = numbers.summary, numbers.named
    if named("date") and summary.low > 10_000 and not numbers.measured:
        return DATE
    if not summary.whole:
        return None
    if named("class") and summary.distinct <= 0.7 * summary.present:
        return _describes(numbers, "Class label")
    if (named("year") and numbers.digits == 4) or (named("date_part") and summary.high <= 53):
        return _describes(numbers, "Part of a date")
    numbers_things = named("thing") and summary.distinct > LONGEST_SCALE  # a survey may rate "Product"
    says_id = named("identifier") or (named("id_within") and not numbers.measured)
    if numbers_things or says_id or (named("ends_in_id") and _ends_in_id(numbers)):
        return _describes(numbers, "Identifier of a group") if _repeats(numbers, GROUPS) else IDENTIFIER
    if named("code"):
        return _describes(numbers, "Code") if _repeats(numbers, GROUPS) else Judgement("text", "ignore", "Code")
    if numbers.measured:
        return None
    if named("phone") and summary.median > 100_000:
        return Judgement("text", "ignore", "Phone number")
    if named("numbering") and summary.distinct > 0.8 * summary.present and summary.distinct > FEW_VALUES:
        return IDENTIFIER
    return None


def _by_shape(numbers: NumberClues) -> Judgement | None:
    """Being sorted, or all different, is no evidence: many measurements are."""
    summary = numbers.summary
    if not summary.whole or summary.low < 0 or numbers.measured or numbers.named("period"):
        return None
    if numbers.spells_dates:
        return DATE
    consecutive = summary.distinct == summary.present == numbers.span
    # A few rows can hold 1 to n by chance, so there the order has to agree.
    if consecutive and _starts_like_a_counter(numbers) and (summary.present >= 10 or numbers.ascending):
        return Judgement("identifier", "ignore", "Row number")
    if numbers.avoids_repeats:
        return Judgement("identifier", "ignore", "Identifier: hardly ever repeats")
    if numbers.zero_padded:
        return Judgement("identifier", "ignore", "Code: leading zeros")
    # Timestamps are often round too, but they lie close together.
    if numbers.digits >= 9 and summary.present >= 10 and (summary.high < 1.5 * summary.low or not numbers.rounded):
        return Judgement("identifier", "ignore", f"Code or time: {numbers.digits} digits")
    return None


def _leading_identifier(first: NumberClues, others: Sequence[NumberClues]) -> bool:
    """Files without names put their identifier first, and it may repeat."""
    summary = first.summary
    if not (first.unnamed and summary.whole and others) or first.measured or first.rounded:
        return False
    dwarfs_the_rest = summary.median > 100 * max(1000, *(abs(other.summary.median) for other in others))
    counts_off = summary.distinct == first.span > 20 and _starts_like_a_counter(first)
    return dwarfs_the_rest or (counts_off and (summary.low > 10_000 or first.ascending))


def _codes(
    candidates: Sequence[NumberClues], scales: Sequence[tuple[float, float]]
) -> Iterator[tuple[NumberClues, str]]:
    """Few-valued columns are codes among measurements, but they are the data in a survey, a vote or a bitmap."""
    among_measurements = sum(not _repeats(numbers, FEW_VALUES) for numbers in candidates) >= len(candidates) / 3
    tallies = len(candidates) >= WIDE_TABLE and sum(n.summary.whole for n in candidates) > 0.9 * len(candidates)
    for numbers in candidates:
        distinct, at_edge = numbers.summary.distinct, numbers in (candidates[0], candidates[-1])
        counts = distinct > 2 and (numbers.measured or numbers.named("count"))
        if not _repeats(numbers, MAX_CATEGORIES) or _answers(numbers, scales) or counts:
            continue
        placed_as_class = (
            at_edge and (numbers.unnamed or folded(numbers.column.name) == "y") and (among_measurements or not scales)
        )
        named_as_class = numbers.named("ends_in_class") and distinct <= GROUPS
        if named_as_class or (placed_as_class and _numbers_classes(numbers, candidates)):
            yield numbers, "Class label"
        elif numbers.named("thing") and distinct > FEW_VALUES:
            yield numbers, "Identifier of a group"
        elif among_measurements and (at_edge or not tallies) and distinct <= FEW_VALUES:
            yield numbers, f"Code: only {distinct} values"


def _answer_scales(candidates: Sequence[NumberClues]) -> list[tuple[float, float]]:
    """Short ranges, such as 1 to 5, that several columns span."""
    spans = Counter(
        (n.summary.low, n.summary.high) for n in candidates if n.summary.whole and 3 <= n.span <= LONGEST_SCALE
    )
    common = [(scale, columns) for scale, columns in spans.items() if columns >= len(candidates) / 10]
    return [(low, high) for (low, high), columns in common if columns >= (2 if high - low >= 4 else 3)]


def _answers(numbers: NumberClues, scales: Sequence[tuple[float, float]]) -> bool:
    """Whether it uses about half or more of a shared scale: a question may have drawn no answer at one end."""
    summary = numbers.summary
    if numbers.named("ends_in_class"):
        return (summary.low, summary.high) in scales
    return any(
        low <= summary.low and summary.high <= high and summary.distinct >= max(3, (high - low) / 2)
        for low, high in scales
    )


def _numbers_classes(numbers: NumberClues, candidates: Sequence[NumberClues]) -> bool:
    """Whether it runs 0, 1, 2, ... like class numbers, in a range that few other columns have."""
    summary = numbers.summary
    sharers = sum(other.summary.whole and other.span == numbers.span for other in candidates) - 1
    numbered = summary.low in (0, 1) and summary.distinct == numbers.span
    few = summary.distinct <= 12 and len(candidates) < WIDE_TABLE  # a wide table is likely to have such a count
    return numbered and sharers < len(candidates) / 10 and (few or numbers.evenly_shared)


def _ends_in_id(numbers: NumberClues) -> bool:
    """As JobID does, and Arachnid does not. Identifiers are large, or all different, or leave few numbers unused."""
    summary = numbers.summary
    if numbers.named("id_of_a_thing") or re.search("[a-z]I[Dd]$", numbers.column.name):
        return True
    if numbers.named("word_ending_in_id"):
        return False
    dense = summary.distinct > 0.9 * numbers.span and summary.low <= 1
    return not numbers.tails_off and (summary.high >= 1000 or summary.distinct == summary.present or dense)


def _starts_like_a_counter(numbers: NumberClues) -> bool:
    return numbers.summary.low <= 1 or numbers.summary.low >= 1000 or numbers.summary.low in (100, 101)


def _repeats(numbers: NumberClues, most_values: int) -> bool:
    """Whether it holds a few whole numbers, several times each."""
    return numbers.summary.whole and numbers.summary.distinct <= min(most_values, numbers.summary.present / 3)


def _describes(numbers: NumberClues, reason: str) -> Judgement:
    return Judgement("category" if numbers.summary.distinct <= MAX_CATEGORIES else "number", "describe", reason)
