"""Clusters need no gaps to be useful: it is enough that they recur on other rows, and are large enough to act on.

After Dolnicar and Leisch (2010), who tell natural, reproducible and merely constructed segments apart.
"""

from dataclasses import dataclass

from kmeans_core.arrays import Floats

RECURS = 0.75  # Hennig's (2008) least mean overlap for a cluster that can be relied on
USEFUL_SHARE = 0.05
USEFUL_ROWS = 5


@dataclass(frozen=True, eq=False)
class Segments:
    """The clusters of one k, judged by their use."""

    shares: Floats  # (k,) of the rows, or of their weight
    overlaps: Floats  # (k,) see `cluster_stability`

    @property
    def k(self) -> int:
        return len(self.shares)

    @property
    def stable(self) -> bool:
        return bool(self.overlaps.min() >= RECURS)

    @property
    def large_enough(self) -> bool:
        return bool(self.shares.min() >= USEFUL_SHARE)

    @property
    def usable(self) -> bool:
        return self.stable and self.large_enough

    @property
    def explanation(self) -> str:
        recurring = int((self.overlaps >= RECURS).sum())
        if self.k == 1:
            return "One segment holds every row."
        if recurring == self.k:
            count = "both segments recur" if self.k == 2 else "every segment recurs"
        elif recurring:
            count = f"{recurring} of the segments {'recurs' if recurring == 1 else 'recur'}"
        else:
            count = "no segment recurs reliably"
        smallest = f"{self.shares.min():.0%}" if self.shares.min() >= 0.01 else "under 1%"
        return f"At k = {self.k}, {count} when the rows are resampled, and the smallest holds {smallest} of them."
