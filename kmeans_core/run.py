"""What a fit leaves behind: its settings, its steps and its result."""

from dataclasses import dataclass
from typing import Literal

from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Ints
from kmeans_core.assignment import predict

StepKind = Literal["start", "assign", "move", "revive", "jump", "polish"]
Stop = Literal["converged", "tolerance", "max_iter"]


@dataclass(frozen=True)
class Settings:
    k: int
    init: str  # a name from INITS, or "given"
    search: bool
    seed: int
    max_iter: int
    tol: float
    shift_tol: float = 0
    patience: float = 1


@dataclass(frozen=True, eq=False)
class Step:
    """One event of a run. It holds no labels: at an "assign" step, each row belongs to its nearest centre."""

    kind: StepKind
    centers: Floats  # (k, d), after the event
    inertia: float  # on a sample, the weighted estimate for all rows
    sizes: Ints  # (k,) rows in each cluster; on a sample, likewise
    weights: Floats  # (k,) each cluster's total weight; its size, if the rows have no weights
    moved: int  # rows that changed cluster, of those it ran on
    rows: int  # how many rows it ran on: fewer than all means the weighted sample
    clusters: tuple[int, ...] = ()  # "start": all, in the order picked; "jump", "revive": those that were moved


@dataclass(frozen=True, eq=False)
class Run:
    """The steps begin with "start" and end with the "assign" of all rows that gave `labels`."""

    settings: Settings
    steps: tuple[Step, ...]
    centers: Floats  # (k, d)
    labels: Ints  # (n,)
    inertia: float
    n_iter: int
    stopped: Stop
    rejected_tries: int

    @property
    def k(self) -> int:
        return len(self.centers)

    @property
    def sizes(self) -> Ints:
        return self.steps[-1].sizes

    @property
    def weights(self) -> Floats:
        return self.steps[-1].weights

    def predict(self, X: ArrayLike) -> Ints:
        return predict(X, self.centers)
