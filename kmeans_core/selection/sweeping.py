"""Fit a range of k, widen it while there are signs of more groups, and say which k the evidence favours."""

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from kmeans_core.arrays import Progress
from kmeans_core.checks import BadInputError, as_whole_number
from kmeans_core.dataset import Dataset, prepare
from kmeans_core.fitting import fit
from kmeans_core.metrics import score_runs, scored_rows
from kmeans_core.run import Run
from kmeans_core.selection.choice import by_merit, choose
from kmeans_core.selection.merit import GroupEvidence, weigh
from kmeans_core.selection.result import Sweep
from kmeans_core.selection.sample import Blur, SweepSample
from kmeans_core.selection.verdict import GapCheck
from kmeans_core.selection.ward import look_beyond

MAX_SWEEP_K = 100
FIRST_RANGE = 10
WIDEST_RANGE = 50
ROUGHNESS = 0.4  # a k seen beyond the range is tried even if the merit of its rough fit falls this far short


def sweep(
    X: ArrayLike | Dataset,
    k_max: int | None = None,
    *,
    k_min: int = 1,
    earlier: Sweep | None = None,
    on_run: Callable[[Run], object] | None = None,
    progress: Progress | None = None,
    blur: Blur | None = None,
    **fit_options: Any,
) -> Sweep:
    """Each run is exactly `fit(X, k, **fit_options)`. With no `k_max`, the range ends between 10 and 50.

    `earlier` is a sweep of the same data with the same options, whose runs are not fitted again.
    `on_run` is called with each run of the range in turn.
    `blur` gives the rows of these indices as the check for gaps should see them. The default is `blur_steps`, which
    cannot find the steps of a rounded column once a preparation has mixed it with others.
    """
    data = prepare(X, fit_options.pop("weights", None))
    _check(data, k_min, k_max, fit_options)
    known = dict(earlier.runs) if earlier else {}
    sample = SweepSample.of(data, blur)
    runs: dict[int, Run] = {}
    evidence: dict[int, GroupEvidence] = {}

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
                evidence[k] = weigh(sample, runs[k], max(0, 1 - runs[k].inertia / before) if before else 0)

    extend_to(k_max or min(k_min - 1 + FIRST_RANGE, MAX_SWEEP_K))
    beyond = look_beyond(sample, max(runs), progress)
    while not k_max and (last := data.distinct_rows(_wanted_range(evidence, beyond))) > max(runs):
        extend_to(last)

    scores = score_runs(data, runs, run_at(1).inertia, progress)
    reasons = choose(evidence, scores)
    silhouette_rows = len(scored_rows(data)[0])
    k_beyond = beyond.k if beyond and beyond.k > max(runs) and _beats(beyond, evidence) else None
    return Sweep(data, runs, scores, reasons, silhouette_rows, k_beyond, GapCheck(sample, runs, evidence))


def _wanted_range(evidence: Mapping[int, GroupEvidence], beyond: GroupEvidence | None) -> int:
    """A round number far enough past every promising k for its bend to show."""
    promising = [k for k in by_merit(evidence)[:1] if evidence[k].shows_groups]
    if beyond and (_beats(beyond, evidence) or beyond.merit > _best_merit(evidence) - ROUGHNESS):
        promising.append(beyond.k + 1)
    return min(WIDEST_RANGE, (max(promising, default=1) + 6) // 5 * 5)


def _beats(beyond: GroupEvidence, evidence: Mapping[int, GroupEvidence]) -> bool:
    rivals = [each.merit for each in evidence.values() if each.shows_groups or each.has_gaps]
    return beyond.shows_groups and all(beyond.merit > merit for merit in rivals)


def _best_merit(evidence: Mapping[int, GroupEvidence]) -> float:
    return evidence[by_merit(evidence)[0]].merit if evidence else 0


def _check(data: Dataset, k_min: int, k_max: int | None, fit_options: Mapping[str, Any]) -> None:
    as_whole_number(k_min, "k_min", 1)
    if (last := k_min if k_max is None else as_whole_number(k_max, "k_max", 1)) > MAX_SWEEP_K:
        raise BadInputError(f"The range of k can reach {MAX_SWEEP_K}, not {last}.")
    if last < k_min:
        raise BadInputError(f"The range of k ends at {last}, before it begins at {k_min}.")
    if (distinct := data.distinct_rows(k_min)) < k_min:
        raise BadInputError(f"The range of k begins at {k_min}, above the number of distinct rows, {distinct}.")
    if not isinstance(fit_options.get("init", ""), str):
        raise BadInputError("Given centres fix k, so a sweep needs the name of an initialisation.")
