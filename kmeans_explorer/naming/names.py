"""A short name for each cluster, from what sets it apart."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

import numpy as np

from kmeans_core import Run
from kmeans_explorer.features import Averages, Features
from kmeans_explorer.naming.profile import Profile
from kmeans_explorer.naming.speech import spoken_names
from kmeans_explorer.wording import exact, listed, percent, roughly, shortened

NOTABLE, EXTREME = 0.4, 1.5  # standard deviations from the overall value
MOST_TRAITS = 3
LONG_NAME = 40
COUNT = re.compile(r"(?:number|num|no\.?|count|#) (?:of )?(.{2,}s)|(.+s) count")
COUNT_LEVELS = {"very low": "very few", "low": "few", "high": "many", "very high": "very many"}
AGE_LEVELS = {"very low": "much younger", "low": "younger", "high": "older", "very high": "much older"}
MUTE_ANSWERS = {"yes", "true", "false", "none", "other", "unknown", "low", "medium", "high"}


class Trait(NamedTuple):
    level: str  # "high"; empty when the subject says it all
    subject: str  # "income"


Traits = dict[int, Trait]  # by column, the most telling first


def suggest_names(features: Features, run: Run, averages: Averages) -> tuple[str, ...]:
    """Two traits a cluster; those that would share a name get finer grades, and then numbers, until they differ."""
    if run.k == 1:
        return ("All rows",)
    namer = _Namer(Profile.of(features, run, averages))
    traits = [namer.main_traits(cluster, columns) for cluster, columns in enumerate(namer.profile.ranked())]
    for rivals in _clashes([_name(own) for own in traits]):
        namer.regrade(rivals, traits)
    for describe in (namer.graded, namer.measured, namer.measured, partial(namer.measured, digits=4)):
        for rivals in _clashes([_name(own) for own in traits]):
            namer.tell_apart(rivals, traits, describe)
    names = [_name(own) for own in traits]
    for rivals in _clashes(names):
        for cluster in rivals:
            names[cluster] += f" ({cluster + 1})"
    return tuple(names)


class _Namer:
    def __init__(self, profile: Profile) -> None:
        self.profile = profile
        self.spoken = spoken_names(list(dict.fromkeys(coordinate.source for coordinate in profile.coordinates)))
        # A large cluster is most of the average, so it is held against the other rows; but one that is nearly all
        # of them is not "low" just because a few outliers are high.
        others = 1 - profile.sizes / profile.sizes.sum()
        self.scores = profile.scores / np.clip(others + 0.2, 0.3, 1)[:, None]

    def main_traits(self, cluster: int, columns: Sequence[int]) -> Traits:
        traits: Traits = {}
        for column in columns[:10]:
            score = self.scores[cluster, column]
            is_category = self.profile.coordinates[column].category is not None
            if abs(score) < NOTABLE or (is_category and (score < 0 or self.profile.values[cluster, column] <= 0.5)):
                continue
            longer = {**traits, column: self.graded(cluster, column, extreme=np.inf)}
            if traits and (len(longer) > 2 or len(_name(longer)) > LONG_NAME):
                break
            traits = longer
        if not traits and len(columns) <= 2:
            return {column: self.graded(cluster, column) for column in columns}
        return traits

    def regrade(self, rivals: list[int], traits: list[Traits]) -> None:
        """Let "very" into the rivals' names, if that makes them differ."""
        finer = [{column: self.graded(cluster, column) for column in traits[cluster]} for cluster in rivals]
        if len({_name(own) for own in finer}) > 1:
            for cluster, own in zip(rivals, finer, strict=True):
                traits[cluster] = own

    def tell_apart(self, rivals: list[int], traits: list[Traits], describe: Callable[[int, int], Trait]) -> None:
        """Give each rival a trait for the column in which they differ most, if that makes their names differ."""
        ranges = np.ptp(self.profile.scores[rivals], axis=0)
        for column in np.argsort(-ranges, kind="stable")[:MOST_TRAITS].tolist():
            added = [describe(cluster, column) for cluster in rivals]
            if len(set(added)) > 1:
                for cluster, trait in zip(rivals, added, strict=True):
                    kept = [item for item in traits[cluster].items() if item[0] != column][: MOST_TRAITS - 1]
                    traits[cluster] = dict([(column, trait), *kept])
                return

    def graded(self, cluster: int, column: int, extreme: float = EXTREME) -> Trait:
        if self.profile.coordinates[column].category is not None:
            share = self.profile.values[cluster, column]
            grades = ((0.995, ""), (0.5, "mostly"), (0.005, "partly"))
            return Trait(next((word for least, word in grades if share > least), "not"), self._subject(column))
        score = self.scores[cluster, column]
        level = "medium" if abs(score) < NOTABLE else "high" if score > 0 else "low"
        if abs(self.profile.scores[cluster, column]) > extreme:
            level = f"very {level}"
        subject = self._subject(column)
        if subject.lower() == "age" and level in AGE_LEVELS:
            return Trait("", AGE_LEVELS[level])
        if (count := COUNT.fullmatch(subject)) and level in COUNT_LEVELS:
            return Trait(COUNT_LEVELS[level], count[1] or count[2])
        return Trait(level, subject)

    def measured(self, cluster: int, column: int, digits: int = 2) -> Trait:
        value = self.profile.values[cluster, column]
        if self.profile.coordinates[column].category is not None:
            return Trait(percent(value), self._subject(column))
        return Trait("", f"{self._subject(column)} near {exact(roughly(value, self.profile.spreads[column], digits))}")

    def _subject(self, column: int) -> str:
        coordinate = self.profile.coordinates[column]
        source, category = self.spoken[coordinate.source], coordinate.category
        if category is None:
            return source
        speaks_for_itself = len(category) > 2 and category[0].isalpha() and category.lower() not in MUTE_ANSWERS
        return shortened(category) if speaks_for_itself else f"{source} {shortened(category)}"


def _name(traits: Traits) -> str:
    """In the table's order, so that "high income, low spending" has its opposite in "low income, high spending"."""
    phrases = []
    for level, alike in groupby((trait for _, trait in sorted(traits.items())), key=lambda trait: trait.level):
        first, *others = (trait.subject for trait in alike)
        if level:
            phrases.append(f"{level} {listed([first, *(_without_shared_start(other, first) for other in others)])}")
        else:
            phrases += [first, *others]
    name = ", ".join(phrases) or "near average"
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _without_shared_start(subject: str, previous: str) -> str:
    """After "petal length", "petal width" is "width"."""
    first, _, rest = subject.partition(" ")
    return rest if rest[:1].isalpha() and previous.startswith(f"{first} ") else subject


def _clashes(names: Sequence[str]) -> list[list[int]]:
    holders = defaultdict(list)
    for cluster, name in enumerate(names):
        holders[name].append(cluster)
    return [clusters for clusters in holders.values() if len(clusters) > 1]
