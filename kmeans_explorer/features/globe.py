"""Latitude and longitude as points on the globe, so that distance is true everywhere, across the date line too."""

from dataclasses import dataclass, replace
from typing import Literal, Self

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features.places import LIMITS, clustered_places
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Mask, PreparationStep
from kmeans_explorer.notes import RowNote

EARTH_RADIUS_KM = 6371.0
NEAR_ZERO = 5  # degrees


@dataclass(frozen=True, eq=False)
class OffTheGlobe(RowNote):
    fate = "Left out {} whose latitude and longitude are impossible, or both 0."
    beside_row = "Left out: latitude and longitude are impossible, or both 0"


class Globe(PreparationStep, frozen=True, tag="globe"):
    """Three coordinates in kilometres. The straight line between two places grows with the arc between them."""

    latitude: Literal[0, 1]  # its place among the two columns
    zero_is_unknown: bool = False  # 0, 0 is what a failed look-up gives, unless other places lie about it

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not (places := clustered_places(draft, recipe)):
            return None
        away = np.abs(draft.values).max(axis=1)
        others_near_zero = ((away > 0) & (away < NEAR_ZERO)).any()
        return cls(0 if draft.coordinates[0].source == places[0] else 1, zero_is_unknown=not others_near_zero)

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
        north, east = np.abs(degrees[:, self.latitude]), np.abs(degrees[:, 1 - self.latitude])
        unknown = (north == 0) & (east == 0) & self.zero_is_unknown
        return (north > LIMITS["latitude"]) | (east > LIMITS["longitude"]) | unknown


def arc_km(points: Floats, others: Floats) -> Floats:
    """The distance over the ground from each point to its own among `others`."""
    angles = np.arctan2(np.linalg.norm(np.cross(points, others), axis=1), np.einsum("ij,ij->i", points, others))
    return EARTH_RADIUS_KM * angles
