"""Do rows thin out between neighbouring clusters? Between real groups they do; between slices of a cloud they don't."""

from dataclasses import dataclass

import numpy as np

from kmeans_core.arrays import Floats, Ints
from kmeans_core.fast import costs, first_lowest

WINDOW = 1 / 6  # a row counts at a place if it lies within this share of the distance between the two centres
# As Valleys.ratio. Two equal bells have these when they lie about 4.5 and 3 standard deviations apart.
CLEAR_RATIO = 0.25
WEAK_RATIO = 0.72


@dataclass(frozen=True, eq=False)
class Valleys:
    """Row counts along the line from each centre to its nearest neighbour."""

    pairs: Ints  # (pairs, 2) the clusters at either end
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

    def parted(self, certainty: float = 3) -> bool:
        return self.ratio <= WEAK_RATIO and self.certainty >= certainty

    def around(self, cluster: int) -> "Valleys":
        return self._only((self.pairs == cluster).any(axis=1).nonzero()[0])

    def each(self) -> list["Valleys"]:
        return [self._only(np.array([pair])) for pair in range(len(self.pairs))]

    def _only(self, chosen: Ints) -> "Valleys":
        return Valleys(self.pairs[chosen], self.midway[chosen], self.peaks[chosen])


def find_valleys(X: Floats, centers: Floats) -> Valleys:
    pairs, counts = count_along(X, centers)
    return Valleys(pairs, counts[:, 0], counts[:, 1:].min(axis=1))


def count_along(X: Floats, centers: Floats) -> tuple[Ints, Ints]:
    """The pairs of neighbours, and (pairs, 3): the rows midway, at one centre and at the other."""
    distances, gaps = costs(X, centers), costs(centers, centers)
    labels = first_lowest(distances)
    nearest = first_lowest(np.where(gaps > 0, gaps, np.inf))
    pairs = sorted({(min(pair), max(pair)) for pair in enumerate(nearest) if gaps[pair] > 0})
    counts = []
    for a, b in pairs:
        own = distances[:, (labels == a) | (labels == b)]
        offsets = (own[a] - own[b]) / (2 * gaps[a, b])  # -½ at a, 0 midway, ½ at b
        # A cluster narrows towards each border, which alone would look like a valley. So slide each row along the
        # line to the border, and keep it only if no third centre is nearer there: those kept fill an even prism.
        nearest_there = (own + offsets * (gaps[a] - gaps[b])[:, None]).argmin(axis=0)
        kept = offsets[(nearest_there == a) | (nearest_there == b)]
        counts.append([np.count_nonzero(np.abs(kept - place) < WINDOW) for place in (0, -0.5, 0.5)])
    return np.array(pairs, dtype=int).reshape(-1, 2), np.array(counts, dtype=int).reshape(-1, 3)


def blur_steps(X: Floats) -> Floats:
    """Spread each value halfway to its neighbours, so that the steps between 1, 2 and 3 are no valleys."""
    blurred = X.copy()
    shares = np.random.default_rng(0).random(X.shape[::-1])
    for cells, share in zip(blurred.T, shares, strict=True):
        values, which = np.unique(cells, return_inverse=True)
        if 1 < len(values) < len(cells):
            gaps = np.diff(values)
            below, above = np.append(gaps[0], gaps), np.append(gaps, gaps[-1])
            widest = 2 * np.minimum(below, above)  # a gap much wider than the step on the other side is a real one
            down, up = np.minimum([below, above], widest)[:, which] / 2
            cells += share * (down + up) - down
    return blurred
