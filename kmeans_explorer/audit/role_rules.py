"""The rules that give a column its role. The first that applies wins, and numbers that meet none are used."""

import re
from collections.abc import Sequence

from kmeans_explorer.audit.clues import MAX_CATEGORIES, NumberClues, Texts, texts_of
from kmeans_explorer.audit.codes import FEW_VALUES, GROUPS, LONGEST_SCALE, answer_scales, codes_among, is_rated
from kmeans_explorer.audit.roles import DATE, IDENTIFIER, MEASUREMENT, Judgement, Kind, Offer
from kmeans_explorer.audit.summary import summary_of
from kmeans_explorer.audit.surveys import judge_survey
from kmeans_explorer.audit.words import folded, suggests
from kmeans_explorer.tables import DURATION, Column, Table, in_threads

FEWEST_STEPS = 6  # of a series


def judge_columns(table: Table) -> dict[str, Judgement]:
    judged = dict.fromkeys(table.names, MEASUREMENT)
    candidates: list[NumberClues] = []
    known_measured = _measured_beside_others(table.names)
    for column, summary in zip(table.columns, in_threads(summary_of, table.columns, table.rows), strict=True):
        if judgement := _unusable(column):
            judged[column.name] = judgement
        elif column.numbers is None or summary is None:
            judged[column.name] = _text(texts_of(column), column.name)
        elif column.unit == DURATION:
            judged[column.name] = Judgement("number", "use", "Duration")
        else:
            measured = column.name in known_measured or bool(column.unit) or suggests(column.name, "measure")
            numbers = NumberClues(column, column.numbers, summary, measured)
            if judgement := _by_name(numbers) or _by_shape(numbers):
                judged[column.name] = judgement
            else:
                candidates.append(numbers)

    if candidates and candidates[0].column is table.columns[0] and _leading_identifier(candidates[0], candidates[1:]):
        judged[candidates.pop(0).column.name] = IDENTIFIER
    scales = answer_scales(candidates)
    judged |= {numbers.column.name: _describes(numbers, reason) for numbers, reason in codes_among(candidates, scales)}
    rated = [numbers.column.name for numbers in candidates if numbers.summary.whole and is_rated(numbers, scales)]
    return judged | judge_survey(table, judged, rated)


def _measured_beside_others(names: Sequence[str]) -> set[str]:
    """The hours of a day are all alike, though few things happen at night. Without a Y, X is R's row number."""
    steps = {name for name in names if _names_a_time(name)}
    axes = {name for name in names if folded(name) == "x"} if "y" in map(folded, names) else set()
    return axes | steps if len(steps) >= FEWEST_STEPS else axes


def _names_a_time(name: str) -> bool:
    stem = re.sub(r"\d+", "", name)
    return stem.strip() == ":" or suggests(stem, "month_or_day") or (stem != name and suggests(stem, "time_step"))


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
        return _describes(numbers, "Identifier of a group") if numbers.repeats(GROUPS) else IDENTIFIER
    if named("code"):
        return _describes(numbers, "Code") if numbers.repeats(GROUPS) else Judgement("text", "ignore", "Code")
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


def _describes(numbers: NumberClues, reason: str) -> Judgement:
    return Judgement("category" if numbers.summary.distinct <= MAX_CATEGORIES else "number", "describe", reason)
