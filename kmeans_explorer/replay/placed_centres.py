"""Starting centres that a person is placing, by clicks, by picking rows or by typing."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self

import numpy as np
from msgspec import Struct

from kmeans_core import Floats
from kmeans_explorer.errors import InputError
from kmeans_explorer.features import LARGEST_COORDINATE, Features, RowScaler
from kmeans_explorer.palette import cluster_colour
from kmeans_explorer.projection import Projection, row_names
from kmeans_explorer.replay.scene import strongest_coordinates
from kmeans_explorer.wording import quoted, shortened

MOST_CENTRES = 100
MOST_TYPED_COLUMNS = 12
MOST_SUGGESTED_ROWS = 200
DIGITS = 12


class CentreEdit(Struct):
    """What the browser says of one centre. With nothing but its id, the centre stays as it is."""

    id: int
    row: int | None = None  # of the table
    name: str | None = None  # a row's identifier or number, as typed
    position: tuple[float, float] | None = None
    values: dict[int, float] = {}  # by coordinate, in its own units


@dataclass(frozen=True, eq=False)
class PlacedCentres:
    """In the columns' own units, so that they outlast a change of view or of scaling."""

    coordinates: tuple[str, ...]
    values: dict[int, Floats]  # by id, in the centres' order
    revision: int = 0  # the browser's count of its edits, by which it knows a late answer
    problem: str = ""  # with the last edit

    @classmethod
    def at(cls, features: Features, points: Floats) -> Self:
        values = _in_own_units(features, points) if len(points) else ()
        return cls(features.names, dict(enumerate(values)))

    def points(self, features: Features) -> Floats:
        """(k, d) in the clustered space."""
        if not self.values:
            return np.empty((0, features.matrix.shape[1]))
        return _in_clustered_space(features, np.array(list(self.values.values())))

    def edited(self, features: Features, view: Projection, edits: list[CentreEdit], revision: int) -> Self:
        """`edits` has an entry for each centre that stays."""
        values, problem = {}, ""
        for edit in edits[: max(MOST_CENTRES, len(self.values))]:
            try:
                values[edit.id] = self._after(edit, features, view)
            except InputError as error:
                problem = str(error)
                if edit.id in self.values:
                    values[edit.id] = self.values[edit.id]
        return replace(self, values=values, revision=revision, problem=problem)

    def shown(self, features: Features, view: Projection) -> dict[str, Any]:
        """For the browser."""
        numbers = [at for at in strongest_coordinates(features, view) if features.coordinates[at].category is None]
        typed = sorted(numbers[:MOST_TYPED_COLUMNS])
        positions = view.apply(self.points(features)).tolist()
        few_rows = np.arange(len(features.rows) if len(features.rows) <= MOST_SUGGESTED_ROWS else 0)
        return {
            "revision": self.revision,
            "problem": self.problem,
            "columns": [{"place": at, "name": shortened(features.names[at], 18)} for at in typed],
            "centres": [
                {"id": key, "position": position, "values": [*map(_written, values[typed])]}
                for (key, values), position in zip(self.values.items(), positions, strict=True)
            ],
            "colours": [cluster_colour(slot) for slot in range(max(MOST_CENTRES, len(self.values)))],
            "rowNames": row_names(features, few_rows),
        }

    def _after(self, edit: CentreEdit, features: Features, view: Projection) -> Floats:
        """In the directions that the view hides, a new centre is average and a moved one stays where it was."""
        to_original, from_original = partial(_in_own_units, features), partial(_in_clustered_space, features)
        row = edit.row if edit.name is None else _row_called(features, edit.name)
        if row is not None:
            values = to_original(features.matrix[[_place_of(features, row)]])
        else:
            values = np.array([self.values[edit.id]]) if edit.id in self.values else to_original(view.origin[None])
        if edit.position:
            values = to_original(view.move(from_original(values), np.array([edit.position])))
        values[0, list(edit.values)] = list(edit.values.values())
        if not np.abs(from_original(values)).max() <= LARGEST_COORDINATE:
            raise InputError("No distance can be worked out from a centre with those values.")
        return values[0]


def _in_clustered_space(features: Features, values: Floats) -> Floats:
    """Where rows are compared by their pattern, a centre is a mean of patterns, and is not scaled like a row."""
    steps = tuple(step for step in features.preparation.steps if not isinstance(step, RowScaler))
    with np.errstate(all="ignore"):  # an edit that leads to no finite point is refused
        return replace(features.preparation, steps=steps).from_original(values)


def _in_own_units(features: Features, points: Floats) -> Floats:
    """Without the rounding error of the way back, which could break a tie otherwise than the textbook does."""
    values = features.preparation.to_original(np.vstack([points, features.matrix[[0, -1]]]))
    sizes = np.abs(values).max(axis=0)
    decimals = (DIGITS - np.log10(np.where(sizes > 0, sizes, 1))).astype(int).tolist()
    return np.array([list(map(round, row, decimals)) for row in values[: len(points)].tolist()]) + 0.0


def _written(value: float) -> str:
    return f"{value:.0f}" if 1e5 <= abs(value) < 1e15 else f"{value:.6g}"


def _row_called(features: Features, name: str) -> int:
    wanted = name.strip().casefold()
    if features.identifier:
        names = (cell.strip().casefold() for cell in features.table.column(features.identifier).text())
        if (row := next((row for row, each in enumerate(names) if each == wanted), None)) is not None:
            return row
    number = wanted.removeprefix("row").strip().replace(",", "")
    if not (number.isdecimal() and 1 <= float(number) <= features.table.rows):
        raise InputError(f"There is no row {quoted(name)}.")
    return int(number) - 1


def _place_of(features: Features, row: int) -> int:
    """A table row's place in the matrix."""
    if not len(found := np.flatnonzero(features.rows == row)):
        raise InputError(f"Row {row + 1:,} is left out of the clustering.")
    return int(found[0])
