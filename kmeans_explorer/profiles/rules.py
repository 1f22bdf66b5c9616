"""A few plain rules that reproduce the clusters."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
from numpy.typing import NDArray

from kmeans_core import Floats
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Coordinate, GapFilling
from kmeans_explorer.naming import Contrasts, Notation
from kmeans_explorer.profiles.columns import clustered_numbers
from kmeans_explorer.profiles.tree import grow_tree
from kmeans_explorer.projection import drawn_rows
from kmeans_explorer.wording import listed, percent

LEARNING_ROWS = 10_000
LEARNING_COLUMNS = 30


@dataclass(frozen=True)
class Condition:
    """above < value ≤ up_to, in original units. A category's value is 1 for its own rows and 0 for the others."""

    coordinate: Coordinate
    notation: Notation
    above: float = -math.inf
    up_to: float = math.inf

    def holds(self, values: Floats) -> NDArray[np.bool_]:
        return (values > self.above) & (values <= self.up_to)

    @property
    def test(self) -> str:
        if self.coordinate.category is not None:
            return f"{'is' if self.up_to >= 1 else 'is not'} {self.coordinate.category}"
        if answers := [answer for score, answer in self.notation.answers if self.above < score <= self.up_to]:
            return f"is {' or '.join(answers)}" if len(answers) <= 2 else f"is from {answers[0]} to {answers[-1]}"
        ends = {"over": self.above, "up to": self.up_to}
        return " ".join(f"{word} {self.notation.exactly(end)}" for word, end in ends.items() if math.isfinite(end))


@dataclass(frozen=True)
class Rule:
    cluster: int
    conditions: tuple[Condition, ...]
    covered: int  # rows that meet the conditions
    right: int  # those of them that are in the cluster


@dataclass(frozen=True)
class Rules:
    """Every row meets exactly one rule."""

    rules: tuple[Rule, ...]
    notes: tuple[str, ...]

    @property
    def share_right(self) -> float:
        return sum(rule.right for rule in self.rules) / sum(rule.covered for rule in self.rules)

    @property
    def summary(self) -> str:
        subject = "This rule puts" if len(self.rules) == 1 else f"These {len(self.rules)} rules put"
        return f"{subject} {percent(self.share_right)} of the rows in the right cluster."


def find_rules(analysis: Analysis, contrasts: Contrasts) -> Rules:
    """A shallow tree, learnt on a sample if need be. Its rounded rules are then scored on all rows."""
    labels = analysis.run.labels
    columns = contrasts.telling_columns(LEARNING_COLUMNS).tolist()
    coordinates = [contrasts.coordinates[column] for column in columns]
    notations = [contrasts.original_notation(column) for column in columns]
    sample = drawn_rows(labels, LEARNING_ROWS)
    values = cache(partial(_filled_values, analysis))
    learning = np.column_stack([_filled_values(analysis, coordinate)[sample] for coordinate in coordinates])

    rules = []
    for cluster, ranges in grow_tree(learning, labels[sample], analysis.run.sizes):
        conditions = _without_implied([Condition(coordinates[at], notations[at], *ends) for at, ends in ranges.items()])
        conditions = tuple(_affirmed(analysis, condition) for condition in conditions)
        met = np.ones(len(labels), dtype=bool)
        for condition in conditions:
            met &= condition.holds(values(condition.coordinate))
        rules.append(Rule(cluster, conditions, int(met.sum()), int((met & (labels == cluster)).sum())))
    rules.sort(key=lambda rule: (rule.cluster, -rule.covered))
    return Rules(tuple(rules), tuple(_notes(analysis, rules)))


def _filled_values(analysis: Analysis, coordinate: Coordinate) -> Floats:
    """From the table: a value brought back from the matrix could fall a hair on the wrong side of a threshold."""
    if coordinate.category is None:
        numbers = clustered_numbers(analysis, coordinate.source)
        return np.where(np.isnan(numbers), _fill(analysis, coordinate), numbers)
    features = analysis.features
    place = [each for each in features.coordinates if each.source == coordinate.source].index(coordinate)
    return (features.original(coordinate.source)[:, place] == 1).astype(np.float64)


def _fill(analysis: Analysis, coordinate: Coordinate) -> float:
    gaps = analysis.features.preparation.step(GapFilling)
    assert gaps
    return gaps.fills[analysis.features.coordinates.index(coordinate)]


def _without_implied(conditions: Sequence[Condition]) -> tuple[Condition, ...]:
    """Once a row "is North", it goes without saying that it "is not South"."""
    settled = {c.coordinate.source for c in conditions if c.coordinate.category is not None and c.up_to >= 1}
    return tuple(c for c in conditions if c.coordinate.source not in settled or c.up_to >= 1)


def _affirmed(analysis: Analysis, condition: Condition) -> Condition:
    """Where every row is Yes or No, "is not No" is better said as "is Yes"."""
    denied, features = condition.coordinate, analysis.features
    if denied.category is None or condition.up_to >= 1:
        return condition
    others = [each for each in features.coordinates if each.source == denied.source and each != denied]
    if len(others) != 1 or not (_filled_values(analysis, denied) + _filled_values(analysis, others[0])).all():
        return condition
    return Condition(others[0], condition.notation, above=0.5)


def _notes(analysis: Analysis, rules: Sequence[Rule]) -> Iterator[str]:
    run = analysis.run
    if unmet := sorted({*np.flatnonzero(run.sizes).tolist()} - {rule.cluster for rule in rules}):
        yield f"No short rule picks out cluster {listed([str(cluster + 1) for cluster in unmet])}."
    tested = {condition.coordinate: condition.notation for rule in rules for condition in rule.conditions}
    fills = [
        f"{notation.exactly(_fill(analysis, coordinate))} in {coordinate.source}"
        for coordinate, notation in tested.items()
        if coordinate.category is None and np.isnan(clustered_numbers(analysis, coordinate.source)).any()
    ]
    if fills:
        yield f"As in the clustering, a gap counts as {listed(fills, limit=LEARNING_COLUMNS)}."
    if len(run.labels) > LEARNING_ROWS:
        yield f"The rules were found on a sample of {LEARNING_ROWS:,} rows, and scored on all {len(run.labels):,}."
    if len(analysis.features.coordinates) > LEARNING_COLUMNS:
        yield f"Only the {LEARNING_COLUMNS} most distinctive columns were tried."
