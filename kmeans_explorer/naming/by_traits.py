"""Names from the columns in which each cluster stands out most."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from kmeans_explorer.naming.contrasts import NOTABLE, Contrasts
from kmeans_explorer.naming.notation import SHARE
from kmeans_explorer.naming.speech import spoken_names
from kmeans_explorer.naming.traits import Trait, in_words, of_amount, of_answer, of_category, of_flag
from kmeans_explorer.wording import percent, roughly

EXTREME = 1.5  # standard deviations from the mean of all rows
MOST_TRAITS = 3
LONG_NAME = 48
FEW_COLUMNS = 3  # among so few, being in the middle is a trait too
CANDIDATES = 200  # columns

Traits = dict[int, Trait]  # by column, the most telling first


def traits_of(contrasts: Contrasts) -> list[Traits]:
    """Two a cluster. Those that would share a name get finer grades, and then numbers, until they differ."""
    namer = _Namer(contrasts)
    traits = [namer.main_traits(cluster) for cluster in range(len(contrasts.weights))]
    for rivals in clashes([name_from(own) for own in traits]):
        namer.regrade(rivals, traits)
    for describe in (namer.graded, namer.measured, namer.measured, partial(namer.measured, digits=4)):
        for rivals in clashes([name_from(own) for own in traits]):
            namer.tell_apart(rivals, traits, describe)
    return traits


def name_from(traits: Traits) -> str:
    """In the table's order, so that "high income, low spending" has its opposite in "low income, high spending"."""
    return in_words(trait for _, trait in sorted(traits.items()))


def clashes(names: Sequence[str]) -> list[list[int]]:
    holders = defaultdict(list)
    for cluster, name in enumerate(names):
        holders[name].append(cluster)
    return [clusters for clusters in holders.values() if len(clusters) > 1]


class _Namer:
    def __init__(self, contrasts: Contrasts) -> None:
        self.contrasts = contrasts
        self.columns = contrasts.telling_columns(CANDIDATES)
        self.spoken = spoken_names(list(dict.fromkeys(contrasts.coordinates[at].source for at in self.columns)))

    def main_traits(self, cluster: int) -> Traits:
        contrasts = self.contrasts
        leading = [column for column in contrasts.ranked[cluster, :10].tolist() if self._can_name(cluster, column)]
        if len(contrasts.coordinates) > FEW_COLUMNS:
            leading = [column for column in leading if abs(contrasts.standing[cluster, column]) >= NOTABLE]
        by_words: dict[str, tuple[int, Trait]] = {}  # two columns may say the same: "No internet service"
        for column in leading:
            trait = self.graded(cluster, column, extreme=np.inf)
            by_words.setdefault(in_words([trait]).lower(), (column, trait))
            if len(by_words) == 2:
                break
        return self._fitting(dict(by_words.values()))

    def regrade(self, rivals: list[int], traits: list[Traits]) -> None:
        """Let "very" into the rivals' names, if that makes them differ."""
        finer = [{column: self.graded(cluster, column) for column in traits[cluster]} for cluster in rivals]
        if len({name_from(own) for own in finer}) > 1:
            for cluster, own in zip(rivals, finer, strict=True):
                traits[cluster] = own

    def tell_apart(self, rivals: list[int], traits: list[Traits], describe: Callable[[int, int], Trait]) -> None:
        """Give each rival a trait for the column in which they differ most, if that makes their names differ."""
        ranges = np.ptp(self.contrasts.scores[rivals][:, self.columns], axis=0)
        for column in self.columns[np.argsort(-ranges, kind="stable")[:MOST_TRAITS]].tolist():
            added = [describe(cluster, column) for cluster in rivals]
            if len(set(added)) > 1:
                for cluster, trait in zip(rivals, added, strict=True):
                    kept = [item for item in traits[cluster].items() if item[0] != column][: MOST_TRAITS - 1]
                    traits[cluster] = self._fitting(dict([(column, trait), *kept]), at_least=2)
                return

    def graded(self, cluster: int, column: int, extreme: float = EXTREME) -> Trait:
        contrasts, subject = self.contrasts, self._subject(column)
        value, standing = contrasts.values[cluster, column], contrasts.standing[cluster, column]
        if (category := contrasts.coordinates[column].category) is not None:
            return of_category(subject, category, value)
        notation = contrasts.notation(column)
        if notation.unit == SHARE:
            return of_flag(subject, value > 0.5)
        if notation.answers and not any(letter.isdigit() for _, answer in notation.answers for letter in answer):
            return of_answer(subject, notation.nearest_answer(value), very=extreme < np.inf)
        strength = 0 if abs(standing) < NOTABLE else 2 if abs(contrasts.scores[cluster, column]) > extreme else 1
        return of_amount(subject, notation, strength if standing > 0 else -strength)

    def measured(self, cluster: int, column: int, digits: int = 2) -> Trait:
        contrasts, subject = self.contrasts, self._subject(column)
        value, notation = contrasts.values[cluster, column], contrasts.notation(column)
        if np.isnan(value):
            return Trait("no", subject)
        if notation.unit == SHARE:
            category = contrasts.coordinates[column].category
            return Trait(percent(value), subject if category is None else of_category(subject, category, 1).subject)
        return Trait("", f"{subject} near {notation.exactly(roughly(value, contrasts.spreads[column], digits))}")

    def _can_name(self, cluster: int, column: int) -> bool:
        """A share names a cluster only if it is true of most of its rows, and a category only by being there."""
        contrasts = self.contrasts
        value, higher = contrasts.values[cluster, column], contrasts.scores[cluster, column] > 0
        if contrasts.coordinates[column].source not in self.spoken or np.isnan(value):
            return False
        if contrasts.coordinates[column].category is not None:
            return bool(higher and value > 0.5)
        return contrasts.notation(column).unit != SHARE or bool(higher == (value > 0.5))

    def _subject(self, column: int) -> str:
        return self.spoken[self.contrasts.coordinates[column].source]

    @staticmethod
    def _fitting(traits: Traits, at_least: int = 1) -> Traits:
        while len(traits) > at_least and len(name_from(traits)) > LONG_NAME:
            traits.popitem()
        return traits
