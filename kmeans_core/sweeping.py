"""Fit a range of k, and say which k the evidence favours."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import ArrayLike

from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fitting import fit
from kmeans_core.run import Run
from kmeans_core.scores import Scores, score_runs, scored_rows

MAX_SWEEP_K = 100


@dataclass(frozen=True, eq=False)
class Sweep:
    runs: dict[int, Run]
    scores: dict[int, Scores]
    reasons: dict[int, str]  # for each candidate, best first
    verdict: Literal["clear", "weak", "none"]
    explanation: str
    silhouette_rows: int

    @property
    def headline(self) -> str:
        return "Weak or overlapping groups"

    @property
    def candidates(self) -> tuple[int, ...]:
        return tuple(self.reasons)

    @property
    def suggested_k(self) -> int:
        return self.candidates[0]


def sweep(
    X: ArrayLike | Dataset,
    k_max: int | None = None,
    *,
    k_min: int = 1,
    earlier: Sweep | None = None,
    on_run: Callable[[Run], object] | None = None,
    progress: Callable[[], Any] | None = None,
    **fit_options: Any,
) -> Sweep:
    data = prepare(X, fit_options.pop("weights", None))
    runs = {}
    for k in range(k_min, data.distinct_rows(k_max or 10) + 1):
        runs[k] = earlier.runs[k] if earlier and k in earlier.runs else fit(data, k, progress=progress, **fit_options)
        if on_run:
            on_run(runs[k])
    scores = score_runs(data, runs, fit(data, 1).inertia, progress)
    best = sorted(runs, key=lambda k: -(scores[k].silhouette or -1))[:3]
    reasons = {k: f"Silhouette {scores[k].silhouette or 0:.2f}." for k in best}
    return Sweep(runs, scores, reasons, "weak", "Weak or overlapping groups.", len(scored_rows(data)))
