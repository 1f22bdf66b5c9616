"""Recognise a latitude and a longitude, by their names and their values."""

import re
from collections.abc import Sequence

import numpy as np

from kmeans_explorer.audit import suggests
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft
from kmeans_explorer.tables import Table

MOST_OFF_THE_GLOBE = 0.05  # with a larger share of impossible values, the columns are not degrees
LIMITS = {"latitude": 90, "longitude": 360}


def place_columns(table: Table, names: Sequence[str]) -> tuple[str, str] | None:
    """The latitude and the longitude among these columns, if there is one of each."""
    latitudes, longitudes = ([name for name in names if _holds_degrees(table, name, topic)] for topic in LIMITS)
    return (latitudes[0], longitudes[0]) if len(latitudes) == len(longitudes) == 1 and latitudes != longitudes else None


def clustered_places(draft: Draft, recipe: Recipe) -> tuple[str, str] | None:
    """Likewise, if they are all that is clustered and nothing else has been asked of them."""
    if not draft.automatic(recipe) or recipe.rows != "as-is" or recipe.log or recipe.emphasis:
        return None
    names = [coordinate.source for coordinate in draft.coordinates]
    return place_columns(draft.table, names) if len(names) == len(draft.numbers) == 2 else None


def _holds_degrees(table: Table, name: str, topic: str) -> bool:
    numbers = table.column(name).numbers
    spaced = re.sub("(?<=[a-z])(?=[A-Z][a-z])", " ", name)  # homeLat
    if numbers is None or not suggests(spaced, topic):
        return False
    return bool(np.mean(np.abs(numbers) > LIMITS[topic]) <= MOST_OFF_THE_GLOBE)
