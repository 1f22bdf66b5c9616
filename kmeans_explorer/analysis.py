"""The one pipeline, from a table to named clusters, that the pages and the command line both call."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

import kmeans_core
from kmeans_core import Dataset, Floats, Run, Sweep
from kmeans_core.metrics import colour_slots
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, Recipe, audit, build_features, default_recipe, fit_recipe
from kmeans_explorer.naming import suggest_names
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.tables import Table
from kmeans_explorer.wording import counted

if TYPE_CHECKING:
    from kmeans_explorer.model import Model

Progress = Callable[[], None]


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    features: Features
    choices: Choices
    run: Run
    sweep: Sweep | None  # None when k or the centres were given and no range was tried
    names: tuple[str, ...]
    model: "Model | None" = None  # the saved model whose centres labelled these rows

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

    @cached_property
    def original_centers(self) -> Floats:
        return self.features.to_original(self.run.centers)

    @cached_property
    def far_rows(self) -> NDArray[np.bool_] | None:
        """Under a saved model, which rows lie further from every centre than the model's own rows did."""
        if not self.model:
            return None
        return kmeans_core.two_nearest(self.features.matrix, self.run.centers)[1] > self.model.far_distance


def prepare_features(table: Table, recipe: Recipe | None = None) -> Features:
    """With no recipe, the column audit decides."""
    return build_features(table, fit_recipe(table, recipe or default_recipe(audit(table))))


def sweep_range(
    data: Dataset,
    choices: Choices,
    earlier: Sweep | None = None,
    on_run: Callable[[Run], None] | None = None,
    progress: Progress | None = None,
) -> Sweep:
    return kmeans_core.sweep(
        data,
        choices.k_max,
        k_min=choices.k_min,
        earlier=earlier,
        on_run=on_run,
        progress=progress,
        init=choices.init,
        seed=choices.seed,
        search=choices.search,
    )


def chosen_run(data: Dataset, choices: Choices, sweep: Sweep | None, progress: Progress | None = None) -> Run:
    """The sweep's own Run wherever it has one, so that the elbow and the labels never disagree."""
    if start := choices.start:
        if {len(center) for center in start.centers} != {width := data.X.shape[1]}:
            raise InputError(f"Each starting centre needs {counted(width, 'value')}, one for each clustered column.")
        stay = {"max_iter": 0} if start.fixed else {}
        return kmeans_core.fit(
            data,
            len(start.centers),
            init=start.centers,
            search=start.search,
            seed=choices.seed,
            progress=progress,
            **stay,
        )
    k = sweep.suggested_k if sweep and choices.k is None else choices.k
    assert k is not None
    if sweep and k in sweep.runs:
        return sweep.runs[k]
    return kmeans_core.fit(data, k, init=choices.init, search=choices.search, seed=choices.seed, progress=progress)


def analyse(
    table: Table,
    recipe: Recipe | None = None,
    choices: Choices | None = None,
    on_run: Callable[[Run], None] | None = None,
) -> Analysis:
    """The whole job in one call. A range of k is tried only when k is not given."""
    choices = choices or Choices()
    features = prepare_features(table, recipe)
    data = kmeans_core.prepare(features.matrix)
    sweep = sweep_range(data, choices, on_run=on_run) if choices.k is None and not choices.start else None
    run = chosen_run(data, choices, sweep)
    return Analysis(table, features, choices, run, sweep, suggest_names(features, run))
