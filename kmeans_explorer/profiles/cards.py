"""What a cluster's card says, on the page and in the report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Globe, RowScaler
from kmeans_explorer.naming import Contrasts, degrees_of, name_clusters, position
from kmeans_explorer.profiles.nouns import row_noun
from kmeans_explorer.profiles.spread import quartiles_of
from kmeans_explorer.wording import number, percent, shortened, shortened_apart

FACTS_PER_CARD = 3
ABOUT_AVERAGE = 0.2  # standard deviations
LONGEST_LABEL = 60
PATTERNS = {
    "share": "mean shares of each row's total",
    "shape": "means once each row has been standardised",
    "direction": "means once each row has been scaled to length 1",
}


@dataclass(frozen=True)
class Fact:
    column: str
    value: str
    overall: str = ""  # empty if there is nothing to hold it against
    direction: str = ""  # "higher", "lower" or "similar"


@dataclass(frozen=True)
class Card:
    number: int  # from 1
    name: str
    colour: str
    size: str
    share: float  # of the rows, or of their weight
    weight: Fact | None
    facts: tuple[Fact, ...]


def contrasts_of(analysis: Analysis) -> Contrasts:
    """Of the rows themselves. A centre counts filled gaps, and a saved model's comes from other rows."""
    return Contrasts.of(analysis.features, analysis.run, analysis.averages)


def cluster_cards(analysis: Analysis, contrasts: Contrasts) -> list[Card]:
    run, features, noun = analysis.run, analysis.features, row_noun(analysis)
    facts = _of_places(analysis) if features.preparation.step(Globe) else _of_columns(contrasts)
    weighed_by = "" if features.weights is None else shortened(features.recipe.weight or "")
    return [
        Card(
            number=cluster + 1,
            name=analysis.names[cluster],
            colour=analysis.colours[cluster],
            size=f"{noun.counted(size)} · {percent(size / run.sizes.sum())}",
            share=(share := weight / run.weights.sum()),
            weight=Fact(weighed_by, f"{number(weight, weight)} · {percent(share)}") if weighed_by else None,
            facts=facts[cluster] if size else (),
        )
        for cluster, (size, weight) in enumerate(zip(run.sizes.tolist(), run.weights.tolist(), strict=True))
    ]


def cards_legend(contrasts: Contrasts) -> str:
    features = contrasts.features
    if features.preparation.step(Globe):
        return "Distances are over the ground, to the cluster's centre."
    shares = {coordinate.category is not None for coordinate in contrasts.coordinates}
    values = "means" if shares == {False} else "shares" if shares == {True} else "means or shares"
    if rows := features.preparation.step(RowScaler):
        values = PATTERNS[rows.method]
    legend = f"Values are {'' if features.weights is None else 'weighted '}{values}, against those of all rows."
    scales = {
        (each.scores[0], each.categories[0], each.scores[-1], each.categories[-1]) for each in features.answers.values()
    }
    if len(scales) == 1:
        legend += " Answers count from {:g} ({}) to {:g} ({}).".format(*scales.pop())
    elif scales:
        legend += " Answers are scored in their order, from low to high."
    return f"{legend} † With extreme values reined in." if contrasts.swayed.any() else legend


def _of_columns(contrasts: Contrasts) -> list[tuple[Fact, ...]]:
    """A card leads with the columns that its cluster's suggested name speaks of."""
    named = name_clusters(contrasts).columns
    facts = [_leading(contrasts, cluster, own) for cluster, own in enumerate(named)]
    columns = list({fact.column: None for fact in chain(*facts)})
    labels = dict(zip(columns, shortened_apart(columns, LONGEST_LABEL), strict=True))
    return [tuple(replace(fact, column=labels[fact.column]) for fact in own) for own in facts]


def _leading(contrasts: Contrasts, cluster: int, named: Sequence[int]) -> list[Fact]:
    """One fact for each of the table's columns, however many categories it has."""
    facts: dict[str, Fact] = {}
    for column in chain(named, contrasts.ranked[cluster]):
        coordinate, score = contrasts.coordinates[column], contrasts.scores[cluster, column]
        if coordinate.source not in facts:
            notation = contrasts.notation(column)
            facts[coordinate.source] = Fact(
                column=coordinate.name + " †" * int(contrasts.swayed[column]),
                value=notation(contrasts.values[cluster, column]),
                overall=notation(contrasts.overall[column]),
                direction="similar" if abs(score) < ABOUT_AVERAGE else "higher" if score > 0 else "lower",
            )
        if len(facts) == FACTS_PER_CARD:
            break
    return list(facts.values())


def _of_places(analysis: Analysis) -> list[tuple[Fact, ...]]:
    distances, weights = analysis.distances[0], analysis.features.weights
    facts: list[tuple[Fact, ...]] = []
    for cluster, centre in enumerate(degrees_of(analysis.features, analysis.run.centers)):
        members = analysis.run.labels == cluster
        median = quartiles_of(distances[members], None if weights is None else weights[members])[1]
        furthest = np.max(distances[members], initial=0)
        facts.append(
            (
                Fact("Centre", position(*centre)),
                Fact("Half lie within", kilometres(median)),
                Fact("Furthest", kilometres(furthest)),
            )
        )
    return facts


def kilometres(distance: float) -> str:
    return f"{number(round(distance, 3), distance, digits=2)} km"
