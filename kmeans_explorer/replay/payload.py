"""Everything that the player shows, as gzipped JSON of a bounded size."""

import gzip
import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np

from kmeans_core import Run
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts import plain
from kmeans_explorer.features import LearnedDistance
from kmeans_explorer.projection import Projection, drawn_rows
from kmeans_explorer.replay import narration, scene
from kmeans_explorer.replay.comparison import agreement, best_matches
from kmeans_explorer.replay.drawn_rows import DrawnRows
from kmeans_explorer.replay.frames import Timeline, chapters, shown_steps, timeline_of, without_rounding_error
from kmeans_explorer.replay.working import working
from kmeans_explorer.wording import percent, shortened

MAX_BYTES = 4_800_000
MOST_ROWS = 20_000
MOST_STEPS = 600
MOST_CENTRES = 60_000  # over all the steps of one run
# Each step's labels are worked out again for the rows drawn. This many multiplications take about a second.
MOST_WORK = 2e10


def replay_payload(analysis: Analysis, view: Projection, rival: Run | None = None) -> bytes:
    """`rival` is another run on the same features, to be shown beside the analysis's own."""
    runs = [without_rounding_error(run) for run in (analysis.run, rival) if run]
    steps = min(MOST_STEPS, MOST_CENTRES // analysis.run.k)
    work_per_row = sum(min(steps, len(run.steps)) * run.k for run in runs) * (len(view.origin) + 50)
    rows = int(np.clip(MOST_WORK / work_per_row, 2_000, MOST_ROWS))
    while True:
        packed = gzip.compress(msgspec.json.encode(_replay(analysis, runs, view, rows, steps)), 3, mtime=0)
        if len(packed) <= MAX_BYTES:
            return packed
        rows, steps = rows // 2, steps * 3 // 4


def _replay(analysis: Analysis, runs: list[Run], view: Projection, most_rows: int, most_steps: int) -> dict[str, Any]:
    features = analysis.features
    drawn = DrawnRows(features, drawn_rows(analysis.run.labels, most_rows), view)
    timelines = [timeline_of(run, drawn, most_steps) for run in runs]
    looks = [(analysis.colours, analysis.names), *((_rival_colours(analysis, run), ()) for run in runs[1:])]
    inertias = [frame.inertia for timeline in timelines for frame in timeline.frames if frame.inertia is not None]
    margin = 0.08 * (max(inertias) - min(inertias) or max(inertias) or 1)
    centres = [np.reshape(timeline.centres, (-1, 2)) for timeline in timelines]
    rows = scene.rows(drawn)
    return {
        "digest": _digest(runs),
        "description": f"Rows coloured by cluster, on {' and '.join(filter(None, view.titles))}",
        "axes": scene.axes(view, np.vstack([drawn.positions, *centres]), bool(rows["labels"])),
        "rows": rows,
        "arrows": scene.arrows(features, view),
        "inertiaRange": [max(0, min(inertias) - margin), max(inertias) + margin],
        "runs": [
            _run(run, timeline, *look) | {"letter": "AB"[i] if len(runs) > 1 else ""}
            for i, (run, timeline, look) in enumerate(zip(runs, timelines, looks, strict=True))
        ],
        "chapters": chapters(timelines),
        "agreement": agreement(*runs) if len(runs) > 1 else "",
        "working": working(features, runs[0], timelines[0]) if len(runs) == 1 else None,
        "notes": [*_on_the_view(drawn), *_on_the_rows(drawn), *_on_the_steps(runs, most_steps)],
    }


def _run(run: Run, timeline: Timeline, colours: tuple[str, ...], names: tuple[str, ...]) -> dict[str, Any]:
    return vars(timeline) | {
        "title": narration.title(run),
        "colours": colours,
        "names": [plain(shortened(name, 36)) for name in names],
        "largest": max(map(max, timeline.sizes)),
    }


def _digest(runs: list[Run]) -> str:
    """By which the player knows the same runs in another view, and keeps its place."""
    return hashlib.sha256(b"".join(step.centers[:, 0].tobytes() for run in runs for step in run.steps)).hexdigest()


def _rival_colours(analysis: Analysis, rival: Run) -> tuple[str, ...]:
    return tuple(analysis.colours[cluster] for cluster in best_matches(analysis.run, rival)[0])


def _on_the_view(drawn: DrawnRows) -> Iterator[str]:
    view, columns = drawn.view, len(drawn.features.used)
    if view.variance and not drawn.is_whole:
        uses = f"Clustering uses all {columns:,} columns; this" if columns > 2 else "This"
        yield f"{uses} view shows {percent(sum(view.variance))} of the variance."
    elif columns > 2 and not view.variance:
        yield f"Clustering uses all {columns:,} columns; this view shows two of them."
    elif drawn.features.preparation.step(LearnedDistance) and not view.variance:
        yield "Distance is learned from the rows, so the nearest centre need not be the nearest on screen."
    yield from view.cautions


def _on_the_rows(drawn: DrawnRows) -> Iterator[str]:
    features, clustered = drawn.features, len(drawn.features.rows)
    if left_out := features.table.rows - clustered:
        verb = "is" if left_out == 1 else "are"
        yield f"{left_out:,} of the table's {features.table.rows:,} rows {verb} left out of the clustering."
    if drawn.is_sample:
        yield f"A sample of {len(drawn.rows):,} of the {clustered:,} rows is drawn; the figures are the run's own."
    if drawn.is_spread:
        yield "Rows are spread up and down only so that they can be seen."
    if features.weights is not None:
        yield "A larger dot has more weight."
    elif drawn.spots.max() + 1 < len(drawn.rows):
        yield "A larger dot is several rows that coincide."


def _on_the_steps(runs: list[Run], most_steps: int) -> Iterator[str]:
    shown, steps = sum(len(shown_steps(run, most_steps)) for run in runs), sum(len(run.steps) - 1 for run in runs)
    if shown < steps:
        yield f"Only {shown:,} of the {steps:,} steps are shown."
