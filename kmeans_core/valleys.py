"""Do rows thin out between neighbouring clusters? Between real groups they do; between slices of a cloud they don't."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.distances import costs, first_lowest

WINDOW = 1 / 6  # a row counts at a place if it lies within this share of the distance between the two centres


@dataclass(frozen=True, eq=False)
class Valleys:
    """Row counts along the line from each centre to its nearest neighbour."""

    midway: Ints  # (pairs,)
    peaks: Ints  # (pairs,) at the sparser centre: a cloud that only fades from one to the other has no valley

    @property
    def ratio(self) -> float:
        """How dense rows are midway, next to the centres: 0 is an empty gap, 1 or more is no valley."""
        return float((self.midway.sum() + 0.5) / (self.peaks.sum() + 0.5))

    @property
    def certainty(self) -> float:
        """The depth of the valleys in standard errors."""
        return float((self.peaks.sum() - self.midway.sum()) / np.sqrt(self.peaks.sum() + self.midway.sum() + 1))

    def each(self) -> list["Valleys"]:
        return list(map(Valleys, self.midway[:, None], self.peaks[:, None]))


def find_valleys(X: Floats, centers: Floats) -> Valleys:
    counts = count_along(X, centers)
    return Valleys(counts[:, 0], counts[:, 1:].min(axis=1))


def count_along(X: Floats, centers: Floats) -> Ints:
    """(pairs of neighbours, 3): the rows midway, at one centre and at the other."""
    distances, gaps = costs(X, centers), costs(centers, centers)
    labels = first_lowest(distances)
    nearest = first_lowest(np.where(gaps > 0, gaps, np.inf))
    counts = []
    for a, b in sorted({(min(pair), max(pair)) for pair in enumerate(nearest) if gaps[pair] > 0}):
        own = distances[:, (labels == a) | (labels == b)]
        offsets = (own[a] - own[b]) / (2 * gaps[a, b])  # -½ at a, 0 midway, ½ at b
        # A cluster narrows towards each border, which alone would look like a valley. So slide each row along the
        # line to the border, and keep it only if no third centre is nearer there: those kept fill an even prism.
        nearest_there = (own + offsets * (gaps[a] - gaps[b])[:, None]).argmin(axis=0)
        kept = offsets[(nearest_there == a) | (nearest_there == b)]
        counts.append([np.count_nonzero(np.abs(kept - place) < WINDOW) for place in (0, -0.5, 0.5)])
    return np.array(counts, dtype=int).reshape(-1, 3)


def blur_steps(X: Floats) -> Floats:
    """Spread each value over the step to its nearest neighbour, so that gaps between 1, 2 and 3 are no valleys."""
    steps = np.zeros(X.shape)
    for column, cells in enumerate(X.T):
        values, which = np.unique(cells, return_inverse=True)
        if 1 < len(values) < len(cells):
            gaps = np.diff(values)
            steps[:, column] = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))[which]
    return X + steps * np.random.default_rng(0).uniform(-0.5, 0.5, X.shape)
