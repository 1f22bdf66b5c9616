"""Everything that the player shows, as gzipped JSON of a bounded size."""

import gzip
import hashlib
from typing import Any

import msgspec
import numpy as np

from kmeans_core import Run
from kmeans_core.metrics import match_clusters, shared_rows
from kmeans_explorer.analysis import Analysis
from kmeans_explorer.charts.theme import plain
from kmeans_explorer.projection import Projection, drawn_rows
from kmeans_explorer.replay import narration, scene
from kmeans_explorer.replay.frames import Camera, Film, chapters, shown_steps
from kmeans_explorer.wording import percent, shortened

MAX_BYTES = 4_800_000
MOST_ROWS = 20_000
MOST_STEPS = 600
MOST_CENTRES = 60_000  # over all the steps of one run
# Each step's labels are worked out again for the rows drawn. This many multiplications take about a second.
MOST_WORK = 2e10


def replay_payload(analysis: Analysis, view: Projection, rival: Run | None = None) -> bytes:
    """`rival` is another run on the same features, to be shown beside the analysis's own."""
    runs = [analysis.run] if rival is None else [analysis.run, rival]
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
    camera = Camera(features.matrix, drawn_rows(analysis.run.labels, most_rows), view)
    films = [camera.film(run, most_steps) for run in runs]
    looks = [(analysis.colours, analysis.names), *((_rival_colours(analysis, run), ()) for run in runs[1:])]
    inertias = [frame.inertia for film in films for frame in film.frames if frame.inertia is not None]
    margin = 0.08 * (max(inertias) - min(inertias) or max(inertias) or 1)
    centres = [np.reshape(film.centres, (-1, 2)) for film in films]
    return {
        # The same story through another view keeps its place in the player.
        "story": hashlib.sha256(
            b"".join(step.centers[:, 0].tobytes() for run in runs for step in run.steps)
        ).hexdigest(),
        "description": f"Rows coloured by cluster, on {' and '.join(filter(None, view.titles))}",
        "axes": scene.axes(view, np.vstack([camera.positions, *centres])),
        "rows": scene.rows(analysis, camera),
        "arrows": scene.arrows(features, view),
        "inertiaRange": [max(0, min(inertias) - margin), max(inertias) + margin],
        "runs": [
            _run(run, film, *look) | {"letter": "AB"[i] if len(runs) > 1 else ""}
            for i, (run, film, look) in enumerate(zip(runs, films, looks, strict=True))
        ],
        "chapters": chapters(films),
        "agreement": agreement(*runs) if len(runs) > 1 else "",
        "notes": _notes(runs, camera, most_steps),
    }


def _run(run: Run, film: Film, colours: tuple[str, ...], names: tuple[str, ...]) -> dict[str, Any]:
    return vars(film) | {
        "title": narration.title(run),
        "colours": colours,
        "names": [plain(shortened(name, 36)) for name in names],
        "largest": max(map(max, film.sizes)),
    }


def _rival_colours(analysis: Analysis, rival: Run) -> tuple[str, ...]:
    """Each cluster takes the colour of the one that it shares most rows with."""
    matches = match_clusters(analysis.run.labels, rival.labels)
    spare = iter(sorted({*range(rival.k)} - {*matches.values()}))
    return tuple(
        analysis.colours[matches[cluster] if cluster in matches else next(spare)] for cluster in range(rival.k)
    )


def agreement(a: Run, b: Run) -> str:
    shared = shared_rows(a.labels, b.labels)
    same = sum(shared[ours, theirs] for theirs, ours in match_clusters(a.labels, b.labels).items()) / len(a.labels)
    result = f"Final inertia: {narration.figure(a.inertia)} for A and {narration.figure(b.inertia)} for B"
    if same == 1:
        return f"{result}. They find the same clusters."
    gap = percent(1 - min(a.inertia, b.inertia) / (max(a.inertia, b.inertia) or 1))
    lower = "" if a.inertia == b.inertia else f" ({'A' if a.inertia < b.inertia else 'B'} is {gap} lower)"
    return f"{result}{lower}. They agree on {percent(same)} of the rows."


def _notes(runs: list[Run], camera: Camera, most_steps: int) -> list[str]:
    """What the picture leaves out."""
    view, notes = camera.view, []
    if (columns := len(view.origin)) > 2:
        shows = f"{percent(sum(view.variance))} of their variance" if view.variance else "two of them"
        notes.append(f"Clustering uses all {columns:,} columns; this view shows {shows}.")
    if view.is_strip:
        notes.append("Rows are spread up and down only so that they can be seen.")
    if len(camera.rows) < (rows := len(runs[0].labels)):
        notes.append(f"A sample of {len(camera.rows):,} of the {rows:,} rows is drawn; the figures are the run's own.")
    shown, steps = sum(len(shown_steps(run, most_steps)) for run in runs), sum(len(run.steps) - 1 for run in runs)
    if shown < steps:
        notes.append(f"Only {shown:,} of the {steps:,} steps are shown.")
    return notes
