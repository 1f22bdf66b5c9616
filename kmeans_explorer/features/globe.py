"""Latitude and longitude as points on the globe, so that distance is true everywhere, across the date line too."""

import re
from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Mask, Step
from kmeans_explorer.notes import RowNote

EARTH_RADIUS_KM = 6371.0
LATITUDE = re.compile(r"(?<![a-z])lat(?![a-z])|latitud|breitengrad|纬度|緯度")
LONGITUDE = re.compile(r"(?<![a-z])(lon|lng|long)(?![a-z])|longitud|l(ä|ae)ngengrad|经度|経度")
MOST_OFF_THE_GLOBE = 0.05  # with a larger share of impossible values, the columns are not degrees


@dataclass(frozen=True, eq=False)
class OffTheGlobe(RowNote):
    fate = "Left out {} with an impossible latitude or longitude."
    beside_row = "Left out: impossible latitude or longitude"


def latitude_place(names: list[str]) -> Literal[0, 1] | None:
    """Which of two columns is the latitude, if the other is the longitude."""
    words = [re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in names]
    if len(words) == 2 and LATITUDE.search(words[0]) and LONGITUDE.search(words[1]):
        return 0
    if len(words) == 2 and LATITUDE.search(words[1]) and LONGITUDE.search(words[0]):
        return 1
    return None


class Globe(Step, frozen=True, tag="globe"):
    """Three coordinates in kilometres. The straight line between two places grows with the arc between them."""

    latitude: Literal[0, 1]  # its place among the two columns

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not draft.automatic(recipe) or len(draft.numbers) != len(draft.coordinates) or recipe.log or recipe.emphasis:
            return None
        place = latitude_place([coordinate.source for coordinate in draft.coordinates])
        if place is None or cls(place)._impossible(draft.values).mean() > MOST_OFF_THE_GLOBE:
            return None
        return cls(place)

    def apply(self, draft: Draft) -> Draft:
        if (impossible := self._impossible(draft.values)).any():
            draft = draft.keeping(~impossible).noting(OffTheGlobe(draft.rows[impossible]))
        return replace(draft, values=self.transform(draft.values), coordinates=(), comparable=True)

    def transform(self, points: Floats) -> Floats:
        north, east = np.radians(points[:, self.latitude]), np.radians(points[:, 1 - self.latitude])
        ring = EARTH_RADIUS_KM * np.cos(north)
        return np.column_stack([ring * np.cos(east), ring * np.sin(east), EARTH_RADIUS_KM * np.sin(north)])

    def undo(self, points: Floats) -> Floats:
        """A mean of places lies under the ground: this is the place above it."""
        x, y, z = points.T
        north, east = np.degrees(np.arctan2(z, np.hypot(x, y))), np.degrees(np.arctan2(y, x))
        return np.column_stack([north, east] if self.latitude == 0 else [east, north])

    def in_brief(self) -> str:
        return "measured distance on the globe"

    def in_full(self) -> str:
        return "Latitude and longitude were turned into points on a sphere of the Earth's radius, in kilometres."

    def _impossible(self, degrees: Floats) -> Mask:
        return (np.abs(degrees[:, self.latitude]) > 90) | (np.abs(degrees[:, 1 - self.latitude]) > 360)


def arc_km(points: Floats, others: Floats) -> Floats:
    """The distance over the ground from each point to its own among `others`."""
    angles = np.arctan2(np.linalg.norm(np.cross(points, others), axis=1), np.einsum("ij,ij->i", points, others))
    return EARTH_RADIUS_KM * angles
