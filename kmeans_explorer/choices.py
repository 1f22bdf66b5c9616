"""What a person chooses about the clustering itself."""

from dataclasses import dataclass
from typing import Self

from kmeans_core import Floats

Points = tuple[tuple[float, ...], ...]


@dataclass(frozen=True)
class Start:
    """Given centres, in the units of the feature matrix."""

    centers: Points
    search: bool = False
    fixed: bool = False  # a saved model's centres label the rows and do not move

    @classmethod
    def at(cls, centers: Floats, search: bool = False, fixed: bool = False) -> Self:
        return cls(tuple(map(tuple, centers.tolist())), search, fixed)


@dataclass(frozen=True)
class Choices:
    k: int | None = None  # None takes the suggestion
    k_min: int = 1
    k_max: int | None = None  # None lets the sweep widen itself
    init: str = "k-means++"
    seed: int = 0
    search: bool = True
    start: Start | None = None  # overrides k, init and search for the run; the sweep still follows them
