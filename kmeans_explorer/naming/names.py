"""A short name for each cluster, from what sets it apart."""

from collections.abc import Sequence
from typing import NamedTuple

from kmeans_core import Run
from kmeans_explorer.features import Averages, Features, Globe
from kmeans_explorer.naming.by_curve import curve_names
from kmeans_explorer.naming.by_place import place_names
from kmeans_explorer.naming.by_traits import clashes, name_from, traits_of
from kmeans_explorer.naming.contrasts import Contrasts


class Naming(NamedTuple):
    names: list[str]
    columns: Sequence[Sequence[int]]  # for each cluster, those that its name speaks of


def suggest_names(features: Features, run: Run, averages: Averages) -> tuple[str, ...]:
    if run.k == 1:
        return ("All rows",)
    if features.preparation.step(Globe):
        names = place_names(features, run)
    else:
        names = name_clusters(Contrasts.of(features, run, averages)).names
    for rivals in clashes(names):
        for cluster in rivals:
            names[cluster] += f" ({cluster + 1})"
    return tuple(names)


def name_clusters(contrasts: Contrasts) -> Naming:
    if series := series_columns(contrasts.features):
        return Naming(*curve_names(contrasts, series))
    traits = traits_of(contrasts)
    return Naming([name_from(own) for own in traits], [list(own) for own in traits])


def series_columns(features: Features) -> list[int]:
    """The coordinates that form a series, in the file's order."""
    places = {coordinate.source: at for at, coordinate in enumerate(features.coordinates)}
    return [places[name] for name in features.series]
