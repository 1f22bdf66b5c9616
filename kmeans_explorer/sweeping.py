"""Compare values of k on a table's features."""

from collections.abc import Callable

import kmeans_core
from kmeans_core import Run, Sweep
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Features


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
        **choices.fit_options,
    )
