"""One k-means fit, from its start to its Run."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.dataset import Dataset, prepare
from kmeans_core.distances import squared_distances
from kmeans_core.run import Run, Settings, Step

INITS = ("k-means++", "random", "random-range", "farthest")
MAX_K = 1000


def fit(
    X: ArrayLike | Dataset,
    k: int,
    init: str | ArrayLike = "k-means++",
    search: bool = True,
    seed: int = 0,
    max_iter: int = 300,
    tol: float = 1e-4,
    weights: ArrayLike | None = None,
    progress: Callable[[], object] | None = None,
) -> Run:
    data = prepare(X, weights)
    if not 1 <= k <= data.distinct_rows(MAX_K):
        raise ValueError(f"k={k} must be between 1 and the number of distinct rows.")
    rows, n, rng = data.X, len(data.X), np.random.default_rng(seed)
    if isinstance(init, str):
        centers = rows[data.order[rng.integers(n, size=1)]]
        for _ in range(k - 1):
            cost = squared_distances(rows, centers).min(axis=1)[data.order]
            options = rows[data.order[rng.choice(n, size=8, p=cost / cost.sum())]]
            best = np.minimum(squared_distances(rows, options)[data.order], cost[:, None]).sum(axis=0).argmin()
            centers = np.vstack([centers, options[best]])
    else:
        centers = np.array(init, dtype=np.float64)
    steps: list[Step] = []
    labels = np.full(n, -1)
    for iteration in range(max_iter + 1):
        if progress:
            progress()
        squared = squared_distances(rows, centers)
        previous, labels = labels, squared.argmin(axis=1)
        sizes, moved, inertia = np.bincount(labels, minlength=k), int((labels != previous).sum()), squared.min(1).sum()
        if not steps:
            steps.append(Step("start", centers, float(inertia), sizes, 0, n, tuple(range(k))))
        steps.append(Step("assign", centers, float(inertia), sizes, moved, n))
        if not moved or iteration == max_iter:
            break
        centers = np.array([rows[labels == j].mean(axis=0) if sizes[j] else centers[j] for j in range(k)])
        steps.append(Step("move", centers, float(((rows - centers[labels]) ** 2).sum()), sizes, 0, n))
    order = np.argsort(-sizes, kind="stable") if isinstance(init, str) else np.arange(k)
    number = np.argsort(order)
    story = tuple(
        replace(s, centers=s.centers[order], sizes=s.sizes[order], clusters=tuple(int(number[c]) for c in s.clusters))
        for s in steps
    )
    settings = Settings(k, init if isinstance(init, str) else "given", search, seed, max_iter, tol)
    stopped = "max_iter" if moved else "converged"
    return Run(settings, story, centers[order], number[labels], float(inertia), iteration, stopped, 0)  # type: ignore[arg-type]
