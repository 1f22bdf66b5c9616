"""A Run's steps as the frames of an animation, for the rows that are drawn."""

from dataclasses import dataclass, field, replace

import numpy as np

from kmeans_core import Floats, Ints, Run, Step, assign, predict
from kmeans_explorer.replay import narration
from kmeans_explorer.replay.drawn_rows import DrawnRows
from kmeans_explorer.wording import counted

MOST_PICKS = 20
SHADES = 8
SHADE_KEYS = {"k-means++": "Chance of being drawn next", "farthest": "Distance from the centres"}
ROUNDING = 1e-13  # of a coordinate's size: what adding up many equal values can leave between them and their mean


@dataclass(frozen=True)
class Frame:
    """`centres`, `paint`, `before`, `cells` and `sizes` are places in the Timeline's lists, which frames share."""

    kind: str
    sentence: str
    seconds: float  # how long it stays when playing
    step: int = 0  # its place in the run's steps
    iteration: float | None = None  # a move lies halfway to the next
    centres: int = 0
    placed: tuple[int, ...] | None = None  # the centres in place so far; None is all
    marked: tuple[int, ...] = ()  # the centres that this frame is about
    paint: int | None = None
    shaded: bool = False  # the paint holds shades, not clusters
    before: int | None = None  # rows whose paint differs from this one have just changed cluster
    cells: int | None = None
    sizes: int | None = None
    estimated: bool = False
    inertia: float | None = None
    figure: str = ""
    aside: str = ""


@dataclass
class Timeline:
    frames: list[Frame] = field(default_factory=list)
    centres: list[list[list[float]]] = field(default_factory=list)
    paints: list[str] = field(default_factory=list)
    cells: list[list[list[list[float]]]] = field(default_factory=list)
    sizes: list[list[int]] = field(default_factory=list)


def timeline_of(run: Run, drawn: DrawnRows, most_steps: int) -> Timeline:
    timeline = Timeline(centres=[drawn.rounded(drawn.view.apply(run.steps[0].centers))])
    timeline.frames.append(Frame("start", narration.opening(run), 0.7, placed=()))
    _add_seeding(timeline, run, drawn)
    _add_steps(timeline, run, drawn, shown_steps(run, most_steps))
    return timeline


def without_rounding_error(run: Run) -> Run:
    """Where every row lies on its centre, the inertia is 0 and not 6e-28."""
    noise = float(run.weights @ np.square(ROUNDING * run.centers).sum(axis=1))
    if run.inertia > noise:
        return run
    steps = tuple(step if step.inertia > noise else replace(step, inertia=0.0) for step in run.steps)
    return replace(run, steps=steps, inertia=0.0)


def labels_at(run: Run, step: Step, points: Floats, rows: Ints) -> Ints:
    """At an assignment, for the `points` that are these `rows` of the matrix."""
    if step is run.steps[-1]:
        return run.labels[rows]
    # While it ran, a row midway between two centres went to the one that was picked first.
    order = np.array(run.steps[0].clusters)
    return order[predict(points, step.centers[order])]


def _add_seeding(timeline: Timeline, run: Run, drawn: DrawnRows) -> None:
    start = run.steps[0]
    counts = _evenly(list(range(1, run.k + 1)), MOST_PICKS)
    distance = np.full(len(drawn.rows), np.inf)
    for done, count in zip([0, *counts], counts, strict=False):
        new = start.clusters[done:count]
        key = SHADE_KEYS.get(run.settings.init, "") if count < run.k else ""
        if key:
            distance = np.minimum(distance, assign(drawn.points, start.centers[list(new)]).distances)
            # The chance goes with the squared distance; shading by its root keeps one outlier from paling the rest.
            timeline.paints.append(_paint(np.rint((SHADES - 1) * distance / (distance.max() or 1))))
        timeline.frames.append(
            Frame(
                "start",
                narration.pick(run, count),
                min(0.9, 5 / len(counts)),
                placed=start.clusters[:count],
                marked=new,
                paint=len(timeline.paints) - 1 if key else None,
                shaded=bool(key),
                aside=key,
            )
        )


