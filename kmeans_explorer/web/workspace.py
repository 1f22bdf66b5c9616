"""One visitor's file and choices, and everything computed from them, each at most once."""

import hashlib
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import kmeans_core
from kmeans_core import Dataset, Run, Sweep
from kmeans_explorer.analysis import Analysis, Progress, chosen_run, prepare_features, sweep_range
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import ColumnAudit, Features, Recipe, audit, build_features, default_recipe
from kmeans_explorer.model import Model, labels_digest
from kmeans_explorer.naming import suggest_names
from kmeans_explorer.tables import ReadOptions, Table, read_table

T = TypeVar("T")

# A used cell is held as a number, as a coordinate, and in the engine's working copies.
BYTES_PER_CELL = 32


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
    audits: tuple[ColumnAudit, ...]

    @property
    def bytes_held(self) -> int:
        cells = sum(column.cells.nbytes + BYTES_PER_CELL * len(column.cells) for column in self.table.columns)
        return len(self.source.data) + cells


class Workspace:
    """A file that cannot be loaded raises a ValueError, and leaves the loaded one in place."""

    def __init__(self, make_room: Callable[[int], None] = lambda size: None) -> None:
        self.loaded: Loaded | None = None
        self.recipe = Recipe(use=())
        self.choices = Choices()
        self.model: Model | None = None  # any change of choice closes it
        self.model_in_force = False  # if not, an open model is waiting for a file with its columns
        self.views: dict[str, Any] = {}  # how pages show this file: they change no result
        self._make_room = make_room
        self._own_names: dict[tuple[int, bytes], str] = {}
        self._memo: dict[str, tuple[Hashable, Any]] = {}

    def remember(self, name: str, key: Hashable, compute: Callable[[], T]) -> T:
        """Keeps one value for each name, until its key changes."""
        kept = self._memo.get(name)
        if kept is None or kept[0] != key:
            kept = self._memo[name] = (key, compute())
        return kept[1]

    def load(self, source: Source, options: ReadOptions | None = None, model: Model | None = None) -> None:
        """Reads a file, or the loaded one again with other options. The given or open model is applied to it."""
        options = options or ReadOptions()
        model = model or (None if source.sample else self.model)
        self._make_room(len(source.data))
        table = (model.read if model else read_table)(source.data, source.name, options)
        features = build_features(table, model.preparation) if model else None
        loaded = Loaded(source, options, table, audit(table))
        self._make_room(loaded.bytes_held)
        if self.loaded and self.loaded.table.digest == table.digest and not model:
            self.loaded = loaded
            self.close_model()
            self._memo.pop("analysis", None)
            return
        self.recipe, self.choices = self._settings_for(loaded)
        self.loaded, self.views, self._memo, self._own_names = loaded, {}, {}, {}
        self.model, self.model_in_force = model, model is not None
        if model and features:
            self._adopt(model, features)

    def open_model(self, model: Model) -> None:
        """It applies to the loaded file if that has its columns, and otherwise waits for one."""
        self.close_model()
        self.model = model
        if self.loaded:
            self.load(self.loaded.source, self.loaded.options, model)

    def close_model(self) -> None:
        self.model, self.model_in_force = None, False
        if self.choices.start and self.choices.start.fixed:
            self.choices = replace(self.choices, start=None)
            self._memo.pop("features", None)  # they were scaled as the model's own file was

    def set_recipe(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self.recipe = recipe
            self.choose(start=None)

    def choose(self, **changes: Any) -> None:
        """Changes fields of Choices. A new k or initialisation discards given centres."""
        self.close_model()
        if changes.keys() & {"k", "init"}:
            changes.setdefault("start", None)
        if changes.keys() & {"k_min", "k_max"} and (k := self.choices.k):
            wanted = replace(self.choices, **changes)
            changes.setdefault("k", k if wanted.k_min <= k <= (wanted.k_max or k) else None)
        self.choices = replace(self.choices, **changes)

    def reset_choices(self) -> None:
        self.choose(**vars(Choices()))

    def rename(self, cluster: int, name: str) -> None:
        """The name belongs to these very rows, whatever k or number they come back under. Blank undoes it."""
        analysis = self.analysis()
        self._own_names[_members(analysis.features, analysis.run, cluster)] = " ".join(name.split())
        self._memo.pop("analysis", None)
        if self.model and self.model_in_force:  # so that the next file gets the new name too
            self.model = replace(self.model, names=self._names(analysis.run))

    @property
    def table(self) -> Table:
        assert self.loaded
        return self.loaded.table

    def features(self) -> Features:
        table, recipe = self.table, self.recipe
        return self.remember("features", (table.digest, recipe), lambda: prepare_features(table, recipe))

    def dataset(self) -> Dataset:
        features = self.features()
        return self.remember("dataset", features.digest, lambda: kmeans_core.prepare(features.matrix))

    def sweep(self, on_run: Callable[[Run], None] | None = None, progress: Progress | None = None) -> Sweep:
        data, choices = self.dataset(), self.choices
        fits = (self.features().digest, choices.init, choices.seed, choices.search)
        by_range: dict[Hashable, Sweep] = self.remember("sweeps", fits, dict)
        asked = (choices.k_min, choices.k_max)
        if (sweep := by_range.get(asked)) is None:
            sweep = sweep_range(data, choices, next(iter(by_range.values()), None), on_run, progress)
            by_range.clear()
            by_range[asked] = sweep
        return sweep

    def analysis(self, progress: Progress | None = None) -> Analysis:
        features, data, choices = self.features(), self.dataset(), self.choices
        sweep = None if choices.start else self.sweep(progress=progress)
        if choices.k and not choices.start and data.distinct_rows(choices.k) < choices.k:
            choices = self.choices = replace(choices, k=None)  # the columns changed and left too few distinct rows
        key = (features.digest, choices)
        run = self.remember("run", key, lambda: chosen_run(data, choices, sweep, progress))
        applied = self.model if choices.start and choices.start.fixed else None
        return self.remember(
            "analysis", key, lambda: Analysis(self.table, features, choices, run, sweep, self._names(run), applied)
        )

    def _settings_for(self, loaded: Loaded) -> tuple[Recipe, Choices]:
        """The same file read another way keeps what was chosen, as long as it has the same columns."""
        before, recipe = self.loaded, default_recipe(loaded.audits)
        if not (before and before.source.data == loaded.source.data and before.table.names == loaded.table.names):
            return recipe, Choices()
        untouched = self.recipe == default_recipe(before.audits)
        return recipe if untouched else self.recipe, replace(self.choices, start=None)

    def _names(self, run: Run) -> tuple[str, ...]:
        features = self.features()
        sizes_named = {size for size, _ in self._own_names}
        return tuple(
            (run.sizes[cluster] in sizes_named and self._own_names.get(_members(features, run, cluster))) or suggested
            for cluster, suggested in enumerate(suggest_names(features, run))
        )

    def _adopt(self, model: Model, features: Features) -> None:
        """The original file gets its run back, with the replay; any other is labelled by the saved centres."""
        table, self.recipe = self.table, features.recipe
        self.remember("features", (table.digest, self.recipe), lambda: features)
        self.choices = model.choices
        # A later engine may take another path from the same seed; the saved centres give the same labels for ever.
        if not model.saved_from(table) or labels_digest(self.analysis().run.labels) != model.labels_digest:
            self.choices = replace(model.choices, start=model.fixed_start)
        run = self.analysis().run
        self._own_names = {_members(features, run, cluster): name for cluster, name in enumerate(model.names)}
        self._memo.pop("analysis")


def _members(features: Features, run: Run, cluster: int) -> tuple[int, bytes]:
    """Identifies a cluster by its rows, or by its centre if it has none."""
    rows = features.rows[run.labels == cluster]
    return len(rows), hashlib.sha256(rows.tobytes() or run.centers[cluster].tobytes()).digest()
