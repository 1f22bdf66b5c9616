"""Hand a table's features to the core, to compare values of k."""

from collections.abc import Callable
from functools import partial
from typing import Any

import kmeans_core
from kmeans_core import Floats, Ints, Run, Sweep
from kmeans_core.selection import blur_steps
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Capping, Emphasis, Features, LearnedDistance, Preparation

# The last hundredth of a percent of inertia moves no segment, and on a large table it costs half of the time.
LARGE_TABLE = 5_120  # rows
BRIEF_SEARCH = {"patience": 0.25, "tol": 1e-5}


def fit_options(features: Features, choices: Choices) -> dict[str, Any]:
    """For the core. A textbook scaling is there to be compared with other programs, so it gets the whole search."""
    brief = choices.searches and features.recipe.scaling == "auto" and len(features.rows) > LARGE_TABLE
    return choices.fit_options | (BRIEF_SEARCH if brief else {})


def sweep_range(
    features: Features,
    choices: Choices,
    earlier: Sweep | None = None,
    on_run: Callable[[Run], None] | None = None,
    progress: Callable[[], None] | None = None,
) -> Sweep:
    """`earlier` is a sweep of another range, whose runs are not fitted again."""
    return kmeans_core.sweep(
        features.dataset,
        choices.k_max,
        k_min=choices.k_min,
        earlier=earlier,
        on_run=on_run,
        progress=progress,
        blur=partial(_blurred, features.matrix, features.preparation),
        **fit_options(features, choices),
    )


def _blurred(matrix: Floats, preparation: Preparation, rows: Ints) -> Floats:
    """These rows, without the gaps and piles that rounding and the preparation itself made."""
    learned, capping = preparation.step(LearnedDistance), preparation.step(Capping)
    if not (learned or capping) or (learned and learned.reduces):  # a mix of so many columns shows neither
        return blur_steps(matrix[rows])
    later_steps = [step for step in (preparation.step(Emphasis), learned) if step]
    points = matrix[rows]
    for step in reversed(later_steps):
        points = step.undo(points)
    points = points.round(9)  # values that were equal are so again
    blur = blur_steps(points) - points
    points = (capping.unpile(points) if capping else points) + blur
    for step in later_steps:
        points = step.transform(points)
    return points
