"""One tab's Work, the way back to earlier ones, and the results computed from it."""

import time
from collections.abc import Mapping
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Any

from kmeans_core import Sweep
from kmeans_explorer.analysis import Analysis, Plan, Progress
from kmeans_explorer.choices import Choices
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import Advice, Features, Recipe
from kmeans_explorer.saved import Model
from kmeans_explorer.tables import ReadOptions, Table
from kmeans_explorer.web.head_start import HeadStart, OnRun
from kmeans_explorer.web.opening import check_usable, read, under_model
from kmeans_explorer.web.results import Results, Room, range_and_start, unlimited
from kmeans_explorer.web.work import Cause, Loaded, OpenModel, Refused, Source, Undo, Work, loss_between, members

UNDO_DEPTH = 3


class Workspace:
    """A change that cannot be made raises an InputError, and leaves everything as it was."""

    def __init__(self, room: Room = unlimited, copied: "Workspace | None" = None) -> None:
        self.work: Work = copied.work if copied else Work()
        self.undos: tuple[Undo, ...] = copied.undos if copied else ()  # the latest last
        # How pages show the work. Views change no result.
        self.views: dict[str, Any] = {key: copy(view) for key, view in copied.views.items()} if copied else {}
        self.cached: Results = Results(room, copied.cached if copied else None)
        self.refused: Refused | None = None
        self.downloads: dict[str, bytes] = {}  # those that Streamlit holds for this tab
        self.changed_at = 0.0
        self._room = room
        self._head_start: HeadStart | None = None

    @property
    def loaded(self) -> Loaded | None:
        return self.work.loaded

    @property
    def table(self) -> Table:
        return self.work.table

    @property
    def recipe(self) -> Recipe:
        return self.work.recipe

    @property
    def choices(self) -> Choices:
        return self.work.choices

    @property
    def plan(self) -> Plan:
        return self.work.plan

    @property
    def model(self) -> Model | None:
        return self.work.opened.model if self.work.opened else None

    @property
    def model_in_force(self) -> bool:
        """If not, an open model is waiting for a file with its columns."""
        return self.work.model_in_force is not None

    def held(self) -> list[object]:
        return [self.work, self.undos, self.views, self.refused, self.downloads, self.cached.held()]

    def load(self, source: Source, options: ReadOptions | None = None, model: Model | None = None) -> None:
        """Reads a file, or the open one again with other options. The given or open model is applied to it."""
        options = options or ReadOptions()
        meant_for_model = not source.sample and (self.model_in_force or not self.work.holds(source))
        if model or (self.model and meant_for_model):
            self._load(source, options, model or self.model)
            return
        if self.work.waiting:  # it goes on waiting unless this happens to suit it
            with suppress(InputError):
                self._load(source, options, self.model)
                return
        self._load(source, options, None)

    def load_as_it_is(self, source: Source, options: ReadOptions) -> None:
        """Without the open model, and even if nothing in it can be clustered yet."""
        self._load(source, options, None, insist=True)

    def open_model(self, model: Model) -> None:
        """It applies to the open file if that has its columns, and otherwise waits for one."""
        waiting = replace(self.work, opened=OpenModel(model, "waiting"))
        if not self.loaded:
            self._change(waiting)
            return
        try:
            self._load(self.loaded.source, self.loaded.options, model)
        except InputError:
            self._change(waiting)
            raise

    def close_model(self) -> None:
        self._change(replace(self.work, opened=None))

    def set_recipe(self, recipe: Recipe) -> None:
        if recipe != self.recipe:
            self._change(self.work.with_settings(recipe, replace(self.choices, start=None)))

    def follow(self, advice: Advice) -> None:
        recipe = self.recipe.updated(advice.change)
        # What was said of a log's own columns does not hold for the measures made from them.
        self.set_recipe(replace(advice.change, scaling=recipe.scaling) if advice.change.group_by else recipe)

    def decline(self, advice: Advice) -> None:
        self.views.setdefault("declined_advice", set()).add(advice.action)

    def awaits_answer(self, advice: Advice) -> bool:
        return advice.urgent and advice.action not in self.views.get("declined_advice", ())

    def choose(self, **changes: Any) -> None:
        """Changes fields of Choices. A new k or initialisation discards given centres.

        A new k widens the range to hold it, and a new range that leaves out k goes back to the suggestion.
        """
        if changes.keys() & {"k", "init"}:
            changes.setdefault("start", None)
        if changes.get("start"):
            changes["k"] = len(changes["start"])
        work = self.work.with_settings(self.recipe, replace(self.choices, **changes))
        sweep, k = self.cached.finished_sweep(work), work.choices.k
        if "k" in changes:
            work = work.with_k_in_range(sweep)
        elif changes.keys() & {"k_min", "k_max"} and k and not work.reaches(k, sweep):
            work = replace(work, choices=replace(work.choices, k=None, start=None))
        self._change(work)

    def reset_choices(self) -> None:
        self.choose(**vars(Choices()))

    def stop_wide_range(self) -> None:
        """Back to the automatic range, with the k that was chosen when clusters were last shown."""
        shown = self.cached.last(Analysis)
        k = self.choices.k or (shown.result.choices.k if shown else None)
        self.choose(k=k, k_min=1, k_max=None, start=self.choices.start)

    def rename(self, cluster: int, name: str) -> None:
        """A blank name goes back to the suggestion."""
        names, name = self.analysis().names, " ".join(name.split())
        if name in names[:cluster] + names[cluster + 1 :]:
            raise InputError(f"Cluster {names.index(name) + 1} is already called {name!r}.")
        self.name_clusters({cluster: name})

    def name_clusters(self, names: Mapping[int, str]) -> None:
        """A name belongs to these very rows, whatever k or number they come back under."""
        analysis = self.analysis()
        clusters = enumerate(self.cached(members, analysis.features, analysis.run))
        named = {rows: names[cluster] for cluster, rows in clusters if cluster in names}
        work = replace(self.work, names={**self.work.names, **named})
        if work.opened and work.opened.standing != "waiting":  # so that the next file gets the new name too
            model = replace(work.opened.model, names=self.cached.analysis(work).names)
            work = replace(work, opened=replace(work.opened, model=model))
        self._become(work, None)

    def undo(self) -> None:
        """What has been done since can be had back in its turn."""
        if self.undos:
            last, self.undos = self.undos[-1], self.undos[:-1]
            self._become(last.before, None if self.work is last.after else "undone")

    def forget_undos(self) -> None:
        self.undos = ()

    def features(self) -> Features:
        return self.cached.features(self.work)

    def sweep(self, on_run: OnRun | None = None, progress: Progress | None = None) -> Sweep:
        if self._head_start:
            self._head_start.wait(on_run, progress)
        return self.cached.sweep(self.work, on_run, progress)

    def analysis(self, progress: Progress | None = None) -> Analysis:
        if self._head_start:
            self._head_start.wait(None, progress)
        return self.cached.analysis(self.work, progress=progress)

    def start_early(self) -> None:
        """Begins the analysis in the background. It stops as soon as a change makes it useless."""
        if not self._head_start and self.cached.is_worth_starting(self.work):
            self._head_start = HeadStart(partial(self.cached.analysis, self.work), self.cached.ready_to_draw)

    def stop_early_work(self) -> None:
        head_start, self._head_start = self._head_start, None
        if head_start:
            head_start.stop()

    def _load(self, source: Source, options: ReadOptions, model: Model | None, insist: bool = False) -> None:
        before, results = self.work, Results(self._room)
        with self._room(source, len(source.data)):  # its cells will take at least as much again
            loaded = read(source, options, model)
        with self._room(loaded, 0):
            work = before.with_file(loaded)
            if model:
                work = under_model(work, model, results)
            elif before.loaded and not (before.holds(source) or insist):
                check_usable(work, results)
            self._change(work)
            self.cached = results

    def _change(self, work: Work) -> None:
        self._become(work, loss_between(self.work, work))

    def _become(self, work: Work, cause: Cause | None) -> None:
        """With a cause, the change can be undone."""
        before = self.work
        if cause:
            self.undos = (*self.undos, Undo(before, work, cause))[-UNDO_DEPTH:]
        if _swept(work) != _swept(before):
            self.stop_early_work()
        if work.loaded is not before.loaded:
            self.cached = Results(self._room)
            if not (work.loaded and before.loaded and work.table.names == before.table.names):
                self.views = {}
        self.work, self.changed_at = work, time.monotonic()


def _swept(work: Work) -> tuple[object, ...]:
    return work.loaded, work.recipe, work.plan.mode, range_and_start(work.choices)
