"""The pipeline over all parts: prepare and choose k on a sample, then run Lloyd's loop over the parts' totals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import compress
from typing import Any

import numpy as np

import kmeans_core
from kmeans_core import Dataset, Floats, RowsInParts, Run, Sweep
from kmeans_explorer.analysis import Analysis, Plan, Stages, build_analysis, fit_run
from kmeans_explorer.audit import Summary
from kmeans_explorer.choices import Choices
from kmeans_explorer.distributed.census import Census
from kmeans_explorer.distributed.parts import Agreement, Part
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.features import (
    AllLeftOutError,
    Features,
    Preparation,
    Scaler,
    apply_preparation,
    fit_features,
    summaries_of,
)
from kmeans_explorer.tables import Table

PartRows = tuple[Floats, Floats | None]  # a part's matrix and weights


def analyse_parts(workers: Workers, census: Census, plan: Plan) -> Analysis:
    """An analysis of the census's sample, whose centres, sizes and inertia are those of all rows."""
    if plan.recipe.use is None:
        plan = replace(plan, recipe=replace(plan.recipe, ignore=(*plan.recipe.ignore, *sorted(census.identifiers))))
    stages = _StagesOnParts(on_run=lambda run: workers.report(f"Tried k = {run.k}"), workers=workers, census=census)
    return build_analysis(census.sample, plan, stages)


@dataclass(frozen=True, kw_only=True)
class _StagesOnParts(Stages):
    workers: Workers
    census: Census

    def features(self, table: Table, plan: Plan) -> Features:
        """The steps are fitted on the sample, but a textbook scaling takes its means and ranges from all rows."""
        features = fit_features(table, plan.recipe)
        steps, scaler = features.preparation.steps, features.preparation.step(Scaler)
        if not scaler or scaler.method == "auto" or table.rows == sum(self.census.rows):
            return features
        unscaled = replace(features.preparation, steps=steps[: steps.index(scaler)])
        by_part = self.workers.run("Scaling", partial(_summaries, self.census.agreement, unscaled), self.census.parts)
        filled, draft = [each for each in by_part if each], unscaled.apply(table)
        weights = [weight for weight, _ in filled]
        pooled = [
            _pooled(sample, [summaries[at] for _, summaries in filled], weights)
            for at, sample in enumerate(summaries_of(draft))
        ]
        refitted = Scaler.of(draft, pooled, scaler.method)
        steps = tuple(refitted if step is scaler else step for step in steps)
        return apply_preparation(table, replace(features.preparation, steps=steps))

    def run(self, features: Features, choices: Choices, sweep: Sweep | None) -> Run:
        """Each file is read once, and its matrix stays on a worker."""
        workers, census = self.workers, self.census
        held = workers.hold(partial(_rows, census.agreement, features.preparation), census.parts)
        filled = workers.run("Preparing", _has_rows, census.parts, held)
        parts, held = list(compress(census.parts, filled)), list(compress(held, filled))
        rows = RowsInParts(lambda title, work: workers.run(title, partial(_on_rows, work), parts, held))
        run = rows.refine(fit_run(features, choices, data=rows.sample(census.sample.rows / sum(census.rows))))
        return replace(run, labels=run.predict(features.matrix))


def _rows(agreement: Agreement, preparation: Preparation, part: Part) -> PartRows | None:
    try:
        features = apply_preparation(agreement.read(part), preparation)
    except AllLeftOutError:
        return None
    weightless = features.recipe.weight and features.weights is None
    return None if weightless else (features.matrix, features.weights)


def _has_rows(part: Part, rows: PartRows | None) -> bool:
    return rows is not None


def _on_rows(work: Callable[[Dataset], Any], part: Part, rows: PartRows) -> Any:
    return work(kmeans_core.prepare(*rows))


def _summaries(agreement: Agreement, unscaled: Preparation, part: Part) -> tuple[float, list[Summary]] | None:
    """The part's total weight, and a summary of each column of numbers."""
    try:
        draft = unscaled.apply(agreement.read(part))
    except AllLeftOutError:
        return None
    return len(draft.rows) if draft.weights is None else float(draft.weights.sum()), summaries_of(draft)


def _pooled(sample: Summary, parts: Sequence[Summary], weights: Sequence[float]) -> Summary:
    means, deviations, lows, highs = np.array([(part.mean, part.deviation, part.low, part.high) for part in parts]).T
    low, high = float(lows.min()), float(highs.max())
    mean = float(np.clip(np.average(means, weights=weights), low, high))  # exact where all values are equal
    deviation = float(np.average(deviations**2 + (means - mean) ** 2, weights=weights)) ** 0.5
    return replace(sample, low=low, high=high, mean=mean, deviation=deviation)
