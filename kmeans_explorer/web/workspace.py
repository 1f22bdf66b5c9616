"""One visitor's file and plan, and everything computed from them, each at most once."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kmeans_core import Run, Sweep
from kmeans_explorer.analysis import Analysis, Plan, Progress, Stages, build_analysis
from kmeans_explorer.cache import Cache
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Features, Recipe
from kmeans_explorer.model import is_original
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table, read_table

# A used cell is held as a number, as a coordinate, and in the engine's working copies.
BYTES_PER_CELL = 32

Members = tuple[int, bytes]  # identifies a cluster: the number of its rows, and their digest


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

    @property
    def bytes_held(self) -> int:
        cells = sum(column.cells.nbytes + BYTES_PER_CELL * len(column.cells) for column in self.table.columns)
        return len(self.source.data) + cells


class Workspace:
    """A file that cannot be loaded raises an InputError, and leaves the loaded one in place."""

    def __init__(self, make_room: Callable[[int], None] = lambda size: None) -> None:
        self.loaded: Loaded | None = None
        self.plan = Plan(always_sweep=True)
        self.model: Model | None = None  # any change of choice closes it
        self.model_in_force = False  # if not, an open model is waiting for a file with its columns
        self.views: dict[str, Any] = {}  # how pages show this file: they change no result
        self.cached = Cache()
        self._make_room = make_room
        self._own_names: dict[Members, str] = {}

    @property
    def table(self) -> Table:
        assert self.loaded
        return self.loaded.table

    @property
    def recipe(self) -> Recipe:
        return self.plan.recipe

    @property
    def choices(self) -> Choices:
        return self.plan.choices

    def load(self, source: Source, options: ReadOptions | None = None, model: Model | None = None) -> None:
        """Reads a file, or the loaded one again with other options. The given or open model is applied to it."""
        options = options or ReadOptions()
        model = model or (None if source.sample else self.model)
        self._make_room(len(source.data))
        loaded = Loaded(source, options, (model.read if model else read_table)(source.data, source.name, options))
        self._make_room(loaded.bytes_held)
        if self.loaded and self.loaded.table.digest == loaded.table.digest and not model:
            self.loaded = loaded
            self.close_model()
            return
        cached = Cache()
        plan, own_names = _adopted(model, loaded.table, cached) if model else (self._plan_for(loaded), {})
        self.loaded, self.plan, self.views, self.cached, self._own_names = loaded, plan, {}, cached, own_names
        self.model, self.model_in_force = model, model is not None

    def open_model(self, model: Model) -> None:
        """It applies to the loaded file if that has its columns, and otherwise waits for one."""
        self.close_model()
        self.model = model
        if self.loaded:
            self.load(self.loaded.source, self.loaded.options, model)

    def close_model(self) -> None:
        self.model, self.model_in_force, self.plan = None, False, replace(self.plan, model=None)

    def set_recipe(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.plan = replace(self.plan, recipe=recipe)
            self.choose(start=None)

    def choose(self, **changes: Any) -> None:
        """Changes fields of Choices. A new k or initialisation discards given centres."""
        self.close_model()
        if changes.keys() & {"k", "init"}:
            changes.setdefault("start", None)
        if changes.get("start"):
            changes["k"] = len(changes["start"])
        if changes.keys() & {"k_min", "k_max"} and (k := self.choices.k):
            wanted = replace(self.choices, **changes)
            changes.setdefault("k", k if wanted.k_min <= k <= (wanted.k_max or k) else None)
        self.plan = replace(self.plan, choices=replace(self.choices, **changes))

    def reset_choices(self) -> None:
        self.choose(**vars(Choices()))

    def rename(self, cluster: int, name: str) -> None:
        """The name belongs to these very rows, whatever k or number they come back under. Blank undoes it."""
        analysis, name = self.analysis(), " ".join(name.split())
        if name in analysis.names[:cluster] + analysis.names[cluster + 1 :]:
            raise InputError(f"Cluster {analysis.names.index(name) + 1} is already called {name!r}.")
        self._own_names[_members(analysis.features, analysis.run)[cluster]] = name
        if self.model and self.model_in_force:  # so that the next file gets the new name too
            self.model = replace(self.model, names=self.analysis().names)

    def features(self) -> Features:
        return Stages(self.cached).features(self.table, self.plan)

    def sweep(self, on_run: Callable[[Run], None] | None = None, progress: Progress | None = None) -> Sweep:
        choices = replace(self.choices, start=None)
        return Stages(self.cached, on_run, progress).sweep(self.features(), choices)

    def analysis(self, progress: Progress | None = None) -> Analysis:
        plan, stages, features = self.plan, Stages(self.cached, progress=progress), self.features()
        if plan.mode == "fit" and (k := plan.choices.k) and features.dataset.distinct_rows(k) < k:
            plan = replace(plan, choices=replace(plan.choices, k=None))  # these columns leave too few distinct rows
        analysis = build_analysis(self.table, plan, stages)
        if not self._own_names:
            return analysis
        names = (self._own_names.get(members, "") for members in self.cached(_members, features, analysis.run))
        return self.cached(Analysis.renamed, analysis, tuple(names))

    def _plan_for(self, loaded: Loaded) -> Plan:
        """The same file read another way keeps what was chosen, as long as it has the same columns."""
        before = self.loaded
        if before and before.source.data == loaded.source.data and before.table.names == loaded.table.names:
            return Plan(self.recipe, replace(self.choices, start=None), always_sweep=True)
        return Plan(always_sweep=True)


def _adopted(model: Model, table: Table, cached: Cache) -> tuple[Plan, dict[Members, str]]:
    """The original file gets its run back, with the replay; any other is labelled by the saved centres."""
    stages = Stages(cached)
    plan = Plan(model.preparation.recipe, model.choices, always_sweep=True)
    # A later engine may take another path from the same seed; the saved centres give the same labels for ever.
    if not (model.saved_from(table) and is_original(model, build_analysis(table, plan, stages))):
        plan = Plan(plan.recipe.within(table.names), replace(model.choices, start=None), model, always_sweep=True)
    analysis = build_analysis(table, plan, stages)
    return plan, dict(zip(_members(analysis.features, analysis.run), model.names, strict=True))


def _members(features: Features, run: Run) -> list[Members]:
    """A cluster with no rows is known by its centre."""
    by_cluster = np.split(features.rows[np.argsort(run.labels, kind="stable")], run.sizes.cumsum()[:-1])
    return [
        (len(rows), hashlib.sha256(rows.tobytes() or center.tobytes()).digest())
        for rows, center in zip(by_cluster, run.centers, strict=True)
    ]
