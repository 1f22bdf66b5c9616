"""The one pipeline, from a table to named clusters: for the pages, the command line, Python, a saved model and Dask."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import kmeans_core
from kmeans_core import Assignment, BadInputError, Dataset, Floats, Run, Sweep
from kmeans_core.metrics import cluster_stability, colour_slots
from kmeans_core.selection import Segments
from kmeans_explorer.cache import Cache
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import (
    Averages,
    Features,
    GapFilling,
    Globe,
    Recipe,
    apply_preparation,
    arc_km,
    averages,
    fit_features,
)
from kmeans_explorer.naming import suggest_names
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.saved import Model
from kmeans_explorer.sweeping import fit_options, sweep_range
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted

Progress = Callable[[], None]
Mode = Literal["fit", "from centres", "apply model"]


@dataclass(frozen=True)
class Plan:
    """All that decides an analysis of a table."""

    recipe: Recipe = field(default_factory=Recipe)
    choices: Choices = field(default_factory=Choices)
    model: Model | None = None  # its preparation and centres label the rows, and nothing is fitted
    always_sweep: bool = False  # compare the range of k even though k is given

    @property
    def mode(self) -> Mode:
        return "apply model" if self.model else "from centres" if self.choices.start else "fit"


@dataclass(frozen=True, eq=False)
class Analysis:
    source: Table  # as it was read
    plan: Plan
    features: Features
    sweep: Sweep | None  # None when no range of k was tried
    run: Run

    @property
    def table(self) -> Table:
        """Whose rows are clustered."""
        return self.features.table

    @property
    def choices(self) -> Choices:
        return self.plan.choices

    @property
    def model(self) -> Model | None:
        return self.plan.model

    def renamed(self, names: tuple[str, ...]) -> "Analysis":
        """An empty name keeps the suggestion."""
        return replace(self, plan=replace(self.plan, choices=replace(self.choices, names=names)))

    @cached_property
    def assignment(self) -> Assignment:
        """Each clustered row's distance to its centre, and its runner-up."""
        return kmeans_core.assign(self.features.matrix, self.run.centers)

    @cached_property
    def distances(self) -> tuple[Floats, Floats]:
        """To each row's own centre and to its runner-up. For places, in kilometres over the ground."""
        found, matrix, centers = self.assignment, self.features.matrix, self.run.centers
        if self.features.preparation.step(Globe):
            return arc_km(matrix, centers[found.labels]), arc_km(matrix, centers[found.runners_up])
        return found.distances, found.runner_up_distances

    @cached_property
    def averages(self) -> Averages:
        return averages(self.features, self.run.labels, self.run.k)

    @cached_property
    def original_centers(self) -> Floats:
        """(k, coordinates) in the columns' own units. Under a saved model, the model's own."""
        return np.array(self.model.means) if self.model else self.centers_from(self.totals, self.averages.weights)

    @property
    def totals(self) -> Floats:
        """(k, coordinates): each cluster's values added up in their own units, counting filled gaps."""
        averages, gaps = self.averages, self.features.preparation.step(GapFilling)
        assert gaps
        filled = averages.weights[:, None] - averages.present
        return averages.present * np.nan_to_num(averages.means) + filled * gaps.fills

    def centers_from(self, totals: Floats, weights: Floats) -> Floats:
        """Ordinary means. After a logarithm, say, those are not the centres turned back into original units."""
        preparation, filled = self.features.preparation, weights > 0
        centers = preparation.to_original(self.run.centers)
        if not preparation.keeps_means:
            centers[filled] = totals[filled] / weights[filled, None]
        return centers

    @cached_property
    def far_rows(self) -> NDArray[np.bool_] | None:
        """Under a saved model, which rows lie further from every centre than the model's own rows did."""
        return self.assignment.distances > self.model.far_distance if self.model else None

    @cached_property
    def segments(self) -> Segments | None:
        """Whether the clusters recur when the rows are resampled. None under a saved model, or for one cluster."""
        run = self.run
        if self.model or run.k == 1:
            return None
        if self.sweep and self.sweep.runs.get(run.k) is run:
            return self.sweep.segments(run.k)
        return Segments(run.weights / run.weights.sum(), cluster_stability(self.features.dataset, run))

    @cached_property
    def suggested_names(self) -> tuple[str, ...]:
        return self.model.names if self.model else suggest_names(self.features, self.run, self.averages)

    @cached_property
    def names(self) -> tuple[str, ...]:
        """A person's own where given. A suggestion that one of those has taken gets its cluster's number."""
        own = {cluster: name for cluster, name in enumerate(self.choices.names) if name}
        return tuple(
            own.get(cluster) or (f"{suggested} ({cluster + 1})" if suggested in own.values() else suggested)
            for cluster, suggested in enumerate(self.suggested_names)
        )

    @cached_property
    def colour_numbers(self) -> tuple[int, ...]:
        """By cluster. A cluster keeps its colour under a saved model, and from one k to the next as far as it can."""
        if self.model and self.model.colours:
            return self.model.colours
        runs, k = self.sweep.runs if self.sweep else {}, self.run.k
        return tuple(map(int, colour_slots(runs)[k] if runs.get(k) is self.run else range(k)))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        return tuple(map(cluster_colour, self.colour_numbers))


