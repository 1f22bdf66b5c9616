"""From a Work to its features, sweep and analysis: each computed at most once, and only if there is room for it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from kmeans_core import MAX_SWEEP_K, Dataset, Run, Sweep
from kmeans_core.selection import FIRST_RANGE
from kmeans_explorer.analysis import Analysis, Progress, Stages, build_analysis
from kmeans_explorer.cache import Cache
from kmeans_explorer.choices import Choices
from kmeans_explorer.features import Draft, Encoding, Features, advise, clustered_table, spelled_for
from kmeans_explorer.projection import default_view
from kmeans_explorer.sweeping import sweep_range
from kmeans_explorer.web.head_start import OnRun
from kmeans_explorer.web.memory import bytes_to_cluster
from kmeans_explorer.web.turns import taking_turns
from kmeans_explorer.web.work import Work, members

# Sets aside room for an object and so many bytes more while those are computed, or raises a NoRoomError.
Room = Callable[[object, int], AbstractContextManager[object]]


def unlimited(held: object, more: int) -> AbstractContextManager[object]:
    return nullcontext()


class Results(Cache):
    """Pages keep their own stages here too, so that those count towards the limit and go when the features change."""

    def __init__(self, room: Room, copied: "Results | None" = None) -> None:
        super().__init__()
        self._room = room
        self._prepared: tuple[object, ...] | None = copied._prepared if copied else None
        self._kept.update(copied._kept if copied else {})

    def held(self) -> list[object]:
        return list(self._kept.values())

    def finished_sweep(self, work: Work) -> Sweep | None:
        kept = self.last(sweep_range)
        if not kept or self._prepared != _feature_inputs(work):
            return None
        return kept.result if kept.inputs == (self.features(work), range_and_start(work.choices)) else None

    def features(self, work: Work) -> Features:
        inputs = _feature_inputs(work)
        if inputs == self._prepared:
            return Stages(self).features(work.table, work.plan)
        with self._room(work.loaded, bytes_to_cluster(*_matrix_shape(work), FIRST_RANGE)):
            self._prepared = None
            self._forget_clusters()
            features = Stages(self).features(work.table, work.plan)
            self._prepared = inputs
        return features

    def sweep(self, work: Work, on_run: OnRun | None = None, progress: Progress | None = None) -> Sweep:
        features, choices = self.features(work), range_and_start(work.choices)
        if finished := self.finished_sweep(work):
            return finished
        runs = choices.k_max - choices.k_min + 1 if choices.k_max else FIRST_RANGE
        rows, width = features.matrix.shape
        with self._room(work.loaded, bytes_to_cluster(rows, width, runs)), taking_turns(progress) as in_turn:
            return Stages(self, on_run, in_turn).sweep(features, choices)

    def analysis(self, work: Work, on_run: OnRun | None = None, progress: Progress | None = None) -> Analysis:
        plan, features = work.plan, self.features(work)
        if plan.mode == "fit":
            sweep, k = self.sweep(work, on_run, progress), plan.choices.k
            # Other columns may have left too few distinct rows, or ended an automatic range sooner.
            if k and k not in sweep.runs and (k <= MAX_SWEEP_K or features.dataset.distinct_rows(k) < k):
                plan = replace(plan, choices=replace(plan.choices, k=None))
        analysis = build_analysis(work.table, plan, Stages(self, progress=progress))
        if not work.names:
            return analysis
        names = (work.names.get(rows, "") for rows in self(members, features, analysis.run))
        return self(Analysis.renamed, analysis, tuple(names))

    def is_worth_starting(self, work: Work) -> bool:
        """Unasked. Not if the features are still to be mended, as when a sales log has not been grouped."""
        if not work.loaded or work.plan.mode != "fit" or self._prepared != _feature_inputs(work):
            return False
        advice = self(advise, work.table, work.recipe, self.features(work))
        return not (self.finished_sweep(work) or any(each.urgent for each in advice))

    def ready_to_draw(self, analysis: Analysis, progress: Progress | None = None) -> list[object]:
        """What Choose k needs beyond the analysis. Each is kept once it has been asked for."""
        needed: list[object] = [analysis.colours, self(default_view, analysis.features)]
        if analysis.sweep and analysis.sweep.verdict != "clear":
            needed.append(analysis.sweep.advice(progress))
        return needed

    def _forget_clusters(self) -> None:
        """Otherwise each stage that no page has asked for again would hold on to a matrix of its own."""
        for stage, kept in list(self._kept.items()):
            if any(isinstance(each, Features | Dataset | Sweep | Run | Analysis) for each in kept.inputs):
                self._kept.pop(stage, None)


def range_and_start(choices: Choices) -> Choices:
    """Only what bears on the sweep."""
    return replace(choices, k=None, start=None, names=())


def _feature_inputs(work: Work) -> tuple[object, ...]:
    return work.table, work.recipe, work.plan.model


def _matrix_shape(work: Work) -> tuple[int, int]:
    """Before any row is left out."""
    if model := work.plan.model:
        return work.table.rows, len(model.preparation.encoding.coordinates)
    table = clustered_table(work.table, work.recipe)
    return table.rows, len(Encoding.fit(Draft.of(table), spelled_for(work.table, work.recipe)).coordinates)
