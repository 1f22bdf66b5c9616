"""The core as a scikit-learn estimator."""

from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.utils.validation import check_is_fitted, check_random_state, validate_data

import kmeans_core
from kmeans_core import DEFAULT_TOL, Floats, Ints, as_weights, own_costs


class KMeans(ClassNamePrefixFeaturesOutMixin, TransformerMixin, ClusterMixin, BaseEstimator):  # type: ignore[misc]
    """`kmeans_core.fit` for pipelines. Its options mean the same here; an integer `random_state` is its seed.

    There is no `n_init`: the search takes its place. After fitting, `run_` holds the whole Run.
    """

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: str | ArrayLike = "k-means++",
        search: bool = True,
        max_iter: int = 300,
        tol: float = DEFAULT_TOL,
        random_state: int | np.random.RandomState | None = 0,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.search = search
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> Self:
        rows = validate_data(self, X, dtype=np.float64)
        state = self.random_state
        seed = int(state if isinstance(state, Integral) else check_random_state(state).randint(2**31 - 1))
        self.run_ = kmeans_core.fit(
            rows, self.n_clusters, self.init, self.search, seed, self.max_iter, self.tol, sample_weight
        )
        self.cluster_centers_ = self.run_.centers
        self.labels_ = self.run_.labels.astype(np.intp)
        self.inertia_ = self.run_.inertia
        self.n_iter_ = self.run_.n_iter
        self._n_features_out = self.run_.k
        return self

    def predict(self, X: ArrayLike) -> Ints:
        return kmeans_core.predict(self._new_rows(X), self.cluster_centers_)

    def transform(self, X: ArrayLike) -> Floats:
        """Each row's distance to each centre."""
        return np.sqrt(kmeans_core.squared_distances(self._new_rows(X), self.cluster_centers_))

    def score(self, X: ArrayLike, y: object = None, sample_weight: ArrayLike | None = None) -> float:
        """Minus the inertia of X, so that higher is better."""
        rows = self._new_rows(X)
        cost = own_costs(rows, self.cluster_centers_, kmeans_core.predict(rows, self.cluster_centers_))
        return -float(cost.sum() if sample_weight is None else cost @ as_weights(sample_weight, len(rows)))

    def _new_rows(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        return validate_data(self, X, dtype=np.float64, reset=False)
