"""All that a person has opened and chosen, as one value that never changes: to undo is to go back to an earlier one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from kmeans_core import MAX_SWEEP_K, Run, Sweep
from kmeans_core.selection import FIRST_RANGE
from kmeans_explorer.analysis import Plan
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, Recipe
from kmeans_explorer.samples import SAMPLES
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table

Members = tuple[int, bytes]  # identifies a cluster: the number of its rows, and their digest
Cause = Literal["file opened", "model opened", "model closed", "undone"]
Standing = Literal[
    "waiting",  # for a file with its columns
    "restored",  # on its own file, where its settings give its run again, replay and all
    "applied",  # its centres label the rows
]


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    data: bytes
    sample: str | None = None  # its key in SAMPLES


@dataclass(frozen=True, eq=False)
class Loaded:
    source: Source
    options: ReadOptions  # as asked for; the table says what was chosen
    table: Table


@dataclass(frozen=True, eq=False)
class OpenModel:
    model: Model
    standing: Standing


@dataclass(frozen=True, eq=False)
class Work:
    loaded: Loaded | None = None
    recipe: Recipe = field(default_factory=Recipe)
    choices: Choices = field(default_factory=Choices)
    opened: OpenModel | None = None
    names: Mapping[Members, str] = field(default_factory=dict)  # the person's own
    # What was chosen while this file, read in other ways, had these other columns.
    other_readings: Mapping[tuple[str, ...], tuple[Recipe, Choices]] = field(default_factory=dict)

    @property
    def table(self) -> Table:
        assert self.loaded
        return self.loaded.table

    @property
    def plan(self) -> Plan:
        applied = self.opened.model if self.opened and self.opened.standing == "applied" else None
        return Plan(self.recipe, self.choices, applied, always_sweep=True)

    @property
    def waiting(self) -> OpenModel | None:
        return self.opened if self.opened and self.opened.standing == "waiting" else None

    @property
    def model_in_force(self) -> Model | None:
        return self.opened.model if self.opened and not self.waiting else None

    def holds(self, source: Source) -> bool:
        return bool(self.loaded and self.loaded.source.data == source.data)

    def with_file(self, loaded: Loaded) -> "Work":
        """Another file starts afresh. The same one, read another way, gets back what was chosen for those columns."""
        if not self.holds(loaded.source):
            sample = loaded.source.sample
            return Work(loaded, SAMPLES[sample].recipe if sample else Recipe(), opened=self.waiting)
        readings = {**self.other_readings, self.table.names: (self.recipe, self.choices)}
        recipe, choices = readings.pop(loaded.table.names, (Recipe(), Choices()))
        return Work(loaded, recipe, choices, self.waiting, self.names, readings)

    def with_settings(self, recipe: Recipe, choices: Choices) -> "Work":
        """A model that was in force no longer is."""
        return replace(self, recipe=recipe, choices=choices, opened=self.waiting)

    def reaches(self, k: int, sweep: Sweep | None) -> bool:
        """Whether k lies in the range. Only its own sweep can tell how far an automatic range was extended."""
        choices = self.choices
        automatic_end = max(choices.k_min - 1 + FIRST_RANGE, *(sweep.runs if sweep else [0]))
        return choices.k_min <= k <= (choices.k_max or automatic_end)

    def with_k_in_range(self, sweep: Sweep | None) -> "Work":
        """Widens the range as far as need be."""
        choices, k = self.choices, self.choices.k
        if not k or k > MAX_SWEEP_K or self.reaches(k, sweep):
            return self
        wider = replace(choices, k_min=k) if k < choices.k_min else replace(choices, k_max=k)
        return replace(self, choices=wider)


def members(features: Features, run: Run) -> list[Members]:
    """A cluster with no rows is known by its centre."""
    by_cluster = np.split(features.rows[np.argsort(run.labels, kind="stable")], run.sizes.cumsum()[:-1])
    return [
        (len(rows), hashlib.sha256(rows.tobytes() or center.tobytes()).digest())
        for rows, center in zip(by_cluster, run.centers, strict=True)
    ]


def loss_between(before: Work, after: Work) -> Cause | None:
    """What a change sets aside that moving a control back would not restore."""
    if before.loaded and after.loaded and not before.holds(after.loaded.source):
        return "file opened"
    if before.loaded and after.model_in_force and after.model_in_force is not before.model_in_force:
        return "model opened"
    if before.opened and not (after.opened and after.opened.model is before.opened.model):
        return "model closed"
    return None


@dataclass(frozen=True, eq=False)
class Undo:
    before: Work
    after: Work
    cause: Cause


@dataclass(frozen=True)
class Refused:
    """Why a file was not opened."""

    error: InputError
    name: str
    source: Source | None  # kept while it might open in another way, and there is room to spare
    options: ReadOptions
    labelling: bool  # it was to be labelled with the open file's clusters
