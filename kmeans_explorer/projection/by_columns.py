"""One or two of the table's own columns as the axes, in their own units, whatever preparation has made of them."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from kmeans_core import Floats, Ints
from kmeans_explorer.features import (
    AnswerColumn,
    Capping,
    CategoryColumn,
    Features,
    Globe,
    LearnedDistance,
    Logarithm,
    RowScaler,
)
from kmeans_explorer.projection.view import Projection, Ticks, mean_row
from kmeans_explorer.wording import listed, shortened

MOST_CATEGORIES = 12
MOST_TICKS = 9
ROW_UNITS = {"share": "share of its row", "shape": "standardised in its row", "direction": "in a row of length 1"}


class Axis(NamedTuple):
    direction: Floats  # (d,)
    shift: float
    title: str
    ticks: Ticks | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class ReducedColumnsView(Projection):
    """The matrix of a wide table keeps only part of each column, so the rows are drawn from the table itself."""

    columns: tuple[str, ...]

    def row_positions(self, features: Features, rows: Ints) -> Floats:
        positions = super().row_positions(features, rows)
        for axis, name in enumerate(self.columns):
            if len(places := _places(features, name)) == 1:
                values = _logged(features, places[0], features.original(name)[rows, 0])
                positions[:, axis] = np.where(np.isnan(values), positions[:, axis], values)
        return positions


def drawable_columns(features: Features) -> tuple[str, ...]:
    """The used columns that can be an axis."""
    if features.preparation.step(Globe):
        return ()
    return tuple(
        column.name
        for column in features.preparation.encoding.columns
        if not isinstance(column, CategoryColumn) or len(column.categories) <= MOST_CATEGORIES
    )


def column_view(features: Features, *names: str) -> Projection:
    """Two of the drawable columns, or one as a strip."""
    origin = mean_row(features)
    x, y, *_ = *(_axis(features, name, origin) for name in names), Axis(np.zeros(len(origin)), 0, "")
    view = Projection(
        origin=origin,
        axes=np.column_stack([x.direction, y.direction]),
        shift=np.array([x.shift, y.shift]),
        titles=(x.title, y.title),
        ticks=(x.ticks, y.ticks),
        is_strip=len(names) == 1,
        is_to_scale=all(len(_places(features, name)) <= 2 for name in names),
    )
    learned = features.preparation.step(LearnedDistance)
    if learned and learned.reduces:
        return ReducedColumnsView(**vars(view), columns=names)
    return replace(view, cautions=_cautions(features, names, view))


def _places(features: Features, name: str) -> list[int]:
    return [at for at, coordinate in enumerate(features.coordinates) if coordinate.source == name]


def _axis(features: Features, name: str, origin: Floats) -> Axis:
    places, preparation = _places(features, name), features.preparation
    directions, means = map(np.array, zip(*(_reading(features, at, origin) for at in places), strict=True))
    if categories := [shortened(each) for at in places if (each := features.coordinates[at].category) is not None]:
        # Evenly about zero, so that a move along the axis leaves the categories' shares adding up to 1.
        positions = np.arange(len(places)) - (len(places) - 1) / 2
        return Axis(positions @ directions, positions @ means, name, Ticks(positions.tolist(), categories))

    logs, by_row = preparation.step(Logarithm), preparation.step(RowScaler)
    remarks, ticks = [ROW_UNITS[by_row.method]] if by_row else [], None
    if logs and places[0] in logs.columns:
        drawn = (features.matrix @ directions[0]) + (means[0] - origin @ directions[0])
        remarks, ticks = [*remarks, "log scale"], _log_ticks(features, places[0], drawn.min(), drawn.max())
    elif not by_row:
        ticks = _answer_ticks(features, name)
    return Axis(directions[0], means[0], f"{name} ({', '.join(remarks)})" if remarks else name, ticks)


def _reading(features: Features, place: int, origin: Floats) -> tuple[Floats, float]:
    """How to read one coordinate, or its logarithm, off a point: a direction, and the value at the origin."""
    preparation = features.preparation
    linear = replace(preparation, steps=tuple(step for step in preparation.steps if not isinstance(step, Logarithm)))
    learned = preparation.step(LearnedDistance)
    along = learned.unmixing[:, place] if learned else (np.arange(len(origin)) == place).astype(float)
    one_unit_on = origin + along / (along @ along or 1)
    at_origin, further = linear.to_original(np.array([origin, one_unit_on]))[:, place]
    return along * (further - at_origin), at_origin


def _logged(features: Features, place: int, values: Floats) -> Floats:
    """The positions of one coordinate's values."""
    log = _logarithm_of(features, place)
    return log.transform(np.array(values)[:, None])[:, 0] if log else values


def _logarithm_of(features: Features, place: int) -> Logarithm | None:
    """The step's part for one coordinate."""
    logs = features.preparation.step(Logarithm)
    if not logs or place not in logs.columns:
        return None
    at = logs.columns.index(place)
    return Logarithm((0,), (logs.names[at],), (logs.units[at],))


def _answer_ticks(features: Features, name: str) -> Ticks | None:
    column = features.preparation.encoding.columns[features.used.index(name)]
    if not isinstance(column, AnswerColumn):
        return None
    return Ticks(list(column.scores), list(map(shortened, column.categories)))


def _log_ticks(features: Features, place: int, low: float, high: float) -> Ticks:
    """Round values, the roundest first, as many as fit without crowding."""
    log = _logarithm_of(features, place)
    assert log
    room = (high - low) / MOST_TICKS
    largest = np.abs(log.undo(np.array([[low], [high]]))).max() or 1
    top = int(np.log10(largest)) + 1
    powers = range(top, min(top, int(np.log10(log.units[0]))) - 2, -1)
    sizes = [float(f"{digit}e{power}") for digit in (1, 5, 2, 3, 7, 4, 1.5) for power in powers]
    values = np.array([0, *(sign * size for size in sizes for sign in (1, -1))])
    kept: dict[float, str] = {}
    for value, position in zip(values.tolist(), _logged(features, place, values).tolist(), strict=True):
        if low - room <= position <= high + room and all(abs(position - other) > room for other in kept):
            kept[position] = f"{value:,.10g}"
    return Ticks(sorted(kept), [kept[position] for position in sorted(kept)])


def _cautions(features: Features, names: tuple[str, ...], view: Projection) -> tuple[str, ...]:
    cautions = []
    if capped := [shortened(name) for name in names if _is_capped(features, name)]:
        cautions.append(f"The farthest values of {listed(capped)} were capped, and are drawn at the cap.")
    if not view.is_to_scale:
        cautions.append("A centre of several categories is drawn at their average place.")
    return tuple(cautions)


def _is_capped(features: Features, name: str) -> bool:
    capping, learned = features.preparation.step(Capping), features.preparation.step(LearnedDistance)
    place = _places(features, name)[0]
    if not capping or not capping.capped or place not in capping.columns:
        return False
    cap = capping.caps[capping.columns.index(place)]
    values = features.matrix @ learned.unmixing[:, place] if learned else features.matrix[:, place]
    emphasis = dict(features.recipe.emphasis).get(name, 1) ** 0.5
    return bool(np.isclose([values.min(), values.max()], [cap.low * emphasis, cap.high * emphasis]).any())
