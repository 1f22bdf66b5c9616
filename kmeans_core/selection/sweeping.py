"""Fit a range of k, widen it while there are signs of more groups, and say which k the evidence favours."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from kmeans_core.arrays import Progress
from kmeans_core.checks import as_whole_number
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fitting import fit
from kmeans_core.metrics.scores import Scores, score_runs, scored_rows
from kmeans_core.run import Run
from kmeans_core.selection.choice import by_merit, choose
from kmeans_core.selection.evidence import Evidence, Sample, weigh
from kmeans_core.selection.scout import scout
from kmeans_core.selection.verdict import HEADLINES, Verdict, judge, shows_groups

MAX_SWEEP_K = 100
FIRST_RANGE = 10
WIDEST_RANGE = 50
SCOUT_DOUBT = 0.4  # the scout's fits are rough, so its k is tried even if its merit falls this far short


@dataclass(frozen=True, eq=False)
class Sweep:
    runs: dict[int, Run]
    scores: dict[int, Scores]
    reasons: dict[int, str]  # for each candidate, best first
    verdict: Verdict
    explanation: str
    silhouette_rows: int  # fewer than all rows means a seeded sample

    @property
    def candidates(self) -> tuple[int, ...]:
        return tuple(self.reasons)

    @property
    def suggested_k(self) -> int:
        return self.candidates[0]

    @property
    def headline(self) -> str:
        return HEADLINES[self.verdict]


def sweep(
    X: ArrayLike | Dataset,
    k_max: int | None = None,
    *,
    k_min: int = 1,
    earlier: Sweep | None = None,
    on_run: Callable[[Run], object] | None = None,
    progress: Progress | None = None,
    **fit_options: Any,
) -> Sweep:
    """Each run is exactly `fit(X, k, **fit_options)`. With no `k_max`, the range ends between 10 and 50.

    `earlier` is a sweep of the same data with the same options, whose runs are not fitted again.
    `on_run` is called with each run of the range in turn.
    """
    data = prepare(X, fit_options.pop("weights", None))
    _check(data, k_min, k_max, fit_options)
    known = dict(earlier.runs) if earlier else {}
    sample = Sample(data.X[scored_rows(data)])
    runs: dict[int, Run] = {}
    evidence: dict[int, Evidence] = {}

    def run_at(k: int) -> Run:
        if k not in known:
            known[k] = fit(data, k, progress=progress, **fit_options)
        return known[k]

    def extend_to(last: int) -> None:
        for k in range(k_min + len(runs), data.distinct_rows(last) + 1):
            runs[k] = run_at(k)
            if on_run:
                on_run(runs[k])
            if k > 1:
                before = run_at(k - 1).inertia
                evidence[k] = weigh(sample, runs[k].centers, max(0, 1 - runs[k].inertia / before) if before else 0)

    extend_to(k_max or min(k_min - 1 + FIRST_RANGE, MAX_SWEEP_K))
    scouted = scout(sample, max(runs), progress)
    while not k_max and (last := data.distinct_rows(_wanted_range(evidence, scouted))) > max(runs):
        extend_to(last)

    scores = score_runs(data, runs, run_at(1).inertia, progress)
    reasons = choose(evidence, scores)
    verdict, explanation = judge(sample, [evidence[k] for k in reasons if k > 1], progress)
    if scouted and scouted.k > max(runs) and shows_groups(scouted) and scouted.merit > _best_merit(evidence):
        hint = f"There are signs of about {scouted.k} groups, beyond the range tried."
        verdict, explanation = ("weak", hint) if verdict == "none" else (verdict, f"{explanation} {hint}")
    return Sweep(runs, scores, reasons, verdict, explanation, len(sample.X))


def _wanted_range(evidence: Mapping[int, Evidence], scouted: Evidence | None) -> int:
    """A round number far enough past every promising k for its bend to show."""
    promising = [k for k in by_merit(evidence)[:1] if shows_groups(evidence[k])]
    if scouted and scouted.merit > _best_merit(evidence) - SCOUT_DOUBT:
        promising.append(scouted.k + 1)
    return min(WIDEST_RANGE, (max(promising, default=1) + 6) // 5 * 5)


def _best_merit(evidence: Mapping[int, Evidence]) -> float:
    return evidence[by_merit(evidence)[0]].merit if evidence else 0


def _check(data: Dataset, k_min: int, k_max: int | None, fit_options: Mapping[str, Any]) -> None:
    as_whole_number(k_min, "k_min", 1)
    if (last := k_min if k_max is None else as_whole_number(k_max, "k_max", 1)) > MAX_SWEEP_K:
        raise ValueError(f"The range of k can reach {MAX_SWEEP_K}, not {last}.")
    if last < k_min:
        raise ValueError(f"The range of k ends at {last}, before it begins at {k_min}.")
    if (distinct := data.distinct_rows(k_min)) < k_min:
        raise ValueError(f"The range of k begins at {k_min}, above the number of distinct rows, {distinct}.")
    if not isinstance(fit_options.get("init", ""), str):
        raise ValueError("Given centres fix k, so a sweep needs the name of an initialisation.")