@contextmanager
def _core_refusals() -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise InputError(str(error)) from error


@dataclass(frozen=True)
class Stages:
    """The costly steps, each kept until its inputs change. Dask replaces those that need rows held elsewhere."""

    cache: Cache = field(default_factory=Cache)
    on_run: Callable[[Run], None] | None = None  # hears of each k as the sweep reaches it
    progress: Progress | None = None  # called often; it stops the work by raising

    def features(self, table: Table, plan: Plan) -> Features:
        if plan.model:
            return self.cache(apply_preparation, self.cache(Model.reread, plan.model, table), plan.model.preparation)
        return self.cache(fit_features, table, plan.recipe)

    @_core_refusals()
    def sweep(self, features: Features, choices: Choices) -> Sweep:
        choices = replace(choices, k=None, names=())
        last, earlier = self.cache.last(sweep_range), None
        if last and last.inputs[0] is features and last.inputs[1].fit_options == choices.fit_options:
            earlier = last.result
        return self.cache(sweep_range, features, choices, earlier=earlier, on_run=self.on_run, progress=self.progress)

    def run(self, features: Features, choices: Choices, sweep: Sweep | None) -> Run:
        """The sweep's own Run wherever it has one, so that the elbow and the labels never disagree."""
        if sweep and choices.k in sweep.runs:
            return sweep.runs[choices.k]
        return self.cache(fit_run, features, replace(choices, names=()), progress=self.progress)


def build_analysis(table: Table, plan: Plan, stages: Stages | None = None) -> Analysis:
    stages, choices, sweep = stages or Stages(), plan.choices, None
    features = stages.features(table, plan)
    if plan.mode == "fit" and (plan.always_sweep or not choices.k):
        sweep = stages.sweep(features, choices)
        choices = replace(choices, k=choices.k or sweep.suggested_k)
    run = stages.cache(label_rows, features, plan.model.centers) if plan.model else stages.run(features, choices, sweep)
    if len(choices.names) > run.k:
        raise InputError(f"There are {len(choices.names)} names for {counted(run.k, 'cluster')}.")
    return stages.cache(Analysis, table, plan, features, sweep, run)


def analyse(table: Table, recipe: Recipe | None = None, choices: Choices | None = None) -> Analysis:
    """The whole job in one call. A range of k is tried only when k is not given."""
    return build_analysis(table, Plan(recipe or Recipe(), choices or Choices()))


@_core_refusals()
def fit_run(features: Features, choices: Choices, progress: Progress | None = None, data: Dataset | None = None) -> Run:
    """For a given k, or from given centres. `data` holds other rows than the features' own, prepared alike."""
    data = data or features.dataset
    width = data.X.shape[1]
    if choices.start and {len(center) for center in choices.start} != {width}:
        raise InputError(f"Each starting centre needs {counted(width, 'value')}, one for each clustered column.")
    k = len(choices.start) if choices.start else choices.k
    assert k
    return kmeans_core.fit(data, k, progress=progress, **fit_options(features, choices))


def label_rows(features: Features, centers: tuple[tuple[float, ...], ...]) -> Run:
    """Each row joins its nearest centre, and no centre moves."""
    return kmeans_core.fit(features.dataset, len(centers), init=centers, max_iter=0)
