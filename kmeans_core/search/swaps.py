"""Swap local search (Kanungo and others, 2004; Fränti and Kivijärvi, 2000).

Past Lloyd's local optimum: one centre jumps elsewhere, all descend again, and the result is kept if it is better.
"""

from dataclasses import replace
from math import ceil, isclose

import numpy as np

from kmeans_core.arrays import Floats
from kmeans_core.assignment import assign
from kmeans_core.dataset import Dataset
from kmeans_core.lloyd import Descent, Limits, Rows, lloyd
from kmeans_core.run import Settings, StepKind
from kmeans_core.search.coresets import coreset
from kmeans_core.search.halving import TriedSwap, successive_halving
from kmeans_core.search.proposals import SwapProposals

TRIAL_ROWS = 4096  # larger data is tried on a sample of about this size
ROUND_DISTANCES = 400_000  # the trials of one round should share the processor's cache
LEAST_GAIN = 1e-6  # as a share of the inertia, like the next
ENCOURAGING_GAIN = 1e-4
SLIGHT_SHIFT = 0.01  # of a centre, squared, as a share of a usual row's squared distance
PLAIN_PATIENCE = 30  # tries, where no other clustering comes close
CLOSE_CALLS = 2  # in each round, how many results are checked that the sample cannot tell from the best


class SwapSearch:
    """Adds to `descent`, which is Lloyd's on `rows`, the rows of `data`."""

    def __init__(self, data: Dataset, rows: Rows, descent: Descent, settings: Settings, limits: Limits) -> None:
        self.rows, self.descent, self.limits = rows, descent, limits
        self.rng = np.random.default_rng([settings.seed, 1])
        k = len(descent.centers)
        sample = coreset(data, TRIAL_ROWS * (1 if k <= 60 else 2), k, limits.progress)
        self.sample, self.span = sample.compact
        # How far apart two inertias on the sample can be by chance.
        self.noise = 0 if sample is data else 0.3 / len(sample.X) ** 0.5
        usual_patience = _patience(k, data, sample)
        self.patience, self.most_tries = max(1, settings.patience * usual_patience), 4 * usual_patience
        self.tries = 0
        self.checked: list[float] = []

    @property
    def rejected_tries(self) -> int:
        return self.tries - sum(step.kind == "jump" for step in self.descent.steps)

    def run(self) -> Descent:
        """Stops when its patience is used up on tries that gain next to nothing, or after `most_tries` in all."""
        k = len(self.descent.centers)
        most = min(max(ROUND_DISTANCES // (k * _rows_in(self.sample)), 10), 32, 6 + 2 * k)
        count = ceil(self.patience / ceil(self.patience / most))
        proposals, fruitless, rivalled = self._proposals(), 0, False
        while proposals.inertia and self.tries < self.most_tries:
            self.limits.progress()
            before = self.descent.inertia
            control, *finalists = successive_halving(proposals, count, 0.2 / k if self.noise else 0, self.rng)
            if self._adopt_best(control, finalists):
                proposals = self._proposals()
            self.tries += count
            fruitless += count
            rivalled |= any(_rivals(swap, control) for swap in finalists)
            if self.descent.inertia < before * (1 - ENCOURAGING_GAIN):
                fruitless, rivalled = 0, False
            # Where every jump slides back or ends far worse, the groups are plain and there is little left to find.
            if fruitless >= (self.patience if rivalled else min(self.patience, PLAIN_PATIENCE)):
                break
        return self.descent

    def _proposals(self) -> SwapProposals:
        return SwapProposals(self.sample, self.span.inside(self.descent.centers))

    def _adopt_best(self, control: TriedSwap, finalists: list[TriedSwap]) -> bool:
        close_calls = 0
        for swap in finalists:
            gain = 1 - swap.inertia / control.inertia if control.inertia else 0
            if gain <= LEAST_GAIN - self.noise or close_calls == CLOSE_CALLS:
                break
            if self.noise and not self._is_new(swap):
                continue
            close_calls += gain <= self.noise
            end = self.span.outside(swap.centers)
            if (gain > self.noise or self._could_win(end)) and self._adopt(end, swap):
                return True
        polished = not self.noise and self._beats_best(control.inertia)
        return polished and self._adopt(self.span.outside(control.centers))

    def _is_new(self, swap: TriedSwap) -> bool:
        """Many jumps end in the same place, and one check on all rows is enough."""
        self.checked.append(swap.inertia)
        return not any(isclose(swap.inertia, known, rel_tol=3e-5) for known in self.checked[:-1])

    def _could_win(self, centers: Floats) -> bool:
        """Three iterations on all rows show roughly where a whole descent would end."""
        opening = lloyd(self.rows, centers, replace(self.limits, max_iter=3))
        last_gain = opening.steps[-3].inertia - opening.inertia
        return self._beats_best(opening.inertia - 5 * last_gain)

    def _adopt(self, end: Floats, jump: TriedSwap | None = None) -> bool:
        """If Lloyd confirms the gain, make the jump for the record, and polish if Lloyd alone stops short."""
        # A jump that only came back, with a few rows in other clusters, has found a polish.
        match = assign(self.descent.centers, end)
        usual_cost = self.descent.inertia / self.sample.row_weights.sum()
        if len(set(match.labels)) == len(end) and match.distances.max() ** 2 < SLIGHT_SHIFT * usual_cost:
            end, jump = end[match.labels], None
        polished = lloyd(self.rows, end, self.limits)
        if not self._beats_best(polished.inertia):
            return False
        if jump:
            start = self.descent.centers.copy()
            start[jump.mover] = self.span.outside(jump.target)
            self._record(lloyd(self.rows, start, self.limits), "jump", jump.mover)
        if self._beats_best(polished.inertia):
            self._record(polished, "polish")
        return True

    def _record(self, later: Descent, kind: StepKind, *movers: int) -> None:
        first, *rest = later.steps
        self.rows.assign(self.descent.centers)  # the record counts the rows that change from these clusters
        first = replace(first, moved=self.rows.assign(first.centers).moved)
        event = replace(first, kind=kind, clusters=movers, moved=0)
        self.descent = self.descent.then(Descent([event, first, *rest], later.stopped))

    def _beats_best(self, inertia: float) -> bool:
        return inertia < self.descent.inertia * (1 - LEAST_GAIN)


def _rivals(swap: TriedSwap, control: TriedSwap) -> bool:
    """Nearly as good, but not the same clusters under other numbers."""
    excess = abs(swap.inertia - control.inertia)
    return ENCOURAGING_GAIN * control.inertia < excess < control.inertia / (2 * len(control.centers))


def _rows_in(data: Dataset) -> int:
    """Effort follows this number, so that weighted rows are searched just as repeated ones are."""
    return len(data.order) if data.repeats is None else int(data.repeats.sum())


def _patience(k: int, data: Dataset, sample: Dataset) -> float:
    """More clusters need more tries. So does a try that costs little: outright, or beside a descent on all rows."""
    n, d = _rows_in(data), data.X.shape[1]
    cheapness = (5000 / (n * (d + 4))) ** 0.5 if sample is data else n / len(sample.X) / 2
    return 18 * min(max(cheapness, 1), 2) + 2 * k * min(max(cheapness, 0.4), 2)
