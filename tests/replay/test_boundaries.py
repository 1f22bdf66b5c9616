import numpy as np
import pytest

from kmeans_core import predict
from kmeans_explorer.replay.boundaries import cells

RNG = np.random.default_rng(0)
POINTS = RNG.uniform(-5, 5, (400, 2))


def contains(polygon, points):
    edges, offsets = np.roll(polygon, -1, axis=0) - polygon, points[:, None] - polygon
    sides = edges[:, 0] * offsets[..., 1] - edges[:, 1] * offsets[..., 0]
    return (sides >= 0).all(axis=1) | (sides <= 0).all(axis=1)


@pytest.mark.parametrize("offset", [0, 1e9])
@pytest.mark.parametrize(
    "centers",
    [[[0, 0]], [[-1, 0], [1, 0]], [[-1, -1], [0, 0], [2, 2]], [[1, 1], [1, 1], [3, 0]], RNG.normal(size=(60, 2))],
    ids=["one", "two", "in a line", "coinciding", "many"],
)
def test_a_cell_holds_exactly_the_points_nearest_its_centre(centers, offset):
    centers, points = np.array(centers, dtype=float) + offset, POINTS + offset
    nearest = centers[predict(points, centers)]
    for center, polygon in zip(centers, cells(centers, points), strict=True):
        np.testing.assert_array_equal(contains(polygon, points), (nearest == center).all(axis=1))
