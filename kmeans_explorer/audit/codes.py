"""Tell the columns of a few whole numbers that are codes from those that are ratings or counts."""

from collections import Counter
from collections.abc import Iterator, Sequence

from kmeans_explorer.audit.clues import MAX_CATEGORIES, NumberClues
from kmeans_explorer.audit.words import folded

FEW_VALUES = 7  # up to this many whole numbers look like a code
LONGEST_SCALE = 11  # answers from 0 to 10
GROUPS = 20  # up to this many do so if the name agrees
WIDE_TABLE = 30  # columns


def codes_among(
    candidates: Sequence[NumberClues], scales: Sequence[tuple[float, float]]
) -> Iterator[tuple[NumberClues, str]]:
    """Few-valued columns are codes among measurements, but they are the data in a survey, a vote or a bitmap."""
    among_measurements = sum(not numbers.repeats(FEW_VALUES) for numbers in candidates) >= len(candidates) / 3
    tallies = len(candidates) >= WIDE_TABLE and sum(n.summary.whole for n in candidates) > 0.9 * len(candidates)
    for numbers in candidates:
        distinct, at_edge = numbers.summary.distinct, numbers in (candidates[0], candidates[-1])
        counts = distinct > 2 and (numbers.measured or numbers.named("count"))
        if not numbers.repeats(MAX_CATEGORIES) or is_rated(numbers, scales) or counts:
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


def answer_scales(candidates: Sequence[NumberClues]) -> list[tuple[float, float]]:
    """Short ranges, such as 1 to 5, that several columns span."""
    spans = Counter(
        (n.summary.low, n.summary.high) for n in candidates if n.summary.whole and 3 <= n.span <= LONGEST_SCALE
    )
    common = [(scale, columns) for scale, columns in spans.items() if columns >= len(candidates) / 10]
    return [(low, high) for (low, high), columns in common if columns >= (2 if high - low >= 4 else 3)]


def is_rated(numbers: NumberClues, scales: Sequence[tuple[float, float]]) -> bool:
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
