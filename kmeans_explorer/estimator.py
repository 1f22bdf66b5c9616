"""The core as a drop-in for scikit-learn's KMeans. docs/estimator.md lists what differs."""

import warnings
from collections.abc import Callable
from numbers import Integral, Real
from typing import Any, Literal, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data

import kmeans_core
from kmeans_core import DEFAULT_TOL, BadInputError, Dataset, Ints
from kmeans_explorer.estimator_runs import Attempt, Fitted

SCIKIT_LEARNS_TOL = 1e-4
MOST_SPARSE_CELLS = 125_000_000  # sparse rows are made dense, and this many take 1 GB

Reals = NDArray[np.floating[Any]]


class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """K-means with the arguments, methods and attributes of `sklearn.cluster.KMeans`.

    With `search`, the best start is improved by swap local search. "auto" searches unless `init` gives the centres.
    After fitting, `run_` holds the whole Run.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: str | ArrayLike | Callable[..., ArrayLike] = "k-means++",
        n_init: int | Literal["auto"] = "auto",
        max_iter: int = 300,
        tol: float | None = None,
        verbose: int = 0,
        random_state: int | np.random.RandomState | None = 0,
        copy_x: bool = True,
        algorithm: Literal["lloyd", "elkan"] = "lloyd",
        search: bool | Literal["auto"] = "auto",
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose
        self.random_state = random_state
        self.copy_x = copy_x
        self.algorithm = algorithm
        self.search = search

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        self._check_parameters()
        rows = self._rows(X, reset=True)
        if len(rows) < self.n_clusters:
            raise BadInputError(f"n_clusters={self.n_clusters} is more than the rows of X (n_samples={len(rows)}).")
        data = _weighted(rows, sample_weight)
        k = data.distinct_rows(self.n_clusters)
        if k < self.n_clusters:
            message = f"X has only {k} distinct rows, so {self.n_clusters - k} of the clusters stay empty."
            warnings.warn(message, ConvergenceWarning, stacklevel=2)
            self.run_, self.n_iter_ = kmeans_core.fit(data, k, search=False), 1
        else:
            self.run_, self.n_iter_ = self._best_run(data)

        # Spare centres repeat the last. A tie goes to the lower number, so they get no rows.
        centers = np.pad(self.run_.centers, [(0, self.n_clusters - k), (0, 0)], "edge")
        self.cluster_centers_ = centers.astype(rows.dtype)
        rounded = rows.dtype != centers.dtype
        labels = kmeans_core.predict(data.X, self.cluster_centers_) if rounded else self.run_.labels
        self.labels_ = labels.astype(np.int32)
        self.inertia_ = self.run_.inertia
        self._n_features_out = self.n_clusters
        return self

    def predict(self, X: ArrayLike) -> Ints:
        return kmeans_core.predict(self._rows(X), self.cluster_centers_).astype(np.int32)

    def transform(self, X: ArrayLike) -> Reals:
        """Each row's distance to each centre."""
        rows = self._rows(X)
        return np.sqrt(kmeans_core.squared_distances(rows, self.cluster_centers_)).astype(rows.dtype, order="C")

    def score(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """Minus the inertia of X, so that higher is better."""
        data, centers = _weighted(self._rows(X), sample_weight), self.cluster_centers_
        return -float(kmeans_core.assign(data.X, centers).distances ** 2 @ data.row_weights)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _check_parameters(self) -> None:
        counts = {"n_clusters": self.n_clusters, "max_iter": self.max_iter, "n_init": self.n_init}
        for name, value in counts.items():
            if not (isinstance(value, Integral) and int(value) >= 1) and (name, value) != ("n_init", "auto"):
                raise BadInputError(f"{name} must be a whole number of at least 1, not {value!r}.")
        if self.tol is not None and not (isinstance(self.tol, Real) and self.tol >= 0):
            raise BadInputError(f"tol must be a number of at least 0, not {self.tol!r}.")
        if self.algorithm not in ("lloyd", "elkan"):
            raise BadInputError(f"algorithm must be 'lloyd' or 'elkan', not {self.algorithm!r}.")
        if self.search not in (True, False, "auto"):
            raise BadInputError(f"search must be True, False or 'auto', not {self.search!r}.")

    def _rows(self, X: ArrayLike, reset: bool = False) -> Reals:
        if not reset:
            check_is_fitted(self)
        rows = validate_data(self, X, accept_sparse="csr", dtype=[np.float64, np.float32], reset=reset)
        if not sparse.issparse(rows):
            return rows
        if (cells := rows.shape[0] * rows.shape[1]) > MOST_SPARSE_CELLS:
            raise BadInputError(
                f"Sparse X can have {MOST_SPARSE_CELLS:,} cells, zeros included, not {cells:,}. "
                "Reduce its columns first, as with TruncatedSVD."
            )
        return rows.toarray()

    def _best_run(self, data: Dataset) -> Fitted:
        search = isinstance(self.init, str) if self.search == "auto" else bool(self.search)
        attempts = self._attempts(data, search)
        if len(attempts) == 1:
            return self._fit_one(attempts[0], search)
        unsearched = (self._fit_one(attempt, search=False) for attempt in attempts)
        best, attempt = min(zip(unsearched, attempts, strict=True), key=lambda pair: pair[0].run.inertia)
        if not search:
            return best
        return min(self._fit_one(attempt, search), best, key=lambda fitted: fitted.run.inertia)

    def _attempts(self, data: Dataset, search: bool) -> list[Attempt]:
        random = check_random_state(self.random_state)
        seed = int(self.random_state if isinstance(self.random_state, Integral) else random.randint(2**31 - 1))
        if self.tol is None and search:
            tol, shift_tol = DEFAULT_TOL, 0.0
        else:
            share = SCIKIT_LEARNS_TOL if self.tol is None else self.tol
            tol, shift_tol = 0, share * float(data.X.var(axis=0).mean()) if share else 0.0
        attempts = []
        for number in range(self._starts(search)):
            init = self.init(data.X, self.n_clusters, random_state=random) if callable(self.init) else self.init
            dense_init = cast(Any, init).toarray() if sparse.issparse(init) else init
            attempts.append(Attempt(data, self.n_clusters, dense_init, seed + number, self.max_iter, tol, shift_tol))
        return attempts

    def _starts(self, search: bool) -> int:
        if not (isinstance(self.init, str) or callable(self.init)):
            if self.n_init not in (1, "auto"):
                message = f"init gives the centres, so there is one start, not n_init={self.n_init}."
                warnings.warn(message, RuntimeWarning, stacklevel=5)
            return 1
        if self.n_init == "auto":
            return 1 if search or self.init == "k-means++" else 10
        return self.n_init

    def _fit_one(self, attempt: Attempt, search: bool) -> Fitted:
        run, iterations = attempt.fit(search)
        if self.verbose:
            for number, step in enumerate(step for step in run.steps if step.kind == "assign"):
                print(f"Iteration {number}, inertia {step.inertia}.")
            print(f"Stopped: {run.stopped}.")
        return Fitted(run, iterations)


def _weighted(rows: Reals, weights: ArrayLike | None) -> Dataset:
    return kmeans_core.prepare(rows, np.full(len(rows), weights) if isinstance(weights, Real) else weights)
