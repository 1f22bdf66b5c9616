"""The arithmetic of each step on a small table, as a student would set it out."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmeans_core import Floats, Ints, Run, Step, squared_distances
from kmeans_explorer.features import Features, Globe, LearnedDistance
from kmeans_explorer.projection import row_names
from kmeans_explorer.replay.frames import Timeline, labels_at
from kmeans_explorer.tables import table_of_frame, write_table
from kmeans_explorer.wording import shortened

MOST_ROWS, MOST_COLUMNS, MOST_CLUSTERS = 30, 6, 8
MOST_TERMS = 6  # a longer sum is given as its total
CENTRE_TITLES = {"start": "Starting centres", "move": "New means"}


def is_small(features: Features) -> bool:
    rows, width = features.matrix.shape
    return rows <= MOST_ROWS and width <= MOST_COLUMNS


def working(features: Features, run: Run, timeline: Timeline) -> dict[str, Any] | None:
    """A sheet for each frame, and all of them as CSV. None if there is too much to set out."""
    if not is_small(features) or run.k > MOST_CLUSTERS:
        return None
    calculation = Calculation(features, run)
    sheets, assignment = [], None
    for frame in timeline.frames:
        step = run.steps[frame.step]
        assignment = step if step.kind == "assign" else assignment
        sheets.append(calculation.sheet(step, assignment, frame.placed))
    return {
        "columns": [shortened(name, 14) for name in calculation.columns],
        "names": [shortened(name, 16) for name in calculation.names],
        "values": _written(calculation.values),
        "squaresTitle": "Weight × nearest²" if calculation.is_weighted else "Nearest²",
        "sheets": sheets,
        "csv": calculation.csv(),
    }


class Calculation:
    def __init__(self, features: Features, run: Run) -> None:
        self.run, self.X, self.is_weighted = run, features.matrix, features.weights is not None
        self.weights = np.ones(len(self.X)) if features.weights is None else features.weights
        self.names = row_names(features, np.arange(len(self.X)))
        is_mixed = features.preparation.step(LearnedDistance) or features.preparation.step(Globe)
        columns = [f"Axis {at + 1}" for at in range(self.X.shape[1])] if is_mixed else features.names
        self.columns = [*columns, *["Weight"] * self.is_weighted]
        self.values = np.column_stack([self.X, self.weights]) if self.is_weighted else self.X

    def sheet(self, step: Step, assignment: Step | None, placed: tuple[int, ...] | None) -> dict[str, Any]:
        """The distances are those of the latest `assignment`, from which a move's means follow."""
        centres = _written(step.centers)
        if placed is not None:
            centres = [centre if cluster in placed else [] for cluster, centre in enumerate(centres)]
        sheet = {"title": CENTRE_TITLES.get(step.kind, "Centres"), "centres": centres}
        if assignment is None:
            return sheet
        labels, distances, squares = self._assigned(assignment)
        if step.kind == "move":
            sheet["centres"] = [self._means(labels == cluster, step.centers[cluster]) for cluster in range(self.run.k)]
        return sheet | {
            "distances": _written(distances, trim=False),
            "nearest": labels.tolist(),
            "squares": _written(squares[None], trim=False)[0],
            "inertia": _inertia(assignment),
            "after": "" if step is assignment else f"Inertia is then {_inertia(step)}.",
        }

    def csv(self) -> str:
        import pandas as pd  # slow to import, and only a small table's replay needs it

        to_centres = [f"Distance to centre {cluster + 1}" for cluster in range(self.run.k)]
        header = ["Iteration", "Step", "Name", *self.columns, *to_centres, "Cluster", "Inertia"]
        lines, iteration = [], 1
        for step in self.run.steps:
            lines += [[0 if step.kind == "start" else iteration, step.kind, *line] for line in self._lines(step)]
            iteration += step.kind == "move"
        cells = [[f"{cell:.10g}" if isinstance(cell, float) else str(cell) for cell in line] for line in lines]
        sink = io.BytesIO()
        write_table(table_of_frame(pd.DataFrame(cells, columns=header), "working"), {}, "csv", sink)
        return sink.getvalue().decode()

    def _lines(self, step: Step) -> list[list[Any]]:
        """Rows for an assignment and centres for any other step, then the inertia."""
        no_distances = [""] * self.run.k
        total = ["Total", *[""] * len(self.columns), *no_distances, "", step.inertia]
        if step.kind == "assign":
            labels, distances, squares = self._assigned(step)
            rows = zip(self.names, self.values, distances, labels, squares, strict=True)
            return [*([name, *values, *to, label + 1, square] for name, values, to, label, square in rows), total]
        gap = [""] * self.is_weighted + no_distances
        centres = [[f"Centre {number}", *center, *gap, number, ""] for number, center in enumerate(step.centers, 1)]
        return centres if step.kind == "start" else [*centres, total]

    def _assigned(self, step: Step) -> tuple[Ints, Floats, Floats]:
        """Each row's cluster, its distances to all centres, and its part of the inertia."""
        rows = np.arange(len(self.X))
        labels, squared = labels_at(self.run, step, self.X, rows), squared_distances(self.X, step.centers)
        return labels, np.sqrt(squared), self.weights * squared[rows, labels]

    def _means(self, members: NDArray[np.bool_], center: Floats) -> list[str]:
        """Such as "(2 + 1) / 2 = 1.5", for each column."""
        (means,), rows, weights = _written(center[None]), self.X[members], self.weights[members]
        if len(rows) < 2:
            return means
        if self.is_weighted or len(rows) > MOST_TERMS:
            (sums,) = _written((weights @ rows)[None])
        else:
            sums = [f"({' + '.join(terms)})".replace("+ −", "− ") for terms in _written(rows.T)]
        return [f"{total} / {weights.sum():g} = {mean}" for total, mean in zip(sums, means, strict=True)]


def _inertia(step: Step) -> str:
    return _written(np.array([[step.inertia]]))[0][0]


def _written(values: Floats, trim: bool = True) -> list[list[str]]:
    """To two decimals, as textbooks do, or to more for small values."""
    largest = np.abs(values).max()
    decimals = 2 - int(np.floor(np.log10(largest))) if 1e-9 < largest < 1 else 2

    def written(value: float) -> str:
        text = f"{round(value, decimals) + 0.0:.{decimals}f}".replace("-", "−")
        return text.rstrip("0").rstrip(".") if trim else text

    return [list(map(written, row)) for row in values.tolist()]
