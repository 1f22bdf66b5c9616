"""A paragraph that says what was done, worded from the analysis itself and fit for a paper."""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

import numpy as np

from kmeans_core import Run
from kmeans_core.metrics import RESAMPLES
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.features import Features, Filled, GapFilling
from kmeans_explorer.notes import RowNote
from kmeans_explorer.wording import counted, exact, listed, number, percent

STARTS = {
    "k-means++": "greedy k-means++ seeding",
    "random": "rows drawn at random",
    "random-range": "points drawn at random within each column's range",
    "farthest": "farthest-first seeding",
    "given": "centres chosen by hand",
}
VERDICTS = {
    "clear": "clear groups",
    "weak": "weak or overlapping groups",
    "none": "no natural groups, so the clusters should be read as slices of one cloud",
}


def methods_paragraph(analysis: Analysis) -> str:
    clustering = _labelling(analysis) if analysis.model else (*_fitting(analysis.run), *_choice_of_k(analysis))
    software = f"The software was K-Means Explorer {version('kmeans-explorer')} with NumPy {np.__version__}."
    return " ".join(
        [*_data(analysis), *_preparation(analysis), *clustering, *_result(analysis), *_stability(analysis), software]
    )


def _data(analysis: Analysis) -> Iterator[str]:
    table, features = analysis.source, analysis.features
    shape = f"{counted(table.rows, 'row')} and {counted(len(table.columns), 'column')}"
    yield f"The data were {shape} from {table.name} ({table.summary.rstrip('.')})."
    read = {features.column(name).name for name in features.used}
    if codes := sorted({code for name, code in table.reading.codes if name in read}):
        yield f"Where it served as a code, {listed([exact(code) for code in codes])} counted as missing."


def _preparation(analysis: Analysis) -> Iterator[str]:
    features = analysis.features
    if analysis.model:
        yield "The rows were prepared by the values stored in a saved model."
    yield from filter(None, (step.in_full() for step in features.preparation.steps))
    if features.recipe.scaling == "none":
        yield "Numbers were not scaled."
    for note in features.notes:
        if isinstance(note, Filled):
            yield _filling(features, note)
        elif isinstance(note, RowNote):
            fate = note.fate.format(counted(len(note.rows), "row"))
            yield f"The software {fate[0].lower()}{fate[1:]}"
    if len(features.rows) < features.table.rows:
        yield f"That left {counted(len(features.rows), 'row')}."


def _filling(features: Features, note: Filled) -> str:
    gaps = _were(int(note.missing.sum()), "missing value", f" in {counted(len(note.rows), 'row')}")
    step = features.preparation.step(GapFilling)
    if step and step.to_size:  # the step's own sentence says how
        return f"{gaps} filled."
    has_categories = any(each.category and each.source in note.columns for each in features.coordinates)
    return f"{gaps} filled with the column's median{' or category shares' if has_categories else ''}."


def _fitting(run: Run) -> Iterator[str]:
    settings = run.settings
    seed = f" (random seed {settings.seed})" if settings.init != "given" or settings.search else ""
    yield (
        f"K-means with k = {run.k} and Euclidean distance was run with Lloyd's algorithm, "
        f"starting from {STARTS[settings.init]}{seed}."
    )
    events = Counter(step.kind for step in run.steps)
    if tries := events["jump"] + run.rejected_tries:
        yield (
            f"A local search then made {counted(tries, 'attempt')} to lower the inertia by relocating centres and "
            f"running Lloyd's algorithm again, and kept {events['jump'] or 'none'}."
        )
    elif not settings.search:
        yield "It was run once, with no further search."
    if events["polish"]:
        yield "Single rows were moved between clusters where that lowered the inertia (Hartigan's rule)."
    if events["revive"]:
        yield "A centre that lost all its rows was moved to a distant row."
    if samples := sorted({step.rows for step in run.steps} - {len(run.labels)}):
        which = "a weighted sample" if len(samples) == 1 else "weighted samples"
        sizes = listed([f"{size:,}" for size in samples])
        yield f"Some steps ran on {which} of {sizes} rows; the last ran on all {len(run.labels):,}."
    yield {
        "converged": "The run stopped when no row changed cluster.",
        "tolerance": f"The run stopped when an iteration lowered the inertia by less than {100 * settings.tol:g}%.",
        "max_iter": f"The run stopped at the limit of {counted(settings.max_iter, 'iteration')}, without converging.",
    }[run.stopped]


def _choice_of_k(analysis: Analysis) -> Iterator[str]:
    sweep, k = analysis.sweep, analysis.run.k
    if not sweep:
        yield "The value of k was set in advance."
        return
    tried = f"Values of k from {min(sweep.runs)} to {max(sweep.runs)} were compared"
    if len(sweep.runs) == 1:
        yield f"Only k = {min(sweep.runs)} was assessed."
    elif k == sweep.suggested_k:
        yield f"{tried}, and k = {k} was the software's suggestion. {sweep.reasons[k]}"
    else:
        yield f"{tried}; the software suggested k = {sweep.suggested_k}, and k = {k} was chosen instead."
    if k > 1 and k in sweep.runs:
        yield f"A check for gaps between the clusters at k = {k} found {VERDICTS[sweep.finding(k).verdict]}."


def _labelling(analysis: Analysis) -> Iterator[str]:
    model, far_rows = analysis.model, analysis.far_rows
    assert model and far_rows is not None
    yield (
        f"No clustering was run: each row went to the nearest of the {counted(analysis.run.k, 'centre')} "
        f"of a model that {model.made_by} had fitted to {counted(sum(model.sizes), 'row')} of {model.file_name}."
    )
    if far := int(far_rows.sum()):
        yield f"{_were(far, 'row')} far from every centre, compared with the model's own rows."


def _result(analysis: Analysis) -> Iterator[str]:
    run, sweep = analysis.run, analysis.sweep
    if run.k > 1:
        sizes = run.sizes.tolist()
        held = listed([f"{size:,}" for size in sizes]) if run.k <= 12 else f"from {min(sizes):,} to {max(sizes):,}"
        yield f"The clusters hold {held} rows."
    inertia = f"The within-cluster sum of squares (inertia) was {number(run.inertia, run.inertia, digits=5)}"
    total = sweep.runs[1].inertia if sweep and 1 in sweep.runs and run.k > 1 else None
    yield f"{inertia}, or {percent(run.inertia / total)} of the total." if total else f"{inertia}."
    if sweep and run.k in sweep.scores and (silhouette := sweep.scores[run.k].silhouette) is not None:
        sampled = f", on a sample of {sweep.silhouette_rows:,} rows" if sweep.silhouette_rows < len(run.labels) else ""
        yield f"The mean silhouette was {silhouette:.2f}{sampled}."


def _stability(analysis: Analysis) -> Iterator[str]:
    if analysis.segments:
        overlaps = analysis.segments.overlaps
        yield (
            f"Stability was assessed by clustering {RESAMPLES} bootstrap resamples afresh (Hennig, 2007): each "
            f"cluster's mean Jaccard overlap with its best match ran from {min(overlaps):.2f} to {max(overlaps):.2f}."
        )


def _were(count: int, noun: str, qualifier: str = "") -> str:
    return f"{counted(count, noun)}{qualifier} {'was' if count == 1 else 'were'}"
