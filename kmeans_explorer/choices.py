"""What a person chooses about the clustering itself."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from msgspec import Meta

from kmeans_core import MAX_K, MAX_SWEEP_K
from kmeans_explorer.errors import InputError
from kmeans_explorer.settings import Declared, setting

MAX_SEED = 2**63 - 1

Init = Literal["k-means++", "random", "random-range", "farthest"]
Points = tuple[tuple[float, ...], ...]
InSweep = Annotated[int, Meta(ge=1, le=MAX_SWEEP_K)]


@dataclass(frozen=True)
class Choices(Declared):
    k: Annotated[int, Meta(ge=1, le=MAX_K)] | None = setting(
        None, "-k", "the number of clusters; default: the suggestion", "N"
    )
    k_min: InSweep = setting(1, "--k-min", "the smallest k to try", "N")
    k_max: InSweep | None = setting(
        None, "--k-max", "the largest; default: 10, or more if the evidence calls for it", "N"
    )
    init: Init = setting("k-means++", "--init", "where the centres start", spellings={"kmeans++": "k-means++"})
    seed: Annotated[int, Meta(ge=0, le=MAX_SEED)] = setting(0, "--seed", "the same seed gives the same clusters", "N")
    search: bool | None = setting(
        None, "--search", "look for better clusters after Lloyd's algorithm; default: yes, but not after --start"
    )
    start: Annotated[Points, Meta(min_length=1, max_length=MAX_K)] | None = setting(
        None, "--start", "start from these centres, in scaled units", "[[0,1],[2,3]]"
    )
    names: tuple[str, ...] = setting((), "--names", "your own names for the clusters, in their order", "NAME")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.k_max and self.k_max < self.k_min:
            raise InputError(f"The range of k ends at {self.k_max}, before it begins at {self.k_min}.")
        if self.k and self.start and self.k != len(self.start):
            raise InputError(f"k is {self.k}, but {len(self.start)} starting centres are given.")
        for name, times in Counter(filter(None, self.names)).items():
            if times > 1:
                raise InputError(f"Two clusters cannot share the name {name!r}.")

    @property
    def searches(self) -> bool:
        return not self.start if self.search is None else self.search

    @property
    def fit_options(self) -> dict[str, Any]:
        """As the core takes them."""
        return {"init": self.start or self.init, "seed": self.seed, "search": self.searches}
