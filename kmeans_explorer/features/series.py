"""Recognise columns that are one series, such as the hours of a day, the weeks of a year or wavelengths."""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.audit import FEWEST_STEPS, LONGEST_SCALE, folded, suggests, summary_of
from kmeans_explorer.tables import Table

FEWEST_ROWS = 5
MOST_OF_THE_COLUMNS = 0.7
CALENDAR_LENGTHS = (24, 48, 52, 53, 96, 168, 365, 366)  # the hours of a day, the weeks of a year and so on
SAMPLE_ROWS, SAMPLE_CELLS = 500, 100_000
ROUGHNESS = 0.6  # neighbours differ by at most this share of what any two columns do

_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_CLOCK_OR_DATE = re.compile(r"#[:h]#|#[-/]#|#\.#\.|#\s?[ap]m\b|#\s?[qw]#")


def series_among(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    """In file order. Empty unless most of these columns form one."""
    steps = longest_series(table, names)
    return steps if len(steps) >= MOST_OF_THE_COLUMNS * len(names) else ()


def longest_series(table: Table, names: Sequence[str]) -> tuple[str, ...]:
    """Columns named alike but for a number. Unless they speak of time, each row has to run smoothly."""
    wanted = set(names)
    numbers = [column.name for column in table.columns if column.name in wanted and column.numbers is not None]
    families = defaultdict(list)
    for name in numbers:
        families[_pattern(name)].append(name)
    pattern, steps = max(families.items(), key=lambda family: len(family[1]), default=("", []))
    stem = folded(pattern.replace("#", " "))
    if len(steps) < FEWEST_STEPS or suggests(stem, "not_a_step"):
        return ()
    if "@" in pattern or _CLOCK_OR_DATE.search(pattern):
        return tuple(steps)
    if pattern.count("#") != 1 or not _run_one_way(steps):
        return ()
    if suggests(stem, "time_step") or suggests(steps[0], "period"):
        return tuple(steps)
    sample = sample_of(table, steps)
    if len(sample) < FEWEST_ROWS or are_ratings(table, steps):  # answers to questions on one topic are alike too
        return ()
    calendar = len(steps) in CALENDAR_LENGTHS and sample.min() >= 0 and not suggests(steps[0], "generic")
    return tuple(steps) if calendar or _smooth(sample) else ()


def sample_of(table: Table, names: Sequence[str], gaps_are_zero: bool = False) -> Floats:
    """(rows, columns of numbers): a few hundred rows, each with its own mean in its gaps."""
    stride = 1 + table.rows // max(20, min(SAMPLE_ROWS, SAMPLE_CELLS // len(names)))
    columns = [numbers[::stride] for name in names if (numbers := table.column(name).numbers) is not None]
    sample = np.column_stack(columns)
    sample = sample[~np.isnan(sample).all(axis=1)]
    sample /= np.nanmax(np.abs(sample), initial=0) or 1  # so that no square overflows
    return np.where(np.isnan(sample), 0 if gaps_are_zero else np.nanmean(sample, axis=1, keepdims=True), sample)


def are_ratings(table: Table, names: Sequence[str]) -> bool:
    summaries = (summary_of(table.column(name)) for name in names)
    return all(summary and summary.whole and summary.high - summary.low < LONGEST_SCALE for summary in summaries)


def _pattern(name: str) -> str:
    """With # for each number, and @ for a month or a day of the week."""
    name = re.sub(r"[^\W\d_]+", lambda word: "@" if suggests(word[0], "month_or_day") else word[0], name.lower())
    return re.sub(r"(?<=#)\s?[ap]m\b", "am", _NUMBER.sub("#", name))


def _run_one_way(names: Sequence[str]) -> bool:
    numbers = [float(_NUMBER.findall(name)[0]) if _NUMBER.search(name) else 0 for name in names]
    return len({later > earlier for earlier, later in pairwise(numbers)}) == 1


def _smooth(sample: Floats) -> bool:
    """Von Neumann's (1941) ratio, of each row's departures from the mean row."""
    deviations = sample.std(axis=0)
    departures = (sample - sample.mean(axis=0)) / np.where(deviations > 0, deviations, 1)
    steps, spreads = np.square(np.diff(departures)).mean(axis=1), departures.var(axis=1, ddof=1)
    return bool(np.median(steps / np.where(spreads > 0, 2 * spreads, np.inf)) < ROUGHNESS)
