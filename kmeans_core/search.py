"""Past Lloyd's local optimum: move one centre elsewhere, descend again, and keep the result if it is better."""

from dataclasses import replace

import numpy as np

from kmeans_core.dataset import Dataset
from kmeans_core.jumps import Jumps
from kmeans_core.lloyd import Descent, lloyd
from kmeans_core.nearest import PackedRows
from kmeans_core.run import Step
from kmeans_core.sampling import weighted_sample
from kmeans_core.trials import Trials

GAIN = 1e-6
CELLS = 250000
PAT = 2.0
PAT0 = 20
WORK = 4.0
NOISE = 1.0
BMAX = 32
BMIN = 6
S1 = 4
S2 = 5
S3 = 10
JUD = 2


class Search:
    def __init__(self, judge, story, seed, limits):
        self.judge, self.limits, self.progress, self.story = judge, limits, limits.progress, story
        self.rng = np.random.default_rng([seed, 1])
        k = self.k = len(story.centers)
        scout = weighted_sample(judge, 4096 * (1 if k <= 60 else 2), k, limits.progress)
        self.exact = judge is scout
        self.scout = Dataset(scout.X[scout.order], None if scout.weights is None else scout.weights[scout.order])
        self.packed = PackedRows(self.scout.X, self.scout.weights)
        self.rejected_tries = 0
        self.steps = []
        self.seen = []

    def descend(self, data, centers, limit=None):
        return lloyd(data.rows(self.k), centers, replace(self.limits, max_iter=limit or self.limits.max_iter))

    def run(self):
        best = self.improve(self.story)
        return Descent(self.story.steps + self.steps, best.stopped)

    def improve(self, best: Descent) -> Descent:
        k = len(best.centers)
        count = min(max(CELLS // (k * len(self.scout.X)), BMIN), BMAX, 6 + 2 * k)
        patience = PAT0 + PAT * k
        tried = failed = 0
        jumps = None
        while failed < patience and tried < WORK * patience and best.inertia > 0:
            self.progress()
            jumps = jumps or Jumps(self.scout, best.centers)
            if not jumps.inertia:
                break
            found = self._round(jumps, count, best, polish=failed == 0 or not self.exact)
            tried += count
            failed += count
            self.rejected_tries += count
            if found:
                failed = 0 if found.inertia < best.inertia * (1 - 1e-4) else failed
                best, jumps = found, None
                self.rejected_tries -= 1
        return best

    def _round(self, jumps, count, best, polish):
        movers, starts = jumps.propose(count, self.rng)
        movers[0], starts[0] = -1, jumps.centers
        trials = Trials(self.packed, jumps.labels, jumps.inertia, starts)
        alive = np.arange(count)
        trials.lloyd_step()
        for stage, length in enumerate((S1, S2, S3)):
            for i in range(length - 1):
                if not (trials.hartigan_step(self.rng) if self.exact and (stage or i) else trials.fast_step()):
                    break
            inertias = trials.lloyd_step()
            if alive[0] == 0:
                base, base_labels = inertias[0], trials.labels[0]
            # drop those that slid back
            differs = (trials.labels != base_labels).mean(axis=1) > (0 if self.exact else 0.2 / len(jumps.centers))
            ranked = np.argsort(inertias, kind="stable")
            ranked = ranked[differs[ranked]][: max(len(alive) // 2, 2)]
            keep = np.r_[0, ranked]
            trials.keep(keep)
            alive = alive[keep]
            inertias = inertias[keep]
        if self.exact:
            t = inertias.argmin()
            if inertias[t] > base * (1 - GAIN):
                t = 0
            if t == 0 and (trials.labels[0] == jumps.labels).all():
                return None
            return self._follow(jumps, movers[alive[t]], starts[alive[t]], trials.means[t], best)
        margin = NOISE * 0.3 / np.sqrt(len(self.scout.X))
        for t in range(1, min(len(alive), JUD + 1)):
            if inertias[t] < base * (1 + margin) and not any(abs(inertias[t] / s - 1) < 3e-5 for s in self.seen):
                self.seen.append(inertias[t])
                if inertias[t] < base * (1 - margin) or self._screen(trials.means[t], best):
                    if found := self._follow(jumps, movers[alive[t]], starts[alive[t]], trials.means[t], best):
                        return found
        return None

    def _screen(self, end, best):
        d = self.descend(self.judge, end, 3)
        gain = d.steps[-3].inertia - d.inertia
        return d.inertia - 5 * gain < best.inertia * (1 - 1e-5)

    def _follow(self, jumps, mover, start, end, best):
        shard = self.scout.rows(self.k)
        shard.assign(jumps.centers)
        steps = []
        reached = best
        if mover >= 0:
            reached = lloyd(shard, start, self.limits if self.exact else replace(self.limits, tol=1e-4))
            first = reached.steps[0]
            steps = [Step("jump", start, first.inertia, first.sizes, 0, first.rows, (int(mover),)), *reached.steps]
        polished = lloyd(shard, end, self.limits)
        if polished.inertia < reached.inertia * (1 - GAIN):
            first = polished.steps[0]
            steps += [Step("polish", end, first.inertia, first.sizes, first.moved, first.rows), *polished.steps]
            reached = polished
        if not self.exact:
            reached = self.descend(self.judge, reached.centers)
            steps += reached.steps
        if reached.inertia >= best.inertia * (1 - GAIN):
            return None
        self.steps += steps
        return reached
