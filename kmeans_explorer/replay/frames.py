"""A Run's steps as the frames of a film, for the rows that are drawn."""

from dataclasses import dataclass, field

import numpy as np

from kmeans_core import Floats, Ints, Run, Step, assign, predict
from kmeans_explorer.projection import Projection
from kmeans_explorer.replay import boundaries, narration
from kmeans_explorer.wording import counted

MOST_PICKS = 20
SHADES = 8
SHADE_KEYS = {"k-means++": "Chance of being drawn next", "farthest": "Distance from the centres"}


@dataclass(frozen=True)
class Frame:
    """`centres`, `paint`, `before`, `cells` and `sizes` are places in the Film's lists, which frames share."""

    kind: str
    sentence: str
    seconds: float  # how long it stays when playing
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
class Film:
    frames: list[Frame] = field(default_factory=list)
    centres: list[list[list[float]]] = field(default_factory=list)
    paints: list[str] = field(default_factory=list)
    cells: list[list[list[list[float]]]] = field(default_factory=list)
    sizes: list[list[int]] = field(default_factory=list)


class Camera:
    """Films runs through one view, for the `rows` of the matrix that are drawn."""

    def __init__(self, matrix: Floats, rows: Ints, view: Projection) -> None:
        self.rows, self.view = rows, view
        self.points = matrix if len(rows) == len(matrix) else matrix[rows]
        self.positions = view.scatter(self.points)
        # Digits beyond a deep zoom would only fill the payload. The quartiles keep an outlier from setting the scale.
        spreads = np.ptp(np.quantile(self.positions, [0.25, 0.75], axis=0), axis=0)
        self._decimals = 4 - int(np.floor(np.log10(spreads.min()))) if spreads.all() else None
        self._unit = np.where(view.axes.any(axis=0), np.linalg.norm(view.axes, axis=0), 1)

    def listed(self, positions: Floats) -> list[list[float]]:
        return (positions if self._decimals is None else positions.round(self._decimals)).tolist()

    def film(self, run: Run, most_steps: int) -> Film:
        film = Film(centres=[self.listed(self.view.apply(run.steps[0].centers))])
        film.frames.append(Frame("start", narration.opening(run), 0.7, placed=()))
        self._film_start(film, run)
        self._film_steps(film, run, shown_steps(run, most_steps))
        return film

    def _film_start(self, film: Film, run: Run) -> None:
        start = run.steps[0]
        counts = _evenly(list(range(1, run.k + 1)), MOST_PICKS)
        distance = np.full(len(self.rows), np.inf)
        for done, count in zip([0, *counts], counts, strict=False):
            new = start.clusters[done:count]
            key = SHADE_KEYS.get(run.settings.init, "") if count < run.k else ""
            if key:
                distance = np.minimum(distance, assign(self.points, start.centers[list(new)]).distances)
                # The chance goes with the squared distance; shading by its root keeps one outlier from paling the rest.
                film.paints.append(_paint(np.rint((SHADES - 1) * distance / (distance.max() or 1))))
            film.frames.append(
                Frame(
                    "start",
                    narration.pick(run, count),
                    min(0.9, 5 / len(counts)),
                    placed=start.clusters[:count],
                    marked=new,
                    paint=len(film.paints) - 1 if key else None,
                    shaded=bool(key),
                    aside=key,
                )
            )

    def _film_steps(self, film: Film, run: Run, shown: list[int]) -> None:
        sentences = narration.sentences(run)
        centers, aside = run.steps[0].centers, ""
        for count, (previous, index) in enumerate(zip([0, *shown], shown, strict=False)):
            step = run.steps[index]
            if not np.array_equal(step.centers, centers):
                centers = step.centers
                film.centres.append(self.listed(self.view.apply(centers)))
            if step.kind == "assign":
                labels = self._labels(run, step)
                film.paints.append(_paint(labels))
                film.sizes.append(np.rint(step.sizes).astype(int).tolist())
                aside = self._illusion(labels, centers, len(run.labels))
                if self.points.shape[1] == 2:
                    film.cells.append(self._cells(centers))
            follows_on = step.kind == "assign" and count > 0 and previous == index - 1
            film.frames.append(
                Frame(
                    step.kind,
                    sentences[index - 1],
                    # A long run gathers speed, and slows down for anything out of the ordinary.
                    max(0.15, 0.9 * 0.97**count) if step.kind in ("assign", "move") else 1.6,
                    centres=len(film.centres) - 1,
                    marked=step.clusters if step.kind in ("jump", "revive") else (),
                    paint=len(film.paints) - 1,
                    before=len(film.paints) - 2 if follows_on and step.moved and step is not run.steps[-1] else None,
                    cells=len(film.cells) - 1 if film.cells else None,
                    sizes=len(film.sizes) - 1,
                    estimated=step.rows < len(run.labels),
                    inertia=step.inertia,
                    figure=narration.figure(step.inertia),
                    aside=aside if step.kind == "assign" else "",
                )
            )

    def _labels(self, run: Run, step: Step) -> Ints:
        if step is run.steps[-1]:
            return run.labels[self.rows]
        # While it ran, a row midway between two centres went to the one that was picked first.
        order = np.array(run.steps[0].clusters)
        return order[predict(self.points, step.centers[order])]

    def _cells(self, centers: Floats) -> list[list[list[float]]]:
        polygons = boundaries.cells(centers, self.points)
        corners = iter(self.listed(self.view.apply(np.concatenate(polygons))))
        return [[next(corners) for _ in polygon] for polygon in polygons]

    def _illusion(self, labels: Ints, centers: Floats, all_rows: int) -> str:
        """How many rows a flat view makes look wrongly assigned."""
        if self.points.shape[1] <= 2:
            return ""
        rows, flat = self.positions / self._unit, self.view.apply(centers) / self._unit
        to_own, to_nearest = (np.linalg.norm(rows - flat[each], axis=1) for each in (labels, predict(rows, flat)))
        count = int((to_own > to_nearest * (1 + 1e-9)).sum())
        subject = counted(count, "row" if len(rows) == all_rows else "drawn row")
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


def chapters(films: list[Film]) -> list[dict[str, str | int]]:
    """The marks on the scrubber. Runs with the same k start in step, and only then go their own ways."""
    stories = [[frame.kind for frame in film.frames] for film in films]
    marks = [(0, "Start"), (stories[0].index("assign"), "Lloyd")]
    for kinds, whose in zip(stories, [""] if len(films) == 1 else [" (A)", " (B)"], strict=True):
        searched = [i for i, kind in enumerate(kinds) if kind in ("jump", "polish")]
        marks += [(i - 1, f"Local optimum{whose}") for i in searched[:1]]
        marks += [(i, f"{kinds[i].capitalize()}{whose}") for i in searched]
    marks.append((max(map(len, stories)) - 1, "End"))
    return [{"frame": frame, "label": label} for frame, label in marks]


def _evenly(items: list[int], limit: int) -> list[int]:
    return [items[round(place)] for place in np.linspace(0, len(items) - 1, min(limit, len(items)))]


def _paint(values: Ints | Floats) -> str:
    """One character for each row, counting from "0": JSON holds it, gzip shrinks it and JavaScript indexes it."""
    return (values.astype("<u2") + ord("0")).tobytes().decode("utf-16-le")
