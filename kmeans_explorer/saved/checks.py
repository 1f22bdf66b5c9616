"""Whether a model's fields fit each other. Each field's own type and range were checked as it was decoded."""

from collections.abc import Iterator, Sized
from typing import get_args

import numpy as np

from kmeans_core import MAX_K
from kmeans_explorer.features import (
    LARGEST_COORDINATE,
    AnyStep,
    Capping,
    CategoryScaler,
    Emphasis,
    Encoding,
    GapFilling,
    Globe,
    Grouping,
    LearnedDistance,
    Logarithm,
    Preparation,
    RowScaler,
    Scaler,
)
from kmeans_explorer.saved.fields import Model


def first_fault(model: Model) -> str | None:
    """Each check may rely on all those before it."""
    checks = (_order_faults(model.preparation), _step_faults(model.preparation), _cluster_faults(model))
    return next((fault for faults in checks for fault in faults), None)


def _order_faults(preparation: Preparation) -> Iterator[str]:
    kinds = [type(step) for step in preparation.steps]
    if kinds != [kind for kind in get_args(AnyStep) if kind in kinds]:
        yield "preparation.steps should hold each step at most once, in their usual order"
    if Encoding not in kinds or GapFilling not in kinds:
        yield "preparation.steps should hold the steps encode and gaps"
    if Globe in kinds[:-1]:
        yield "no step should follow globe in preparation.steps"
    grouping = preparation.step(Grouping)
    if preparation.recipe.group_by != (grouping.key if grouping else None):
        yield "preparation.recipe.group_by should be the key of the step group"


def _step_faults(preparation: Preparation) -> Iterator[str]:
    width = len(preparation.encoding.coordinates)
    for step in preparation.steps:
        yield from (f"in the step {step.__struct_config__.tag}, {fault}" for fault in _faults_in(step, width))


def _faults_in(step: AnyStep, width: int) -> Iterator[str]:
    """`width` is the number of coordinates."""
    match step:
        case Encoding() if len(set(step.used)) < len(step.used):
            yield "columns should name each column once"
        case GapFilling():
            if len(step.fills) != width:
                yield "fills should hold a value for each coordinate"
            if step.to_size:
                yield from _place_faults("to_size", step.to_size, width)
        case Globe() if width != 2:
            yield "there should be two coordinates to turn into a place"
        case RowScaler():
            yield from _column_faults(step.columns, width)
        case Logarithm():
            yield from _column_faults(step.columns, width, names=step.names, units=step.units)
        case Scaler():
            yield from _column_faults(step.columns, width, offsets=step.offsets, scales=step.scales)
            if step.method == "none":
                yield "method should name a scaling"
        case CategoryScaler():
            yield from _column_faults(step.columns, width, scales=step.scales)
        case Capping():
            yield from _column_faults(step.columns, width, caps=step.caps)
            if not all(cap.extreme_below <= cap.low < cap.high <= cap.extreme_above for cap in step.caps):
                yield "each of caps should rise from extreme_below through low and high to extreme_above"
        case Emphasis():
            yield from _column_faults(step.columns, width, names=step.names, factors=step.factors)
        case LearnedDistance():
            yield from _column_faults(step.columns, width, map=step.map)
            if sorted(step.columns + step.others) != list(range(width)):
                yield "columns and others should hold each coordinate once between them"
            if len({len(row) for row in step.map}) > 1 or not 0 < len(step.map[0]) <= len(step.map):
                yield "the rows of map should have one length, from 1 to the number of columns"


def _column_faults(columns: tuple[int, ...], width: int, **for_each_column: Sized) -> Iterator[str]:
    yield from _place_faults("columns", columns, width)
    for field, values in for_each_column.items():
        if len(values) != len(columns):
            yield f"{field} and columns should be equally long"


def _place_faults(field: str, places: tuple[int, ...], width: int) -> Iterator[str]:
    if not places or len(set(places)) < len(places) or not all(0 <= at < width for at in places):
        yield f"{field} should hold different places from 0 to {width - 1}"


def _cluster_faults(model: Model) -> Iterator[str]:
    """A trial row goes through every step, which shows how wide a centre should be."""
    gaps, k = model.preparation.step(GapFilling), len(model.centers)
    assert gaps
    trial = model.preparation.from_original(np.array([gaps.fills]))
    if (np.abs(trial) > LARGEST_COORDINATE).any():
        yield "preparation holds a fill, offset, scale or map too extreme to compute with"
    for field, points, width, largest in (
        ("centers", model.centers, trial.shape[1], LARGEST_COORDINATE),
        ("means", model.means, len(gaps.fills), np.finfo(float).max),
        ("choices.start", model.choices.start or model.centers, trial.shape[1], LARGEST_COORDINATE),
    ):
        if {len(point) for point in points} != {width} or len(points) > MAX_K:
            yield f"{field} should hold from 1 to {MAX_K:,} centres of {width} values each"
        if not np.abs(points).max() <= largest:
            yield f"{field} holds a value too large to compute with"
    if any(len(each) != k for each in (model.means, model.names, model.sizes, model.colours or model.sizes)):
        yield "it should have as many means, names, sizes and colours as centers"
    if model.choices.k != k:
        yield "choices.k is not the number of centers"
    if not sum(model.sizes):
        yield "its sizes are all 0"
