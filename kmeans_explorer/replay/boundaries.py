"""The region that belongs to each centre, for data that has just two columns."""

import numpy as np

from kmeans_core import Floats

# Far enough that the added corners own nothing that can be seen, even zoomed out.
CORNER_DISTANCE = 100


def cells(centers: Floats, points: Floats) -> list[Floats]:
    """Each centre's polygon of corners in order. Together they reach well beyond `points`."""
    from scipy.spatial import Voronoi  # slow to import, and wider data never needs it

    both = np.vstack([centers, points.min(axis=0), points.max(axis=0)])
    middle, reach = both.mean(axis=0), np.ptp(both, axis=0).max() or 1.0
    # Four far corners close the outer regions, and make any number of centres, even in a line, a valid diagram.
    corners = CORNER_DISTANCE * np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
    diagram = Voronoi(np.vstack([(centers - middle) / reach, corners]))
    vertices = diagram.vertices * reach + middle
    return [vertices[diagram.regions[region]] for region in diagram.point_region[: len(centers)]]
