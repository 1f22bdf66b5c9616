"""What a cluster's card says, on the page and in the report."""

from dataclasses import dataclass

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Coordinate
from kmeans_explorer.naming import Profile
from kmeans_explorer.wording import counted, percent

FACTS_PER_CARD = 3
ABOUT_AVERAGE = 0.2  # standard deviations


@dataclass(frozen=True)
class Fact:
    column: str
    statistic: str
    value: str
    overall: str
    direction: str  # "higher", "lower" or "similar"


@dataclass(frozen=True)
class Card:
    number: int  # from 1
    name: str
    colour: str
    size: str
    facts: tuple[Fact, ...]


def cluster_cards(analysis: Analysis, profile: Profile) -> list[Card]:
    return [
        Card(
            number=cluster + 1,
            name=analysis.names[cluster],
            colour=analysis.colours[cluster],
            size=f"{counted(size, 'row')} · {percent(size / profile.sizes.sum())}",
            facts=_facts(profile, cluster, columns.tolist()) if size else (),
        )
        for cluster, (size, columns) in enumerate(zip(profile.sizes.tolist(), profile.ranked(), strict=True))
    ]


def _facts(profile: Profile, cluster: int, ranked_columns: list[int]) -> tuple[Fact, ...]:
    """One for each of the table's columns, however many categories it has."""
    facts: dict[str, Fact] = {}
    for column in ranked_columns:
        coordinate, score = profile.coordinates[column], profile.scores[cluster, column]
        if coordinate.source not in facts:
            facts[coordinate.source] = Fact(
                column=coordinate.name,
                statistic=_statistic(coordinate),
                value=profile.text(profile.values[cluster, column], column),
                overall=profile.text(profile.overall[column], column),
                direction="similar" if abs(score) < ABOUT_AVERAGE else "higher" if score > 0 else "lower",
            )
        if len(facts) == FACTS_PER_CARD:
            break
    return tuple(facts.values())


def values_in_words(profile: Profile) -> str:
    """What kind of average the cards and the heat map show."""
    statistics = {_statistic(coordinate) for coordinate in profile.coordinates}
    if statistics == {"share"}:
        return "shares of rows"
    return "means and shares of rows for categories" if "share" in statistics else "means"


def _statistic(coordinate: Coordinate) -> str:
    return "share" if coordinate.category is not None else "mean"
