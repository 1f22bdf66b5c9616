"""Learn the distance from pairs of near rows, without knowing k (Art, Gnanadesikan and Kettenring, 1982)."""

from functools import cached_property
from typing import Self

import numpy as np

from kmeans_core import Floats, squared_distances
from kmeans_explorer.features.emphasis import Emphasis
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, Step

SAMPLE_ROWS = 1000
PARTNERS = 12
ROUNDS = 4
WIDEST = 60


class LearnedDistance(Step, frozen=True, tag="distance"):
    """One linear map, so that the engine, the elbow and the replay stay plain k-means."""

    map: tuple[tuple[float, ...], ...]  # a row for each coordinate that goes in

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        rows, width = draft.values.shape
        if not (draft.automatic(recipe) and recipe.learn_distance) or width < 3 or rows < 30:
            return None
        by_content = np.argsort(draft.values @ np.random.default_rng(0).normal(size=width))
        sample = draft.values[by_content[:: 1 + rows // SAMPLE_ROWS]]
        if emphasis := Emphasis.fit(draft, recipe):  # or the map would take it away again
            sample = emphasis.undo(sample)
        return cls(tuple(map(tuple, _learn(sample - sample.mean(axis=0)).tolist())))

    @cached_property
    def mixing(self) -> Floats:
        return np.array(self.map)

    @cached_property
    def unmixing(self) -> Floats:
        return np.linalg.pinv(self.mixing).astype(np.float64)

    def transform(self, points: Floats) -> Floats:
        return points @ self.mixing

    def undo(self, points: Floats) -> Floats:
        return points @ self.unmixing

    def in_brief(self) -> str:
        return "evened out columns that move together"

    def in_full(self) -> str:
        return (
            "The columns were then whitened by the covariance of differences between near rows "
            "(Art, Gnanadesikan and Kettenring, 1982)."
        )


def _learn(sample: Floats) -> Floats:
    rows, width = sample.shape
    basis = np.eye(width) if width <= WIDEST else np.linalg.svd(sample, full_matrices=False)[2][:WIDEST].T
    steps = [np.diff(values).min() if 1 < len(values := np.unique(column)) <= 12 else 0 for column in sample.T]
    rounding = basis.T * np.square(steps) / 6 @ basis
    reduced, width = sample @ basis, basis.shape[1]
    shrinkage, whitening = max(0.1, width / (rows + width)), np.eye(width)
    for _ in range(ROUNDS):
        nearest = np.argsort(squared_distances(reduced @ whitening, reduced @ whitening), axis=1)
        partners = nearest[:, np.linspace(1, rows // 10, PARTNERS).astype(int)]
        differences = (reduced[:, None] - reduced[partners]).reshape(-1, width)
        covariance = differences.T @ differences / len(differences) + rounding
        sphere = np.eye(width) * (np.trace(covariance) / width or 1)
        variances, axes = np.linalg.eigh((1 - shrinkage) * covariance + shrinkage * sphere)
        whitening = axes / np.sqrt(variances / variances.mean()) @ axes.T
    return basis @ whitening
