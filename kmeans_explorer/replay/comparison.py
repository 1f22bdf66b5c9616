"""A second run beside the first: a start of its own, and which of its clusters is which."""

import numpy as np

import kmeans_core
from kmeans_core import Dataset, Run
from kmeans_core.metrics import shared_rows
from kmeans_explorer.replay.narration import figure
from kmeans_explorer.wording import percent

SEEDS_TRIED = 20


def other_seed(data: Dataset, run: Run) -> int:
    """The first seed whose random rows are not where `run` started."""
    start = np.unique(run.steps[0].centers, axis=0)
    taken = run.settings.seed if run.settings.init == "random" else None
    seeds = [seed for seed in range(SEEDS_TRIED) if seed != taken]
    if data.distinct_rows(run.k + 1) <= run.k:  # there are no other rows to start from
        return seeds[0]

    def starts_elsewhere(seed: int) -> bool:
        centers = kmeans_core.fit(data, run.k, "random", seed=seed, max_iter=0).centers
        return not np.array_equal(np.unique(centers, axis=0), start)

    return next(filter(starts_elsewhere, seeds), seeds[0])


def best_matches(a: Run, b: Run) -> tuple[list[int], int]:
    """For each cluster of b its own cluster of a, so that most rows agree (Kuhn, 1955); and how many then do."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and only a comparison needs it

    shared = shared_rows(b.labels, a.labels)
    shared = np.pad(shared, [(0, b.k - shared.shape[0]), (0, a.k - shared.shape[1])])  # for any empty clusters
    clusters, matches = linear_sum_assignment(shared, maximize=True)
    return matches.tolist(), int(shared[clusters, matches].sum())


def agreement(a: Run, b: Run) -> str:
    same = best_matches(a, b)[1] / len(a.labels)
    result = f"Final inertia: {figure(a.inertia)} for A and {figure(b.inertia)} for B"
    if same == 1:
        return f"{result}. They find the same clusters."
    gap = percent(1 - min(a.inertia, b.inertia) / (max(a.inertia, b.inertia) or 1))
    lower = "" if a.inertia == b.inertia else f" ({'A' if a.inertia < b.inertia else 'B'} is {gap} lower)"
    return f"{result}{lower}. They agree on {percent(same)} of the rows."
