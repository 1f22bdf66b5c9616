"""One k-means fit, from its start to its Run."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from kmeans_core.arrays import Floats, Progress, no_progress
from kmeans_core.checks import BadInputError, as_table, as_tolerance, as_whole_number
from kmeans_core.dataset import Dataset, LabelledRows, prepare
from kmeans_core.lloyd import Descent, Limits, lloyd
from kmeans_core.numbering import number_by_weight
from kmeans_core.run import Run, Settings
from kmeans_core.search import SwapSearch, coreset
from kmeans_core.seeding import SEEDERS

INITS = tuple(SEEDERS)
MAX_K = 1000
DEFAULT_TOL = 1e-6
SAMPLE_ROWS = 40_000


def fit(
    X: ArrayLike | Dataset,
    k: int,
    init: str | ArrayLike = "k-means++",
    search: bool = True,
    seed: int = 0,
    max_iter: int = 300,
    tol: float = DEFAULT_TOL,
    weights: ArrayLike | None = None,
    progress: Progress | None = None,
    shift_tol: float = 0,
    patience: float = 1,
) -> Run:
    """Split the rows of X into k clusters.

    `init` is a name from INITS or the starting centres. With `search=False` this is one textbook run of Lloyd's
    algorithm on all rows. Each descent stops when no row changes cluster, when an iteration lowers the inertia by less
    than the share `tol`, when the centres' squared moves add up to no more than `shift_tol`, or after `max_iter`
    iterations; `max_iter=0` only labels the rows. `patience` scales how many fruitless tries end the search. A row
    with a weight counts as that many rows. `progress` is called often, on this thread, and stops the fit by raising.
    """
    data = prepare(X, weights)
    settings = Settings(
        k=as_whole_number(k, "k", 1),
        init=init if isinstance(init, str) else "given",
        seed=as_whole_number(seed, "seed", 0),
        max_iter=as_whole_number(max_iter, "max_iter", 0),
        tol=as_tolerance(tol, "tol"),
        shift_tol=as_tolerance(shift_tol, "shift_tol"),
        search=bool(search and max_iter),
        patience=as_tolerance(patience, "patience"),
    )
    k = settings.k
    given = _given_centers(init, k, data)
    _check_k(k, data, must_fill=given is None or settings.max_iter > 0)
    limits = Limits(settings.max_iter, settings.tol, settings.shift_tol, progress or no_progress)
    limits.progress()

    if settings.search and k > 1:
        descent, rows, rejected_tries = _searched(data, given, settings, limits)
    else:
        rows, rejected_tries = data.rows(k), 0
        descent = lloyd(rows, _start(data, given, settings, limits), limits)

    opening = replace(descent.steps[0], kind="start", moved=0, clusters=tuple(range(k)))
    descent = Descent([opening, *descent.steps], descent.stopped)
    if given is None:
        descent = number_by_weight(descent, rows, limits)

    return Run(
        settings,
        tuple(descent.steps),
        descent.centers,
        rows.labels,
        descent.inertia,
        descent.iterations,
        descent.stopped,
        rejected_tries,
    )


def _start(data: Dataset, given: Floats | None, settings: Settings, limits: Limits) -> Floats:
    if given is not None:
        return given
    return SEEDERS[settings.init](data, settings.k, np.random.default_rng(settings.seed), limits.progress)


def _searched(
    data: Dataset, given: Floats | None, settings: Settings, limits: Limits
) -> tuple[Descent, LabelledRows, int]:
    """Lloyd and then the search, on a coreset if the table is large. Also returns the rows and the rejected tries."""
    sample = coreset(data, SAMPLE_ROWS, settings.k, limits.progress)
    rows = sample.rows(settings.k)
    first = lloyd(rows, _start(sample, given, settings, limits), limits)
    search = SwapSearch(sample, rows, first, settings, limits)
    descent = search.run()
    if sample is data:
        rows.assign(descent.centers)  # they still hold the labels of the last try
    else:
        rows = data.rows(settings.k)
        descent = descent.then(lloyd(rows, descent.centers, limits))
    return descent, rows, search.rejected_tries


def _given_centers(init: str | ArrayLike, k: int, data: Dataset) -> Floats | None:
    if isinstance(init, str) and init in INITS:
        return None
    if init is None or np.isscalar(init):
        raise BadInputError(f"init must be one of {', '.join(INITS)}, or an array of centres, not {init!r}.")
    centers, shape = as_table(init, "init"), (k, data.X.shape[1])
    if centers.shape != shape:
        raise BadInputError(
            f"init must have shape {shape}, a centre for each cluster in X's columns, not {centers.shape}."
        )
    return centers.copy()


def _check_k(k: int, data: Dataset, must_fill: bool) -> None:
    if k > MAX_K:
        raise BadInputError(f"k={k} is above the limit of {MAX_K:,} clusters.")
    if must_fill and (distinct := data.distinct_rows(k)) < k:
        raise BadInputError(f"k={k} is more than the number of distinct rows ({distinct}).")
