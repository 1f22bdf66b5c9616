"""One start of the estimator: the core's Run, with scikit-learn's way of counting iterations and refilling clusters."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

import kmeans_core
from kmeans_core import Dataset, Floats, Run


class Fitted(NamedTuple):
    run: Run
    iterations: int  # of its longest descent


@dataclass(frozen=True, eq=False)
class Attempt:
    """What `kmeans_core.fit` is to be given."""

    data: Dataset
    k: int
    init: str | ArrayLike
    seed: int
    max_iter: int
    tol: float
    shift_tol: float

    def fit(self, search: bool) -> Fitted:
        run = kmeans_core.fit(
            self.data, self.k, self.init, search, self.seed, self.max_iter, self.tol, shift_tol=self.shift_tol
        )
        kinds = [step.kind for step in run.steps]
        if search or isinstance(self.init, str) or "revive" not in kinds:
            return Fitted(run, self._iterations(run))
        # From given centres the result must be scikit-learn's, so go back and refill the empty clusters as it does.
        earlier = run.steps[: kinds.index("revive")]
        if earlier[-1].kind != "move":  # they emptied only once the iterations had run out
            return Fitted(run, self.max_iter)
        done = sum(step.kind == "move" for step in earlier)
        rest = replace(self, init=_refilled(self.data, earlier[-2].centers), max_iter=self.max_iter - done)
        run, iterations = rest.fit(search=False)
        return Fitted(run, done + iterations)

    def _iterations(self, run: Run) -> int:
        """scikit-learn takes one more iteration to notice that no row changed, unless the centres had stopped too."""
        longest = moves = 0
        for step in run.steps:
            moves = 0 if step.kind in ("jump", "polish") else moves + (step.kind == "move")
            longest = max(longest, moves)
        if run.stopped == "converged" and np.square(run.centers - run.steps[-3].centers).sum() > self.shift_tol:
            longest = max(longest, moves + 1)
        return min(longest, self.max_iter)


def _refilled(data: Dataset, centers: Floats) -> Floats:
    """The clusters' means, once each empty cluster has taken one of the rows that are farthest from their centres."""
    found, weights = kmeans_core.assign(data.X, centers), data.row_weights
    labels = found.labels
    empty = np.flatnonzero(np.bincount(labels, weights, len(centers)) == 0)
    farthest = np.argpartition(np.where(weights > 0, found.distances, -1), -len(empty))[::-1]
    labels[farthest[: len(empty)]] = empty
    means = centers.copy()
    for cluster in np.unique(labels[weights > 0]):
        members = labels == cluster
        means[cluster] = np.average(data.X[members], axis=0, weights=weights[members])
    return means
