"""Names for clusters of places: after the largest town in each, or else by the compass."""

import math
import re

import numpy as np

from kmeans_core import Floats, Run
from kmeans_explorer.audit import categories_of
from kmeans_explorer.features import Features, Globe, arc_km
from kmeans_explorer.naming.by_traits import clashes
from kmeans_explorer.naming.speech import spoken
from kmeans_explorer.wording import shortened

POINTS = ("North", "North-east", "East", "South-east", "South", "South-west", "West", "North-west")
CENTRAL = 0.3  # of the distance from the middle to the furthest centre
WORLDWIDE_KM = 6000  # from the middle; further than that, the compass misleads
TOWN = re.compile(
    r"(.* )?(city|town|place|municipality|munic[ií]pio|locality|ville|commune|stadt|ort|ciudad|cidade)( name)?"
)
POPULATION = re.compile(r"pop(ulation)?\b.*|inhabitants|habitant[e]?s|einwohner.*|popula[cç][aãi].*")


def place_names(features: Features, run: Run) -> list[str]:
    names = _largest_towns(features, run) or _directions(features, run)
    centres = degrees_of(features, run.centers)
    for rivals in clashes(names):
        for cluster in rivals:
            names[cluster] += f", {position(*centres[cluster])}"
    return names


def degrees_of(features: Features, points: Floats) -> Floats:
    """(n, 2) latitude and longitude of points on the globe."""
    globe = features.preparation.step(Globe)
    assert globe
    return features.preparation.to_original(points)[:, [globe.latitude, 1 - globe.latitude]]


def position(north: float, east: float, decimals: int = 2) -> str:
    return f"{abs(north):.{decimals}f}°{'S' if north < 0 else 'N'} {abs(east):.{decimals}f}°{'W' if east < 0 else 'E'}"


def _largest_towns(features: Features, run: Run) -> list[str] | None:
    """The largest by weight, by a column of populations, or by how many rows it has."""
    columns = [(spoken(column.name).lower(), column) for column in features.table.columns]
    town = next((column for name, column in columns if column.numbers is None and TOWN.fullmatch(name)), None)
    if not town:
        return None
    towns, sizes = categories_of(town), features.weights
    people = (column.numbers for name, column in columns if column.numbers is not None and POPULATION.fullmatch(name))
    if sizes is None and (population := next(people, None)) is not None:
        sizes = np.nan_to_num(population[features.rows])
    if sizes is None and len(towns.names) > len(features.rows) / 2:
        return None  # nothing says which is the largest
    names, codes = [], towns.codes[features.rows]
    for cluster in range(run.k):
        named = (run.labels == cluster) & (codes >= 0)
        if not named.any():
            return None
        largest = np.bincount(codes[named], None if sizes is None else sizes[named]).argmax()
        names.append(f"Around {shortened(towns.names[largest])}")
    return None if all(re.search(r"\d", name) for name in names) else names  # codes say less than the compass


def _directions(features: Features, run: Run) -> list[str]:
    """As on a flat map, from the middle of the centres."""
    middle = run.centers.mean(axis=0, keepdims=True)
    distances = arc_km(run.centers, np.broadcast_to(middle, run.centers.shape))
    (north, east), centres = degrees_of(features, middle)[0], degrees_of(features, run.centers)
    if distances.max() > WORLDWIDE_KM:
        return [f"Around {position(lat, lon, decimals=0)}" for lat, lon in centres]
    eastward = ((centres[:, 1] - east + 180) % 360 - 180) * math.cos(math.radians(north))
    bearings = np.degrees(np.arctan2(eastward, centres[:, 0] - north))
    names = [POINTS[round(bearing / 45) % len(POINTS)] for bearing in bearings]
    if distances.min() < CENTRAL * distances.max():
        names[distances.argmin()] = "Central"
    for rivals in clashes(names):
        if len(rivals) == 2:
            further = max(rivals, key=distances.__getitem__)
            names[further] = f"Far {names[further].lower()}"
    return names
