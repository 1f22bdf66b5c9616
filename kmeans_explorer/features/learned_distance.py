"""Even out columns that move together, by one linear map: the engine, the elbow and the replay stay plain k-means."""

from functools import cached_property
from typing import Self

import numpy as np

from kmeans_core import Dataset, Floats
from kmeans_core.metrics import independent_rows
from kmeans_explorer.features.capping import CAP
from kmeans_explorer.features.emphasis import Emphasis
from kmeans_explorer.features.near_pairs import whitening_map
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.wording import counted

SAMPLE_ROWS = 700
FEWEST_ROWS = 30


class LearnedDistance(PreparationStep, frozen=True, tag="distance"):
    """The mixed columns come out first, then the others as they were."""

    columns: tuple[int, ...]  # those that are mixed
    others: tuple[int, ...]
    map: tuple[tuple[float, ...], ...]  # a row for each of `columns`

    @classmethod
    def fit(cls, draft: Draft, recipe: Recipe) -> Self | None:
        if not (draft.automatic(recipe) and recipe.learn_distance) or len(draft.numbers) < 2:
            return None
        sample = draft.values[independent_rows(Dataset(draft.values, draft.weights), SAMPLE_ROWS)]
        if emphasis := Emphasis.fit(draft, recipe):  # or the map would take it away again
            sample = emphasis.undo(sample)
        sample = sample.clip(-CAP, CAP)  # a far group's few rows have no near ones to be paired with
        # Like a category, a column of two values has no spread within a cluster to learn from.
        between_ends = ((sample > sample.min(axis=0)) & (sample < sample.max(axis=0))).any(axis=0)
        columns = [at for at in draft.numbers if between_ends[at]]
        if len(sample) < FEWEST_ROWS or len(columns) < 2 or (found := whitening_map(sample[:, columns])) is None:
            return None
        others = sorted(set(range(sample.shape[1])) - set(columns))
        return cls(tuple(columns), tuple(others), tuple(map(tuple, found.tolist())))

    @property
    def reduces(self) -> bool:
        """Whether fewer columns come out than go in."""
        return len(self.map[0]) < len(self.map)

    @cached_property
    def mixing(self) -> Floats:
        """The whole step as a matrix: (columns in, columns out)."""
        return self._with_others(self._forward)

    @cached_property
    def unmixing(self) -> Floats:
        return self._with_others(self._back.T).T

    def transform(self, points: Floats) -> Floats:
        if not self.others:
            return points @ self._forward
        return np.hstack([points[:, self.columns] @ self._forward, points[:, self.others]])

    def undo(self, points: Floats) -> Floats:
        mixed, others = np.hsplit(points, [len(self.map[0])])
        return np.hstack([mixed @ self._back, others])[:, np.argsort(self.columns + self.others)]

    def in_brief(self) -> str:
        return "evened out columns that move together"

    def in_full(self) -> str:
        reduced = f"reduced to {counted(len(self.map[0]), 'principal component')} and " if self.reduces else ""
        which = "Numbers with more than two values" if self.others else "The columns"
        return (
            f"{which} were then {reduced}whitened by the covariance of the differences between near rows "
            "(Art, Gnanadesikan and Kettenring, 1982)."
        )

    @cached_property
    def _forward(self) -> Floats:
        return np.array(self.map)

    @cached_property
    def _back(self) -> Floats:
        return np.asarray(np.linalg.pinv(self._forward), np.float64)

    def _with_others(self, block: Floats) -> Floats:
        mixed, passed = block.shape[1], len(self.others)
        whole = np.zeros((len(self.columns) + passed, mixed + passed))
        whole[self.columns, :mixed] = block
        whole[list(self.others), mixed + np.arange(passed)] = 1
        return whole
