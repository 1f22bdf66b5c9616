"""Places on an equirectangular map: north up, true to scale at the middle latitude, and cut where there are none."""

from dataclasses import dataclass

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.features import Features, Globe
from kmeans_explorer.projection.view import Projection, Ticks, mean_row

SURVEYED_ROWS = 50_000  # enough to find the map's extent
NEAREST_POLE = 80  # degrees; closer to it, a true aspect would leave the map a sliver
TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 60)
MOST_TICKS = 8


@dataclass(frozen=True, eq=False, kw_only=True)
class PlacesView(Projection):
    """Positions are longitude and latitude. The map is not affine, so it has no use for `axes`."""

    globe: Globe
    cut: float  # longitudes run eastwards from here

    def apply(self, points: Floats) -> Floats:
        east, north = _degrees(self.globe, points)
        return np.column_stack([self.cut + (east - self.cut) % 360, north])

    def move(self, points: Floats, positions: Floats) -> Floats:
        degrees = np.empty_like(positions, dtype=np.float64)
        degrees[:, self.globe.latitude] = positions[:, 1].clip(-90, 90)
        degrees[:, 1 - self.globe.latitude] = positions[:, 0]
        return self.globe.transform(degrees)

    def shows_whole(self, points: Floats) -> bool:
        return False


def places_view(features: Features, globe: Globe) -> Projection:
    east, north = _degrees(globe, features.matrix[:: len(features.matrix) // SURVEYED_ROWS + 1])
    west_end, east_end = _narrowest_span(east)
    middle_latitude = np.clip((north.min() + north.max()) / 2, -NEAREST_POLE, NEAREST_POLE)
    crosses_date_line = east_end > 180
    return PlacesView(
        origin=mean_row(features),
        axes=np.zeros((3, 2)),
        shift=np.zeros(2),
        titles=("Longitude (°)", "Latitude (°)"),
        ticks=(_longitude_ticks(west_end, east_end) if crosses_date_line else None, None),
        aspect=float(1 / np.cos(np.radians(middle_latitude))),
        globe=globe,
        cut=(west_end + east_end) / 2 - 180,
    )


def _degrees(globe: Globe, points: Floats) -> tuple[Floats, Floats]:
    degrees = globe.undo(points)
    return degrees[:, 1 - globe.latitude], degrees[:, globe.latitude]


def _narrowest_span(longitudes: Floats) -> tuple[float, float]:
    """From west to east, leaving out the widest gap. Across the date line, the east end is above 180."""
    ordered = np.sort(longitudes)
    gaps = np.diff(ordered, append=ordered[0] + 360)
    # Places all round the world keep the map that everyone knows, unless another cut saves much room.
    if gaps.max() < gaps[-1] + 60:
        return float(ordered[0]), float(ordered[-1])
    widest = gaps.argmax()
    return float(ordered[widest + 1]), float(ordered[widest] + 360)


def _longitude_ticks(west_end: float, east_end: float) -> Ticks:
    step = next(step for step in TICK_STEPS if (east_end - west_end) / step <= MOST_TICKS)
    # Keeping the aspect widens the axis, so the ticks go on well past the places.
    positions = [round(180 + step * count, 2) for count in range(-3 * MOST_TICKS, 3 * MOST_TICKS + 1)]
    return Ticks(positions, [f"{180 - (180 - position) % 360:g}".replace("-", "−") for position in positions])
