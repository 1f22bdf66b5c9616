"""The chain of steps from a table to the matrix, and a fitted one, which prepares any later table in the same way."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar, get_args

import numpy as np

from kmeans_core import Floats
from kmeans_explorer.errors import InputError
from kmeans_explorer.features.capping import Capping
from kmeans_explorer.features.category_scaling import CategoryScaler
from kmeans_explorer.features.emphasis import Emphasis
from kmeans_explorer.features.encoded import EncodedColumn
from kmeans_explorer.features.encoding import Encoding
from kmeans_explorer.features.filtering import Filtering
from kmeans_explorer.features.gaps import GapFilling
from kmeans_explorer.features.globe import Globe
from kmeans_explorer.features.learned_distance import LearnedDistance
from kmeans_explorer.features.logarithm import Logarithm
from kmeans_explorer.features.logs import Grouping
from kmeans_explorer.features.recipe import Recipe
from kmeans_explorer.features.row_scaling import RowScaler
from kmeans_explorer.features.scaling import Scaler
from kmeans_explorer.features.spelling import spelled_for
from kmeans_explorer.features.step import Draft, PreparationStep
from kmeans_explorer.features.weighting import Weighting
from kmeans_explorer.notes import Note, RowNote
from kmeans_explorer.tables import Table

Kind = TypeVar("Kind", bound=PreparationStep)

# In the order in which they are taken.
AnyStep = (
    Grouping
    | Filtering
    | Weighting
    | Encoding
    | GapFilling
    | RowScaler
    | Globe
    | Logarithm
    | Scaler
    | CategoryScaler
    | Capping
    | Emphasis
    | LearnedDistance
)


class AllLeftOutError(InputError):
    """No row can be clustered. The notes say why not for each."""

    def __init__(self, message: str, notes: tuple[Note, ...] = ()) -> None:
        super().__init__(message)
        self.notes = notes


@dataclass(frozen=True)
class Preparation:
    recipe: Recipe  # what was asked for
    steps: tuple[AnyStep, ...]  # what was learned

    def step(self, kind: type[Kind]) -> Kind | None:
        return next((step for step in self.steps if isinstance(step, kind)), None)

    @cached_property
    def encoding(self) -> Encoding:
        encoding = self.step(Encoding)
        assert encoding
        return encoding

    @property
    def source_columns(self) -> tuple[EncodedColumn, ...]:
        """The file's own columns that it needs, as they were read. A log's are not those that are clustered."""
        if not (grouping := self.step(Grouping)):
            return self.encoding.columns
        return (*grouping.numbers, *(column for column in self.encoding.columns if column.name in grouping.carried))

    @property
    def keeps_means(self) -> bool:
        """Whether a centre, turned back into original units, is its rows' ordinary mean or their place on the globe."""
        return not any(isinstance(step, RowScaler | Logarithm | Capping | LearnedDistance) for step in self.steps)

    def apply(self, table: Table) -> Draft:
        draft = Draft.of(table)
        for step in self.steps:
            draft = _applied(step, draft)
        return draft

    def from_original(self, points: Floats) -> Floats:
        """(n, d) values of the encoded coordinates, as rows of the matrix."""
        points = np.array(points, dtype=np.float64)
        for step in self.steps:
            points = step.transform(points)
        return points

    def to_original(self, points: Floats) -> Floats:
        """The way back. A category's coordinate becomes its share, from 0 to 1."""
        points = np.array(points, dtype=np.float64)
        for step in reversed(self.steps):
            points = step.undo(points)
        return points

    def in_brief(self) -> str:
        """Such as "Took logs of 5 skewed columns; reined in 7 extreme values."."""
        plain = "standardised each column" if self.step(Scaler) else "took the values as they are"
        done = "; ".join(filter(None, (step.in_brief() for step in self.steps))) or plain
        return f"{done[0].upper()}{done[1:]}."


def fit_preparation(table: Table, recipe: Recipe) -> tuple[Preparation, Draft]:
    """Each step is fitted on the rows as the steps before it left them."""
    recipe, draft, steps = spelled_for(table, recipe), Draft.of(table), []
    for kind in get_args(AnyStep):
        if step := kind.fit(draft, recipe):
            steps.append(step)
            draft = _applied(step, draft)
    return Preparation(recipe, tuple(steps)), draft


def _applied(step: PreparationStep, draft: Draft) -> Draft:
    with np.errstate(over="ignore", invalid="ignore"):  # the finished matrix is checked
        draft = step.apply(draft)
    if not len(draft.rows):
        last = draft.notes[-1]
        assert isinstance(last, RowNote)
        raise AllLeftOutError(last.as_refusal(), draft.notes)
    return draft
