"""Fit a model to all parts: choose and search on samples, then run Lloyd's loop over the parts' totals."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np

import kmeans_core
from kmeans_core import Dataset, Floats, Ints, Limits, Sweep, Totals, far_rows, lloyd, number_by_size, weighted_sample
from kmeans_explorer.analysis import Analysis, chosen_run, sweep_range
from kmeans_explorer.audit import Summary, summarise
from kmeans_explorer.choices import Choices, Start
from kmeans_explorer.distributed.parts import Layout, Part
from kmeans_explorer.distributed.survey import Survey
from kmeans_explorer.distributed.workers import Workers
from kmeans_explorer.features import FittedRecipe, Recipe, build_features, fit_recipe
from kmeans_explorer.features.fitting import with_scaling
from kmeans_explorer.features.gaps import AllLeftOutError
from kmeans_explorer.model import Model, model_of
from kmeans_explorer.naming import suggest_names

FEWEST_WEIGHTED_ROWS = 500  # from a part, however small its share


def fit_parts(workers: Workers, survey: Survey, recipe: Recipe, choices: Choices) -> tuple[Model, Sweep | None]:
    """The sweep is that of the survey's sample, and is made only if k is not given."""
    fitted = _fit_recipe(workers, survey, recipe)
    rows = PartRows(workers, survey, fitted)
    features = build_features(survey.sample, fitted)
    sample, sweep = kmeans_core.prepare(features.matrix), None
    if choices.k is None and not choices.start:
        sweep = sweep_range(sample, choices, on_run=lambda run: workers.report(f"Tried k = {run.k}"))
        choices = replace(choices, k=sweep.suggested_k)

    start = chosen_run(rows.weighted_sample(), choices, None)
    limits = Limits(start.settings.max_iter, start.settings.tol, lambda: None)
    story = lloyd(rows, start.centers, limits)
    if not choices.start:
        story = number_by_size(story, rows, limits)

    # Names and the far distance come from the sample's rows, but with the sizes and inertia of all.
    run = chosen_run(sample, Choices(start=Start.at(story.centers, fixed=True)), None)
    run = replace(run, steps=tuple(story.steps), inertia=story.inertia)
    model = model_of(Analysis(survey.sample, features, choices, run, sweep, suggest_names(features, run)))
    return replace(model, labels_digest=""), sweep


class PartRows:
    """The rows of all parts, as Lloyd's loop takes them. Each file is read once, and its matrix stays on a worker."""

    def __init__(self, workers: Workers, survey: Survey, fitted: FittedRecipe) -> None:
        self.workers, self.survey = workers, survey
        matrices = workers.hold(partial(_matrix, survey.layout, fitted), survey.parts)
        rows = workers.run("Preparing", _count, survey.parts, matrices)
        self.parts, self.matrices = list(compress(survey.parts, rows)), list(compress(matrices, rows))
        self.rows = list(compress(survey.rows, rows))
        self.centers: Floats | None = None
        self.passes = 0

    def assign(self, centers: Floats) -> Totals:
        self.passes += 1
        work = partial(_totals, self.centers, centers)
        first, *others = self.workers.run(f"Pass {self.passes} over all rows", work, self.parts, self.matrices)
        self.centers = centers
        return sum(others, first)

    def far_rows(self, centers: Floats, count: int) -> Floats:
        found = self.workers.run("Finding far rows", partial(_far, centers, count), self.parts, self.matrices)
        return far_rows(np.vstack(found), centers, count)

    def renumber(self, order: Ints) -> None:
        assert self.centers is not None
        self.centers = self.centers[order]

    def weighted_sample(self) -> Dataset:
        """About as large as the survey's, but unlike that it keeps small groups that lie far away."""
        share = self.survey.sample.rows / sum(self.survey.rows)
        sizes = [max(FEWEST_WEIGHTED_ROWS, round(share * rows)) for rows in self.rows]
        X, weights = zip(*self.workers.run("Sampling", _weighted, self.parts, self.matrices, sizes), strict=True)
        return kmeans_core.prepare(np.vstack(X), None if share == 1 else np.concatenate(weights))


def _matrix(layout: Layout, fitted: FittedRecipe, part: Part) -> Floats:
    try:
        return build_features(layout.read(part), fitted).matrix
    except AllLeftOutError:
        return np.empty((0, len(fitted.coordinates)))


def _count(part: Part, matrix: Floats) -> int:
    return len(matrix)


def _totals(previous: Floats | None, centers: Floats, part: Part, matrix: Floats) -> Totals:
    rows = Dataset(matrix).rows(len(centers))
    if previous is not None:
        rows.assign(previous)  # no labels are kept between tasks, and the loop needs to know how many rows move
    return rows.assign(centers)


def _far(centers: Floats, count: int, part: Part, matrix: Floats) -> Floats:
    return far_rows(matrix, centers, count)


def _weighted(part: Part, matrix: Floats, size: int) -> tuple[Floats, Floats]:
    sample = weighted_sample(Dataset(matrix), size, 1, lambda: None)
    return sample.X, sample.row_weights


def _fit_recipe(workers: Workers, survey: Survey, recipe: Recipe) -> FittedRecipe:
    """Fills, categories and quartiles from the sample; means, deviations and ranges from all rows."""
    fitted = fit_recipe(survey.sample, recipe)
    if survey.sample.rows == sum(survey.rows) or recipe.scaling == "none":
        return fitted
    unscaled = replace(fitted, numbers=tuple(replace(number, offset=0.0, scale=1.0) for number in fitted.numbers))
    by_part = workers.run("Scaling", partial(_summaries_of_part, survey.layout, unscaled), survey.parts)
    of_sample = _summaries(build_features(survey.sample, unscaled).matrix, unscaled)
    columns = zip(unscaled.numbers, of_sample, *filter(None, by_part), strict=True)
    numbers = (with_scaling(number, _pooled(sample, parts), recipe.scaling) for number, sample, *parts in columns)
    return replace(fitted, numbers=tuple(numbers))


def _summaries_of_part(layout: Layout, unscaled: FittedRecipe, part: Part) -> list[Summary]:
    return _summaries(_matrix(layout, unscaled, part), unscaled)


def _summaries(matrix: Floats, unscaled: FittedRecipe) -> list[Summary]:
    """Of each column of numbers, after filling and the logarithm."""
    columns = zip(unscaled.coordinates, matrix.T, strict=True)
    return [summary for c, values in columns if c.category is None and (summary := summarise(values))]


def _pooled(sample: Summary, parts: Sequence[Summary]) -> Summary:
    rows, means, deviations, lows, highs = np.array([(p.present, p.mean, p.deviation, p.low, p.high) for p in parts]).T
    low, high = float(lows.min()), float(highs.max())
    mean = float(np.clip(np.average(means, weights=rows), low, high))  # exact where all values are equal
    deviation = float(np.average(deviations**2 + (means - mean) ** 2, weights=rows)) ** 0.5
    return replace(sample, low=low, high=high, mean=mean, deviation=deviation)