def _add_steps(timeline: Timeline, run: Run, drawn: DrawnRows, shown: list[int]) -> None:
    sentences = narration.sentences(run)
    moves_so_far = np.cumsum([step.kind == "move" for step in run.steps]).tolist()
    centers, aside = run.steps[0].centers, ""
    for count, (previous, index) in enumerate(zip([0, *shown], shown, strict=False)):
        step = run.steps[index]
        if not np.array_equal(step.centers, centers):
            centers = step.centers
            timeline.centres.append(drawn.rounded(drawn.view.apply(centers)))
        if step.kind == "assign":
            labels = labels_at(run, step, drawn.points, drawn.rows)
            timeline.paints.append(_paint(labels))
            timeline.sizes.append(np.rint(step.sizes).astype(int).tolist())
            aside = _illusion(drawn, labels, centers)
            timeline.cells.append(drawn.cells(centers))
        follows_on = step.kind == "assign" and count > 0 and previous == index - 1
        timeline.frames.append(
            Frame(
                step.kind,
                sentences[index - 1],
                # A long run gathers speed, and slows down for anything out of the ordinary.
                max(0.15, 0.9 * 0.97**count) if step.kind in ("assign", "move") else 1.6,
                step=index,
                iteration=moves_so_far[index] + (0.5 if step.kind in ("move", "revive") else 1),
                centres=len(timeline.centres) - 1,
                marked=step.clusters if step.kind in ("jump", "revive") else (),
                paint=len(timeline.paints) - 1,
                before=len(timeline.paints) - 2 if follows_on and step.moved and step is not run.steps[-1] else None,
                cells=len(timeline.cells) - 1,
                sizes=len(timeline.sizes) - 1,
                estimated=step.rows < len(run.labels),
                inertia=step.inertia,
                figure=narration.figure(step.inertia),
                aside=aside if step.kind == "assign" else "",
            )
        )


def _illusion(drawn: DrawnRows, labels: Ints, centers: Floats) -> str:
    count = drawn.seemingly_misplaced(labels, centers)
    subject = counted(count, "drawn row" if drawn.is_sample else "row")
    return f"{subject} {'looks' if count == 1 else 'look'} nearer another centre in this view only" if count else ""


def shown_steps(run: Run, limit: int) -> list[int]:
    """Places in `run.steps`, after the start. A long run keeps its opening, its jumps and an even spread between."""
    if len(run.steps) - 1 <= limit:
        return list(range(1, len(run.steps)))
    events = [i for i, step in enumerate(run.steps) if step.kind in ("jump", "revive", "polish")]
    around_events = [i + offset for i in _evenly(events, limit // 8) for offset in (-1, 0, 1)]
    kept = {*range(1, limit // 4 + 1), *around_events, len(run.steps) - 1}
    assignments = [i for i, step in enumerate(run.steps) if step.kind == "assign" and i not in kept]
    return sorted({*kept, *_evenly(assignments, limit - len(kept))})


def chapters(timelines: list[Timeline]) -> list[dict[str, str | int]]:
    """The marks on the scrubber. Runs with the same k start in step, and only then go their own ways."""
    kinds_by_run = [[frame.kind for frame in timeline.frames] for timeline in timelines]
    marks = [(0, "Start"), (kinds_by_run[0].index("assign"), "Lloyd")]
    for kinds, whose in zip(kinds_by_run, [""] if len(timelines) == 1 else [" (A)", " (B)"], strict=True):
        searched = [i for i, kind in enumerate(kinds) if kind in ("jump", "polish")]
        marks += [(i - 1, f"Local optimum{whose}") for i in searched[:1]]
        marks += [(i, f"{kinds[i].capitalize()}{whose}") for i in searched]
    marks.append((max(map(len, kinds_by_run)) - 1, "End"))
    return [{"frame": frame, "label": label} for frame, label in marks]


def _evenly(items: list[int], limit: int) -> list[int]:
    return [items[round(place)] for place in np.linspace(0, len(items) - 1, min(limit, len(items)))]


def _paint(values: Ints | Floats) -> str:
    """One character for each row, counting from "0": JSON holds it, gzip shrinks it and JavaScript indexes it."""
    return (values.astype("<u2") + ord("0")).tobytes().decode("utf-16-le")
